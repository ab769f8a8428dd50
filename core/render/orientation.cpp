#include "core/render/orientation.hpp"

namespace vpfx {

namespace {

using namespace std::string_view_literals;

/// A number of so many bytes; 0 if they lie past the end.
std::size_t numberAt(std::string_view bytes, std::size_t at, std::size_t size, bool isBigEndian) {
    std::size_t number = 0;
    for (std::size_t byte = 0; byte < size && at < bytes.size() && size <= bytes.size() - at; ++byte)
        number = number << 8U | static_cast<unsigned char>(bytes[at + (isBigEndian ? byte : size - 1 - byte)]);
    return number;
}

/// The TIFF structure in the EXIF segment; empty if there is none before the picture's data.
std::string_view exifIn(std::string_view jpeg) {
    constexpr std::size_t applicationSegment = 0xFFE1;
    constexpr std::size_t startOfScan = 0xFFDA;
    constexpr std::string_view signature = "Exif\0\0"sv;
    for (std::size_t at = 2; at + 4 <= jpeg.size() && numberAt(jpeg, at, 2, true) != startOfScan;) {
        const std::size_t length = numberAt(jpeg, at + 2, 2, true); // which counts its own two bytes
        const std::string_view segment = jpeg.substr(at + 4, std::max<std::size_t>(length, 2) - 2);
        if (numberAt(jpeg, at, 2, true) == applicationSegment && segment.starts_with(signature))
            return segment.substr(signature.size());
        at += 2 + length;
    }
    return {};
}

} // namespace

int orientationOfJpeg(std::string_view bytes) {
    constexpr std::size_t orientationTag = 0x112;
    constexpr std::size_t entryBytes = 12;
    const std::string_view tiff = exifIn(bytes);
    const bool isBigEndian = tiff.starts_with("MM");
    const std::size_t directory = numberAt(tiff, 4, 4, isBigEndian);
    for (std::size_t entry = 0; entry < numberAt(tiff, directory, 2, isBigEndian); ++entry) {
        const std::size_t at = directory + 2 + entry * entryBytes;
        const std::size_t value = numberAt(tiff, at + 8, 2, isBigEndian);
        if (numberAt(tiff, at, 2, isBigEndian) == orientationTag && value >= 1 && value <= 8)
            return static_cast<int>(value);
    }
    return 1;
}

Image upright(Image stored, int orientation) {
    if (orientation == 1)
        return stored;
    const bool swapsAxes = orientation >= 5;
    const bool readsFromRight = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool readsFromBottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    Image seen = swapsAxes ? Image::blank(stored.height, stored.width) : Image::blank(stored.width, stored.height);
    for (std::size_t y = 0; y < stored.height; ++y) {
        for (std::size_t x = 0; x < stored.width; ++x) {
            const std::uint8_t* pixel =
                stored.at(readsFromRight ? stored.width - 1 - x : x, readsFromBottom ? stored.height - 1 - y : y);
            std::copy_n(pixel, 4, swapsAxes ? seen.at(y, x) : seen.at(x, y));
        }
    }
    return seen;
}

} // namespace vpfx
