#include "cli/web/browser_backend.hpp"
#include "core/render/protocol.hpp"
#include "core/shader/compile_worker.hpp"
#include "core/worker/render_worker.hpp"

namespace {

vpfx::Cancel requestUnderWay;

std::unique_ptr<vpfx::WorkerLoop> serverFor(std::string_view role, const vpfx::Channel& parent) {
    if (role == vpfx::compileWorkerRole)
        return vpfx::compileServer(parent);
    if (role == vpfx::renderWorkerRole)
        return vpfx::renderServer(parent);
    return std::make_unique<vpfx::web::BrowserBackend>(parent, requestUnderWay);
}

} // namespace

/// Answers the messages that are waiting. An instance's first message is its role.
extern "C" void serve() {
    static const vpfx::Channel parent = vpfx::Channel::toParent();
    static const std::unique_ptr<vpfx::WorkerLoop> server = serverFor(parent.receive().value(), parent);
    server->serve();
}

/// Called from within `serve`, when the page no longer wants the answer.
extern "C" void abandon() {
    requestUnderWay.request();
}
