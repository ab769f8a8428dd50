#pragma once

#include "cli/server/open_packs.hpp"
#include "core/assist/cursor.hpp"
#include "core/assist/names.hpp"

namespace vpfx::server {

inline constexpr std::string_view quickFixKind = "quickfix";
inline constexpr std::string_view refactorKind = "refactor";
inline constexpr std::string_view fixAllKind = "source.fixAll.vpfx-lint";
inline constexpr std::string_view applyEditCommand = "vpfx-lint.applyEdit"; ///< Its argument is the edit.
inline constexpr std::string_view fixAllCommand = "vpfx-lint.fixAll";       ///< Its argument is a document's URI.
inline constexpr std::string_view upgradeCommand = "vpfx-lint.upgrade";     ///< Likewise.
inline constexpr std::string_view zipCommand = "vpfx-lint.zip";             ///< Likewise.

/// Answers the editor's requests. Each throws Failure where the user should be told why not.
class Requests {
public:
    Requests(Workspace& workspace, OpenPacks& packs, Transport& transport, const Client& client)
        : workspace_(workspace), packs_(packs), transport_(transport), client_(client) {}

    /// Nothing for a method that is not one of them. Throws Cancelled too.
    std::optional<Json> answer(std::string_view method, const Json& parameters, const Cancel& cancel);

private:
    /// A request about a document.
    struct DocumentRequest {
        const PackFile& file;
        Outlines& outlines;
        const assist::Cursor& cursor;
        const Json& parameters;
        const Cancel& cancel;
    };
    static assist::ReadingsHolding holdingIn(Outlines& outlines) {
        return [&outlines](const std::string& file) { return outlines.holding(file); };
    }
    /// One thing that the author can pick.
    struct Action {
        LocatedFix fix;
        std::string_view kind;
        std::vector<const Diagnostic*> mends{};
        bool isPreferred = false;
    };

    // requests.cpp
    Json hover(const DocumentRequest& asked);
    Json signatureHelp(const DocumentRequest& asked);
    Json completion(const DocumentRequest& asked);
    Json definition(const DocumentRequest& asked);
    Json references(const DocumentRequest& asked);
    Json documentSymbol(const DocumentRequest& asked);
    Json locationOf(const PackFile& near, const Place& place);

    // decorations.cpp
    Json documentHighlight(const DocumentRequest& asked);
    Json documentLink(const DocumentRequest& asked);
    Json documentColor(const DocumentRequest& asked);
    Json colorPresentation(const DocumentRequest& asked);
    Json semanticTokens(const DocumentRequest& asked);

    // renames.cpp
    Json prepareRename(const DocumentRequest& asked);
    Json rename(const DocumentRequest& asked);
    Json willRenameFiles(const Json& parameters);

    // code_actions.cpp
    Json codeAction(const DocumentRequest& asked);
    /// Two fixes with one title, each for its own place, say which.
    static void tellApart(std::vector<Action>& actions);
    /// Null if the editor cannot make it, or would show no change.
    Json actionOf(const PackFile& near, const Archive& files, const Action& action);
    LocatedFix allSafeFixes(const PackLocation& pack, const Analysis& analysis, const Cancel& cancel);

    // commands.cpp
    Json executeCommand(const Json& parameters, const Cancel& cancel);
    PackFile fileAt(const std::string& uri) const;
    /// Null if it changes nothing. It tells the author what it could not carry over.
    Json upgradeEdit(const PackFile& near, const Cancel& cancel);
    /// Writes it into the pack's folder, and gives its URI.
    Json zipForGame(const PackFile& near, const Cancel& cancel);
    void showMessage(Severity severity, const std::string& text);

    // workspace_edit.cpp
    /// Null if the editor cannot make it.
    Json workspaceEditOf(const PackFile& near, const Archive& files, const LocatedFix& fix);

    Workspace& workspace_;
    const Checker checker_{workspace_};
    OpenPacks& packs_;
    Transport& transport_;
    const Client client_;
    const Positions& positions_ = client_.positions;
    std::size_t editsSent_ = 0;
};

} // namespace vpfx::server
