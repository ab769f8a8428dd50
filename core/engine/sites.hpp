#pragma once

#include "core/engine/facts.hpp"
#include "core/render/fault.hpp"

namespace vpfx {

/// A site of the built-in device, in the author's text.
struct Culprit {
    const Shader& shader;
    /// An operation; or for a value that is unset or missing, a declaration or a function. `main` stands in where the
    /// author wrote nothing.
    const glsl::Node& node;

    [[nodiscard]] Origin origin() const;
    /// Of the variable or the function, or the operator's sign.
    [[nodiscard]] std::string name() const;
};

Culprit culpritAt(const Facts& facts, const Site& site);
/// The operation that made a fault. For a bad constant that is not where it was used, and there may be none: a NaN
/// that the author asked for by its bits is no fault.
std::optional<Culprit> culpritOf(const Facts& facts, const Site& site, Fault fault);
Site siteOf(const Facts& facts, const Shader& shader, const glsl::Node& node);

/// The operands of an operation whose constant arguments are outside its domain; empty for any other node.
std::vector<double> constantsOutsideDomain(const glsl::Node& node);

/// What `--pass` takes for a pass.
std::string passArgument(const Pack& pack, const Pass& pass);

} // namespace vpfx
