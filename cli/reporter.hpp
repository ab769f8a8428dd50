#pragma once

#include "cli/session.hpp"

namespace vpfx::cli {

/// Prints reports in the chosen format, each as soon as that format allows, and works out the exit status.
class Reporter {
public:
    /// With an empty `file` the report goes to stdout, unless the command's own result does.
    Reporter(Session& session, std::string file);

    /// Gives what it reported.
    PackReport add(const PackLocation& pack, const Analysis& analysis);
    /// Something that could not be done. The other packs go on.
    void trouble(std::string_view problem);
    Status finish();

private:
    void put(const std::string& text);

    Session& session_;
    std::string file_;
    bool colour_;
    std::string text_;
    std::vector<PackReport> reports_;
    Status status_ = Clean;
};

bool wantsColour(const std::string& choice, bool isTerminal);

} // namespace vpfx::cli
