#include "core/shader/textures.hpp"
#include <fmt/format.h>

namespace vpfx {

Textures::Textures(const Pack& pack, const Limits& limits, CompileService* decoder) {
    constexpr std::size_t pixelsInASecond = 10'000'000;
    std::size_t pixelsLeft = limits.imageMegapixels * 1'000'000;
    for (const Texture& texture : pack.graph.textures()) {
        if (!decoder || !texture.file || texture.file->unreadable || tickets_.contains(texture.file))
            continue;
        const std::string_view bytes = texture.file->text();
        const Image header = pngHeader(bytes);
        if (header.area() > pixelsLeft) {
            limit = LimitHit{
                &Limits::imageMegapixels,
                fmt::format("the textures are too large: this one is {} by {} pixels", header.width, header.height),
                texture.file->place()};
            return;
        }
        pixelsLeft -= header.area();
        // `image-megapixels` allows for what an honest file of this size takes.
        files_.push_back(texture.file);
        tickets_[texture.file] = decoder->submit({Stage::Fragment,
                                                  std::string(bytes),
                                                  limits.compileSeconds + header.area() / pixelsInASecond,
                                                  std::max(limits.compileMegabytes, bytesToDecode(bytes) / megabyte),
                                                  {},
                                                  true});
    }
}

void Textures::finish(const Cancel& cancel) {
    bool stopped = false;
    for (const Entry* file : files_) {
        if (stopped) {
            tickets_.erase(file);
            continue;
        }
        const CompileResult::State state = tickets_.at(file).result(cancel).state;
        stopped = state > CompileResult::Failed;
        if (stopped)
            limit = LimitHit{state == CompileResult::OutOfTime ? &Limits::compileSeconds : &Limits::compileMegabytes,
                             "this texture unpacks to far more than its size needs", file->place()};
    }
}

std::string_view Textures::errorOf(const Entry& file) const {
    const auto found = tickets_.find(&file);
    return found == tickets_.end() ? std::string_view() : found->second.result().log;
}

std::string_view Textures::pictureOf(const Texture& texture) const {
    if (texture.file && decodes(*texture.file))
        return texture.file->text();
    static const std::string pattern = [] {
        constexpr std::uint32_t side = 16;
        Image image = Image::blank(side, side);
        for (std::uint32_t y = 0; y < side; ++y)
            for (std::uint32_t x = 0; x < side; ++x)
                image.at(x, y)[0] = image.at(x, y)[2] = (x < side / 2) == (y < side / 2) ? 0 : 248;
        return encodePng(image);
    }();
    return pattern;
}

bool Textures::decodes(const Entry& file) const {
    return tickets_.contains(&file) && tickets_.at(&file).result().state == CompileResult::Compiled;
}

} // namespace vpfx
