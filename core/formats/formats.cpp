// The one list of the formats.
#include "core/formats/minecraft/minecraft_format.hpp"
#include "core/formats/vpfx/vpfx_format.hpp"
#include "core/formats/vpfx/vpfx_profile.hpp"

#include <array>
#include <stdexcept>

namespace vpfx {

std::span<const Format* const> allFormats() {
    static const std::array formats{&vpfxFormat(), &minecraft::resourcePackFormat()};
    return formats;
}

const Profile& defaultProfile() {
    return vpfxProfile();
}

const Profile& profileNamed(std::string_view name) {
    for (const Format* format : allFormats())
        for (const Profile* profile : format->profiles())
            if (profile->name == name)
                return *profile;
    throw std::invalid_argument("there is no such profile");
}

} // namespace vpfx
