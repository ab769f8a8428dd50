#include "core/vulkan/api.hpp"

#include "core/system/files.hpp"
#include "core/text/failure.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace vpfx {

namespace {

#ifdef _WIN32
std::string installAdvice() {
    return "Install the newest driver for your graphics card";
}

PFN_vkGetInstanceProcAddr openLoader() {
    const HMODULE library = LoadLibraryW(L"vulkan-1.dll");
    return library ? reinterpret_cast<PFN_vkGetInstanceProcAddr>(
                         reinterpret_cast<void*>(GetProcAddress(library, "vkGetInstanceProcAddr")))
                   : nullptr;
}
#else
std::string installAdvice() {
#ifdef __APPLE__
    return "Install MoltenVK and the Vulkan loader: `brew install molten-vk vulkan-loader`";
#else
    if (isFile("/usr/bin/apt"))
        return "`sudo apt install libvulkan1 mesa-vulkan-drivers` works even without a GPU";
    if (isFile("/usr/bin/dnf"))
        return "`sudo dnf install vulkan-loader mesa-vulkan-drivers` works even without a GPU";
    if (isFile("/usr/bin/pacman"))
        return "`sudo pacman -S vulkan-icd-loader vulkan-swrast` works even without a GPU";
    return "Install the Vulkan loader and Mesa's Vulkan drivers, which work even without a GPU";
#endif
}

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
        throw Failure("rendering needs Vulkan, which is not installed. {}. Or use `--device builtin`", installAdvice());
    auto application = described<VkApplicationInfo>(VK_STRUCTURE_TYPE_APPLICATION_INFO);
    application.pApplicationName = "vpfx-lint";
    application.apiVersion = VK_API_VERSION_1_2;
    auto info = described<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO);
    info.pApplicationInfo = &application;
    // The loader hides drivers such as MoltenVK unless they are asked for. An old one does not know how to be asked.
    const char* const portability = "VK_KHR_portability_enumeration";
    auto withPortability = info;
    withPortability.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
    withPortability.enabledExtensionCount = 1;
    withPortability.ppEnabledExtensionNames = &portability;
    const auto create = reinterpret_cast<PFN_vkCreateInstance>(lookUp(nullptr, "vkCreateInstance"));
    const bool created =
        create(&withPortability, nullptr, &instance) == VK_SUCCESS || create(&info, nullptr, &instance) == VK_SUCCESS;
#define VPFX_LOAD(name) name = reinterpret_cast<PFN_vk##name>(lookUp(instance, "vk" #name));
    std::uint32_t devices = 0;
    if (created) {
        VPFX_VULKAN_FUNCTIONS(VPFX_LOAD)
        EnumeratePhysicalDevices(instance, &devices, nullptr);
    }
#undef VPFX_LOAD
    if (devices == 0)
        throw Failure("rendering needs a Vulkan driver, and none was found. {}. Or use `--device builtin`",
                      installAdvice());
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
