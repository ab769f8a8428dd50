#pragma once

#include "core/vulkan/device.hpp"

namespace vpfx {

/// Every image stays in the general layout, so that any step can follow any other.
struct GpuImage {
    VkImage image;
    VkImageView view;
    VkFormat format;
    Size size;

    [[nodiscard]] VkImageAspectFlags aspect() const {
        return format == depthFormat ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    }
};

struct HostBuffer {
    VkBuffer buffer{};
    std::uint8_t* bytes = nullptr;
};

/// Makes the objects of one pack, and destroys them with itself.
class Resources {
public:
    explicit Resources(const Device& owner) : device(owner), vk(owner.vk) {}
    Resources(const Resources&) = delete;
    Resources& operator=(const Resources&) = delete;
    ~Resources();

    template <class Handle, class Create, class Info, class Destroy>
    Handle make(Create create, const Info& info, Destroy destroy) {
        Handle handle{};
        succeed(create(device.handle, &info, nullptr, &handle));
        return own(handle, destroy);
    }
    template <class Handle, class Destroy>
    Handle own(Handle handle, Destroy destroy) {
        cleanup_.emplace_back([this, handle, destroy] { destroy(device.handle, handle, nullptr); });
        return handle;
    }

    GpuImage image(VkFormat format, Size size);
    HostBuffer buffer(std::size_t size, VkBufferUsageFlags usage);
    VkSampler sampler(bool linear, bool repeat);
    /// With one colour attachment, which is cleared or kept.
    VkRenderPass renderPass(VkFormat format, VkAttachmentLoadOp load);
    VkFramebuffer framebuffer(VkRenderPass pass, const GpuImage& target);

    void upload(const HostBuffer& from, const GpuImage& to) const;
    /// The corner of the image that has this size.
    void download(const GpuImage& from, Size size, const HostBuffer& to) const;

    const Device& device;
    const Vulkan& vk;

private:
    VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags needed,
                            VkMemoryPropertyFlags liked);

    std::vector<std::function<void()>> cleanup_;
};

} // namespace vpfx
