#pragma once

#include "core/analysis/workspace.hpp"

namespace vpfx {

/// A pack's text in each of its readings, for an editor. Nothing is compiled, and a reading is made only when it is
/// first needed. It is for one thread at a time.
class Outlines {
public:
    /// This and each method may throw Failure.
    Outlines(Workspace& workspace, Archive files, Config config);

    [[nodiscard]] const PackText& first() const { return *texts_.front(); }
    /// The first that has the file as its graph or in a shader. Failing that, one whose game would take the file.
    const PackText& bestFor(const std::string& file);
    /// All that have it so.
    std::vector<const PackText*> holding(const std::string& file);

private:
    const PackText& at(std::size_t reading);

    Workspace& workspace_;
    Archive files_;
    Config config_;
    std::vector<std::unique_ptr<PackText>> texts_;
};

} // namespace vpfx
