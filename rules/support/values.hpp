#pragma once

#include "core/engine/sites.hpp"
#include "rules/support/common.hpp"
#include "rules/support/flow.hpp"

namespace vpfx::rules {

// What the rules about a shader's values share.

inline constexpr std::string_view mayLookRight =
    "it may look right on this machine, but each GPU has its own result, and some draw black or speckles";

/// Calls `visit(shader, node)` for each node of each shader that compiled.
template <class Visit>
void eachNode(const Facts& facts, Visit visit) {
    for (const Shader& shader : facts.shaders.used)
        if (shader.reflection())
            for (const glsl::Node& node : shader.unit->nodes)
                visit(shader, node);
}

/// One rule's findings from the text and from `--deep`, of which each line gets one.
class ValueFindings {
public:
    ValueFindings(const Facts& facts, Sink& out) : facts_(facts), out_(out), finder_(facts) {}

    /// Null if the line has its finding already.
    Finding* add(const Shader& shader, const Origin& origin, const std::string& message);

    /// Reports the sightings of these faults. `advise` is called for each new finding.
    using Advise = std::function<void(Finding&, const SiteFinder::Found&, const Sighting&)>;
    void addSightings(std::initializer_list<Fault> faults, const Advise& advise);

private:
    const Facts& facts_;
    Sink& out_;
    SiteFinder finder_;
    std::map<std::pair<const Source*, std::size_t>, Finding*> byLine_;
};

/// Where `--deep` saw it.
Witness witnessOf(const Facts& facts, const Sighting& sighting);

/// The edit that puts text in place of a node; nothing where a macro is in the way.
std::optional<Edit> replaced(const Shader& shader, const glsl::Node& node, std::string text);
/// A node as it is written, for help; `x` if that is long.
std::string briefly(const Shader& shader, const glsl::Node& node);
/// `0.0`, `vec3(0.0)` and so on; empty for a struct or an array.
std::string zeroOf(const glsl::Type& type);

} // namespace vpfx::rules
