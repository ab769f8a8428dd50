#include "core/render/given_picture.hpp"

#include "core/render/orientation.hpp"
#include "core/text/failure.hpp"

namespace vpfx {

namespace {

void requireDrawableSize(const Image& header, std::string_view name, const Limits& limits) {
    // Each pixel of the screen costs at least 16 bytes to render.
    if (header.area() > std::min(limits.imageMegapixels * 1'000'000, limits.renderMegabytes * megabyte / 16))
        throw Failure("{} is too large, at {}x{}. Scale it down, or raise `image-megapixels` and `render-megabytes` "
                      "under [limits]",
                      name, header.width, header.height);
}

/// What a file is that could not be decoded as a PNG.
std::string_view insteadOfPng(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG"))
        return "damaged";
    const std::string_view kind = recognise(bytes);
    return kind.empty() ? "not a PNG" : kind;
}

} // namespace

Image pictureFrom(std::string_view bytes, std::string_view name, const Limits& limits) {
    requireDrawableSize(pngHeader(bytes), name, limits);
    DecodedPng picture = decodePng(bytes, Pixels::Keep);
    if (!picture.error.empty())
        throw Failure("{} is {}. Save it as a PNG", name, insteadOfPng(bytes));
    return std::move(picture.image);
}

Image screenshotFrom(std::string_view bytes, std::string_view name, const Limits& limits) {
    if (!isJpeg(bytes))
        return pictureFrom(bytes, name, limits);
    requireDrawableSize(jpegHeader(bytes), name, limits);
    DecodedPng picture = decodeJpeg(bytes);
    if (!picture.error.empty())
        throw Failure("{} is damaged, or an unusual kind of JPEG. Save it as a PNG", name);
    return upright(std::move(picture.image), orientationOfJpeg(bytes));
}

} // namespace vpfx
