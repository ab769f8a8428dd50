#include "core/pack/png.hpp"

#include "core/text/strings.hpp"

#include <png.h>

#include <array>
#include <cstring>
#include <stdexcept>

namespace vpfx {

namespace {

struct Decoder {
    std::string_view rest;
    DecodedPng result{};
    png_structp png = nullptr;
    png_infop info = nullptr;
};

[[noreturn]] void onError(png_structp png, png_const_charp message) {
    static_cast<Decoder*>(png_get_error_ptr(png))->result.error = message;
    png_longjmp(png, 1);
}

void onRead(png_structp png, png_bytep target, std::size_t size) {
    std::string_view& rest = static_cast<Decoder*>(png_get_io_ptr(png))->rest;
    if (size > rest.size())
        png_error(png, "the file ends too soon");
    std::memcpy(target, rest.data(), size);
    rest.remove_prefix(size);
}

// libpng leaves by longjmp, so nothing here may need a destructor.
void readPixels(Decoder& decoder, std::size_t mostPixels, Pixels pixels) {
    png_structp png = decoder.png;
    png_set_read_fn(png, &decoder, onRead);
    png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1); // text and profiles can be bombs
    png_read_info(png, decoder.info);
    Image& image = decoder.result.image;
    image.width = png_get_image_width(png, decoder.info);
    image.height = png_get_image_height(png, decoder.info);
    constexpr std::uint32_t longestSide = 1'000'000;
    decoder.result.tooLarge = image.area() > mostPixels || std::max(image.width, image.height) > longestSide;
    if (decoder.result.tooLarge)
        png_error(png, "the picture is too large");
    if (pixels == Pixels::Keep) {
        png_set_expand(png);
        png_set_strip_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
        image.pixels.resize(image.area() * 4);
    }
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, decoder.info);
    for (int pass = 0; pass < passes; ++pass)
        for (std::size_t y = 0; y < image.height; ++y)
            png_read_row(png, pixels == Pixels::Keep ? image.at(0, y) : nullptr, nullptr);
}

void readOrJumpBack(Decoder& decoder, std::size_t mostPixels, Pixels pixels) {
    if (setjmp(png_jmpbuf(decoder.png)) == 0)
        readPixels(decoder, mostPixels, pixels);
}

} // namespace

DecodedPng decodePng(std::string_view bytes, std::size_t mostPixels, Pixels pixels) {
    Decoder decoder{bytes};
    decoder.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoder, onError, [](png_structp, png_const_charp) {});
    decoder.info = png_create_info_struct(decoder.png);
    if (!decoder.info)
        throw std::bad_alloc();
    readOrJumpBack(decoder, mostPixels, pixels);
    png_destroy_read_struct(&decoder.png, &decoder.info, nullptr);
    return std::move(decoder.result);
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
    return bytes.empty() ? "an empty file" : found ? found->what : "";
}

} // namespace vpfx
