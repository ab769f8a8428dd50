#include "cli/preview/followed_pack.hpp"

namespace vpfx::preview {

namespace {

/// Leaves the processor to the new picture, and to the next move of a slider.
void rest(const Cancel& cancel) {
    for (int wait = 0; wait < 100; ++wait) {
        std::this_thread::sleep_for(std::chrono::milliseconds(3));
        cancel.check();
    }
}

} // namespace

FollowedPack::FollowedPack(Workspace& workspace, PackLocation where, TriedValues tried, DeviceKind device)
    : folder(where.path), pack(workspace, std::move(where), std::move(tried),
                               {.restart = [this] { loop_.restart(); }, .store = folder, .device = device}),
      loop_(workspace) {
    loop_.disk.add(pack.location.path);
    follower_ = std::thread([this] { loop_.run([this](const Cancel& cancel) { update(cancel); }); });
}

FollowedPack::~FollowedPack() {
    loop_.stop();
    follower_.join();
}

void FollowedPack::update(const Cancel& cancel) {
    pack.read(cancel);
    if (pack.backendOptions.device == DeviceKind::Processor)
        rest(cancel);
    pack.check(cancel);
    if (pack.backendOptions.device == DeviceKind::Gpu)
        rest(cancel);
    pack.estimate(cancel);
}

} // namespace vpfx::preview
