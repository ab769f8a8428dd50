#pragma once

#include "cli/server/open_packs.hpp"
#include "core/assist/cursor.hpp"

namespace vpfx::server {

/// Answers the requests about a document. Each throws Failure where the user should be told why not.
class Requests {
public:
    Requests(Workspace& workspace, OpenPacks& packs, Positions positions, bool canChangeFiles)
        : workspace_(workspace), packs_(packs), positions_(positions), canChangeFiles_(canChangeFiles) {}

    /// Nothing for a method that is not one of them.
    std::optional<Json> answer(std::string_view method, const Json& parameters);

private:
    struct Asked {
        const PackFile& file;
        const assist::Cursor& cursor;
        const Json& parameters;
    };

    // requests.cpp
    Json hover(const Asked& asked);
    Json signatureHelp(const Asked& asked);
    Json completion(const Asked& asked);
    Json definition(const Asked& asked);
    Json references(const Asked& asked);
    Json prepareRename(const Asked& asked);
    Json rename(const Asked& asked);
    Json documentSymbol(const Asked& asked);
    Json locationOf(const PackFile& near, const Place& place);

    // code_actions.cpp
    Json codeAction(const Asked& asked);
    /// Null if the editor cannot make it.
    Json workspaceEditOf(const PackFile& near, const Archive& files, const LocatedFix& fix);

    Workspace& workspace_;
    OpenPacks& packs_;
    Positions positions_;
    bool canChangeFiles_;
};

} // namespace vpfx::server
