#pragma once

#include "cli/session.hpp"
#include "cli/templates.hpp"

namespace vpfx::cli {

/// The folder that `init` or `import` makes a pack in.
class NewPackFolder : public PackName {
public:
    /// Throws Failure if the path is a file's.
    explicit NewPackFolder(fs::path folder);

    const fs::path path;

    [[nodiscard]] bool holds(const std::string& name) const;
    /// All of the files or none, so that a failure does not block the next try. Throws Failure, and replaces nothing.
    void write(const std::map<std::string, std::string>& files) const;
};

void tellNextSteps(const Session& session, const fs::path& path);

} // namespace vpfx::cli
