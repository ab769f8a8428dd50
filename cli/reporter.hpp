#pragma once

#include "cli/session.hpp"

#include <set>
#include <tuple>

namespace vpfx::cli {

/// Prints reports in the chosen format, each as soon as that format allows, and works out the exit status.
class Reporter {
public:
    /// With an empty `file` the report goes to stdout, unless the command's own result does.
    Reporter(Session& session, std::string file);

    /// Gives what it reported.
    PackReport add(const PackLocation& pack, const Analysis& analysis);
    /// Whether a person reads the findings one by one, so that `addAhead` may be called.
    [[nodiscard]] bool printsAsItGoes() const;
    /// Prints the findings of a check that is not yet whole. `add` then leaves those out, but counts them.
    void addAhead(const PackLocation& pack, const Analysis& analysis);
    /// Something that could not be done. The other packs go on.
    void trouble(std::string_view problem);
    Status finish();

private:
    /// The pack, the code, the file and the offset.
    using Printed = std::tuple<std::string, std::string, std::string, std::size_t>;

    void put(const std::string& text);
    /// As text or concise lines, but for those that were printed ahead.
    void putFindings(PackReport report);

    Session& session_;
    std::string file_;
    bool colour_;
    std::string text_;
    std::vector<PackReport> reports_;
    std::set<Printed> printedAhead_;
    Status status_ = Clean;
};

bool wantsColour(const std::string& choice, bool isTerminal);

} // namespace vpfx::cli
