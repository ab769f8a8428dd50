#include "core/vulkan/api.hpp"

#include "core/text/failure.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace vpfx {

namespace {

#ifdef _WIN32
constexpr const char* installAdvice = "Install the newest driver for your graphics card";

PFN_vkGetInstanceProcAddr openLoader() {
    const HMODULE library = LoadLibraryW(L"vulkan-1.dll");
    return library ? reinterpret_cast<PFN_vkGetInstanceProcAddr>(
                         reinterpret_cast<void*>(GetProcAddress(library, "vkGetInstanceProcAddr")))
                   : nullptr;
}
#else
constexpr const char* installAdvice = "Install the Vulkan loader and a driver; on Debian or Ubuntu, `sudo apt install "
                                      "libvulkan1 mesa-vulkan-drivers` works even without a GPU";

PFN_vkGetInstanceProcAddr openLoader() {
    // Mesa would otherwise print remarks about conformance and about a missing desktop.
    setenv("MESA_VK_IGNORE_CONFORMANCE_WARNING", "1", 0);
    setenv("NODEVICE_SELECT", "1", 0);
#ifdef __APPLE__
    void* library = dlopen("libvulkan.1.dylib", RTLD_NOW);
#else
    void* library = dlopen("libvulkan.so.1", RTLD_NOW);
#endif
    return library ? reinterpret_cast<PFN_vkGetInstanceProcAddr>(dlsym(library, "vkGetInstanceProcAddr")) : nullptr;
}
#endif

} // namespace

Vulkan::Vulkan() {
    const PFN_vkGetInstanceProcAddr lookUp = openLoader();
    if (!lookUp)
        throw Failure("rendering needs Vulkan, which is not installed. {}", installAdvice);
    auto application = described<VkApplicationInfo>(VK_STRUCTURE_TYPE_APPLICATION_INFO);
    application.pApplicationName = "vpfx-lint";
    application.apiVersion = VK_API_VERSION_1_2;
    auto info = described<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO);
    info.pApplicationInfo = &application;
    const bool created = reinterpret_cast<PFN_vkCreateInstance>(lookUp(nullptr, "vkCreateInstance"))(
                             &info, nullptr, &instance) == VK_SUCCESS;
#define VPFX_LOAD(name) name = reinterpret_cast<PFN_vk##name>(lookUp(instance, "vk" #name));
    std::uint32_t devices = 0;
    if (created) {
        VPFX_VULKAN_FUNCTIONS(VPFX_LOAD)
        EnumeratePhysicalDevices(instance, &devices, nullptr);
    }
#undef VPFX_LOAD
    if (devices == 0)
        throw Failure("rendering needs a Vulkan driver, and none was found. {}", installAdvice);
}

void succeed(VkResult result) {
    if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY || result == VK_ERROR_OUT_OF_HOST_MEMORY)
        throw DeviceRefusal("it ran out of memory");
    if (result == VK_ERROR_DEVICE_LOST)
        throw DeviceRefusal("the device stopped responding, which an endless loop can cause");
    if (result < VK_SUCCESS)
        throw DeviceRefusal(fmt::format("the driver answered with Vulkan error {}", static_cast<int>(result)));
}

} // namespace vpfx
