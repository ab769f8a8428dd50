#include "core/hosts/noise.hpp"

#include "core/image/png.hpp"

#include <random>

namespace vpfx::port {

Picture addNoise(Effect& effect, std::string name, std::uint32_t size, std::string gap) {
    Image image = Image::blank(size, size);
    std::mt19937 random(static_cast<std::uint32_t>(effect.textures.size()));
    std::ranges::generate(image.pixels, [&] { return static_cast<std::uint8_t>(random()); });
    effect.textures.push_back({std::move(name), encodePng(image)});
    return {Picture::Texture, effect.textures.size() - 1, {.wrap = Wrap::Repeat}, std::move(gap)};
}

} // namespace vpfx::port
