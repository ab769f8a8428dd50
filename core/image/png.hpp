#pragma once

#include "core/image/size.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

namespace vpfx {

/// 8-bit RGBA. Rows run from the top unless its owner says otherwise.
struct Image {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<std::uint8_t> pixels{};

    static Image blank(std::uint32_t width, std::uint32_t height) {
        return {width, height, std::vector<std::uint8_t>(std::size_t{width} * height * 4)};
    }
    [[nodiscard]] std::size_t area() const { return areaOf(width, height); }
    [[nodiscard]] std::uint8_t* at(std::size_t x, std::size_t y) { return &pixels[(y * width + x) * 4]; }
    [[nodiscard]] const std::uint8_t* at(std::size_t x, std::size_t y) const { return &pixels[(y * width + x) * 4]; }
    void fields(auto& io) { io(width, height, pixels); }
};

/// The largest difference in red, green or blue between two pixels.
inline int colourDistance(const std::uint8_t* a, const std::uint8_t* b) {
    return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
}

struct DecodedPng {
    Image image;
    std::string error; ///< Empty on success.
};

/// The size that a PNG's header claims, as a picture without pixels; 0 by 0 for any other file.
Image pngHeader(std::string_view bytes);

/// The most memory that decoding a well-formed file with this header takes.
std::size_t bytesToDecode(std::string_view bytes);

enum class Pixels { Keep, Discard };

/// Decodes with stb_image, as the game does. A hostile file can take any time and memory, so a pack's go to a worker.
DecodedPng decodePng(std::string_view bytes, Pixels pixels);

// The game reads no JPEG, so these are for screenshots.
bool isJpeg(std::string_view bytes);
Image jpegHeader(std::string_view bytes);
DecodedPng decodeJpeg(std::string_view bytes);

/// An opaque 8-bit RGB file.
std::string encodePng(const Image& image);

/// What a file is by its first bytes, such as "a JPEG picture"; empty if that is not known.
std::string_view recognise(std::string_view bytes);

} // namespace vpfx
