#include "cli/commands.hpp"
#include "cli/drawing.hpp"
#include "cli/preview/followed_pack.hpp"
#include "cli/preview/web_server.hpp"
#include "core/system/browser.hpp"

namespace vpfx::cli {

namespace {

/// Those of the command line, which the page then takes over. A bad one, or a bad config, is said at once.
preview::TriedValues firstValues(Workspace& workspace, const PackLocation& pack) {
    const Config config = workspace.configOf(pack);
    if (!config.allChoices().empty() || !config.wanted.firstEffect.empty()) {
        Config alone = config;
        alone.wanted.effect = config.wanted.firstEffect;
        workspace.outline(workspace.read(pack, config), alone)->requireKnownChoices();
    }
    workspace.dropChoices();
    return preview::TriedValues(config);
}

} // namespace

Status previewCommand(Session& session) {
    session.workspace.compiler.warmUp();
    PackLocation location = session.namedPack();
    preview::TriedValues tried = firstValues(session.workspace, location);
    openDevice(session, true);
    const std::string device = session.renderer.deviceName();
    preview::WebServer server(session.options.port);
    preview::FollowedPack followed(session.workspace, std::move(location), std::move(tried),
                                   session.renderer.deviceKind());
    preview::PageApi api(session.options, followed.pack, session.renderer);
    print(session.console.out, server.address() + '\n');
    const bool opened = !session.options.noOpen && openInBrowser(server.address());
    session.tell(fmt::format("{}Each save redraws, on {}. Ctrl-C stops",
                             opened ? "" : "Open that address in a browser. ", device));
    server.serve(api);
    throw Failure("the page can no longer be served. Start `vpfx-lint preview` again");
}

} // namespace vpfx::cli
