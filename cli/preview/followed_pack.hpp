#pragma once

#include "cli/preview/live_pack.hpp"
#include "core/analysis/live_loop.hpp"

#include <thread>

namespace vpfx::preview {

/// A pack on the disk, whose steps a thread of its own runs after each save.
class FollowedPack {
public:
    FollowedPack(Workspace& workspace, PackLocation where, TriedValues tried, DeviceKind device);
    FollowedPack(const FollowedPack&) = delete;
    FollowedPack& operator=(const FollowedPack&) = delete;
    ~FollowedPack();

    FolderStore folder;
    LivePack pack;

private:
    void update(const Cancel& cancel);

    LiveLoop loop_;
    std::thread follower_;
};

} // namespace vpfx::preview
