#include "core/image/png.hpp"

#include "core/text/strings.hpp"

#include <png.h>

#include <array>
#include <cstring>
#include <memory>
#include <stb_image.h>
#include <stdexcept>

namespace vpfx {

namespace {

/// stb_image's short reasons, as an artist would want them.
std::string plainReason(std::string_view reason) {
    constexpr auto reasons = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"tRNS", "its transparency chunk (tRNS) is wrong or out of place"},
         {"PLTE", "its palette is missing or wrong"},
         {"IHDR", "its header is wrong"},
         {"outofdata", "the file ends too soon"},
         {"not enough pixels", "some of its pixels are missing"},
         {"chunk not known", "it has a chunk that the game does not know"}});
    const auto* known = findIf(reasons, [&](const auto& pair) { return contains(reason, pair.first); });
    if (known)
        return std::string(known->second);
    return reason.empty() ? "the file ends too soon, without its last chunk (IEND)" : "its data does not unpack";
}

std::uint32_t bigEndian(std::string_view bytes, std::size_t at) {
    std::uint32_t value = 0;
    for (const char byte : bytes.substr(at, 4))
        value = value << 8U | static_cast<unsigned char>(byte);
    return value;
}

DecodedPng decodePicture(std::string_view bytes, Pixels pixels) {
    int width = 0;
    int height = 0;
    int channels = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()), &width,
                              &height, &channels, pixels == Pixels::Keep ? 4 : 0),
        stbi_image_free);
    if (!decoded)
        return {{}, plainReason(stbi_failure_reason() ? stbi_failure_reason() : "")};
    Image image{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
    if (pixels == Pixels::Keep)
        image.pixels.assign(decoded.get(), decoded.get() + image.area() * 4);
    return {std::move(image), ""};
}

} // namespace

Image pngHeader(std::string_view bytes) {
    // Apple's variant has a chunk before the header.
    const std::size_t at = bytes.starts_with("\x89PNG\r\n\x1a\n") ? bytes.find("IHDR") : npos;
    return at == npos || at + 17 > bytes.size() ? Image{} : Image{bigEndian(bytes, at + 4), bigEndian(bytes, at + 8)};
}

std::size_t bytesToDecode(std::string_view bytes) {
    const std::size_t pixels = pngHeader(bytes).area();
    const bool deep = pixels > 0 && bytes[bytes.find("IHDR") + 12] == 16;
    return 3 * bytes.size() + pixels * (deep ? 28 : 14);
}

DecodedPng decodePng(std::string_view bytes, Pixels pixels) {
    return isJpeg(bytes) ? DecodedPng{{}, "it is a JPEG picture"} : decodePicture(bytes, pixels);
}

bool isJpeg(std::string_view bytes) {
    return bytes.starts_with("\xFF"); // the decoder passes over any number of these before a JPEG's first marker
}

Image jpegHeader(std::string_view bytes) {
    int width = 0;
    int height = 0;
    stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()), &width,
                          &height, nullptr);
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

DecodedPng decodeJpeg(std::string_view bytes) {
    return decodePicture(bytes, Pixels::Keep);
}

std::string encodePng(const Image& image) {
    std::vector<std::uint8_t> rgb(image.area() * 3);
    for (std::size_t i = 0; i < image.area(); ++i)
        std::memcpy(&rgb[i * 3], &image.pixels[i * 4], 3);
    png_image header{};
    header.version = PNG_IMAGE_VERSION;
    header.width = image.width;
    header.height = image.height;
    header.format = PNG_FORMAT_RGB;
    header.flags = PNG_IMAGE_FLAG_FAST;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
    std::string bytes(size, '\0');
    if (!png_image_write_to_memory(&header, bytes.data(), &size, 0, rgb.data(), 0, nullptr))
        throw std::runtime_error(header.message);
    bytes.resize(size);
    return bytes;
}

std::string_view recognise(std::string_view bytes) {
    struct Signature {
        std::string_view start;
        std::string_view what;
    };
    static constexpr auto signatures = std::to_array<Signature>({
        {"\xFF\xD8\xFF", "a JPEG picture"},
        {"GIF8", "a GIF picture"},
        {"BM", "a BMP picture"},
        {"RIFF", "a WebP picture"},
        {"8BPS", "a Photoshop document"},
        {"DDS ", "a DDS texture"},
        {"II*", "a TIFF picture"},
        {"Rar!", "a RAR archive"},
        {"7z\xBC\xAF", "a 7z archive"},
        {"\x1F\x8B", "a gzip archive"},
        {"\xFD\x37zXZ", "an xz archive"},
        {"version https://git-lfs", "a Git LFS pointer"},
        {"<!DOCTYPE", "a web page"},
        {"<!doctype", "a web page"},
        {"<html", "a web page"},
    });
    const Signature* found = findIf(signatures, [&](const Signature& known) { return bytes.starts_with(known.start); });
    if (bytes.empty())
        return "an empty file";
    return found ? found->what : "";
}

} // namespace vpfx
