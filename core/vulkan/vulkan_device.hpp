#pragma once

#include "core/render/device.hpp"
#include "core/render/protocol.hpp"

namespace vpfx {

/// Throws Failure, saying what to do.
std::unique_ptr<RenderDevice> openVulkanDevice(const DeviceRequest& opening);

} // namespace vpfx
