#pragma once

#include "cli/preview/page_api.hpp"

namespace vpfx::web {

/// Files for the page to keep, by their paths from the top of what was dropped.
struct FileChanges {
    std::map<std::string, std::string> written;
    std::vector<std::string> removed{};

    /// The header gains `written`, with each path and size, and `removed`.
    [[nodiscard]] preview::Response sentWith(json::Value header) const;
};

/// The page keeps the files, so a change is only held until it can be handed over.
class PageStore : public PackStore {
public:
    explicit PageStore(PackLocation pack) : pack_(std::move(pack)) {}

    [[nodiscard]] bool isReadOnly(const std::string& file) const override;
    /// A zip is written again as a whole. Throws Failure if that would lose a part of it.
    void save(const Change& change) override { saved = fileChangesOf(change); }

    std::set<std::string> readOnlyPaths; ///< As far as the page has found out, by their paths from the top.
    std::optional<FileChanges> saved;

private:
    [[nodiscard]] FileChanges fileChangesOf(const Change& change) const;

    PackLocation pack_;
};

/// With the config, and whatever else the game's zip leaves out. Throws Failure.
std::string zipOfAllIn(const fs::path& folder);

} // namespace vpfx::web
