#include "core/formats/vpfx/vpfx_format.hpp"
#include "core/formats/vpfx/vpfx_profile.hpp"

#include <array>
#include <stdexcept>

namespace vpfx {

// The one list of the formats, and of their profiles.

std::span<const Format* const> allFormats() {
    static const std::array formats{&vpfxFormat()};
    return formats;
}

const Profile& defaultProfile() {
    return vpfxProfile();
}

const Profile& profileNamed(std::string_view name) {
    for (const Profile* profile : {&vpfxProfile()})
        if (profile->name == name)
            return *profile;
    throw std::invalid_argument("there is no such profile");
}

} // namespace vpfx
