#include "core/render/protocol.hpp"
#include "core/system/channel.hpp"
#include "core/system/watchdog.hpp"
#include "core/system/wire.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"
#include "core/vulkan/graph_runner.hpp"

namespace vpfx {

namespace {

void servePack(const Channel& parent, Watchdog& watchdog, const Device& device, const RenderPlan& plan) {
    constexpr double secondsToStart = 60;
    // The clock stops while the parent is busy: sending may wait for it.
    const auto reply = [&](const RenderReply& message) {
        watchdog.disarm();
        parent.send(encode(message));
    };
    reply({RenderReply::Device, device.properties.deviceName, 0,
           plan.images.empty() ? std::vector<std::string>() : device.lacks(plan.images.front().size)});
    if (plan.images.empty())
        return reply({RenderReply::Ready});
    GraphRunner runner(device, plan, [&](std::size_t pass) {
        reply({RenderReply::Working, "", pass});
        watchdog.arm(pass == npos ? secondsToStart : plan.timeout);
    });
    reply({RenderReply::Ready});
    for (auto message = parent.receive(); message && !message->empty(); message = parent.receive())
        reply({RenderReply::Drawn, "", 0, {}, runner.draw(decode<FrameInputs>(*message))});
}

} // namespace

int serveRenders() {
    const Channel parent = Channel::toParent();
    Watchdog watchdog(Watchdog::Clock::Wall);
    std::optional<Device> device;
    try {
        while (const auto message = parent.receive()) {
            const auto plan = decode<RenderPlan>(*message);
            constexpr double secondsToOpen = 60;
            watchdog.arm(secondsToOpen);
            if (!device)
                device.emplace(plan.device);
            servePack(parent, watchdog, *device, plan);
        }
    } catch (const Failure& failure) {
        parent.send(encode(RenderReply{RenderReply::Unavailable, failure.what()}));
    } catch (const std::exception& refusal) {
        parent.send(encode(RenderReply{RenderReply::Refused, refusal.what()}));
    }
    std::_Exit(0); // unloading a driver can take long, or hang
}

} // namespace vpfx
