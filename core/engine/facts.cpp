#include "core/engine/facts.hpp"

#include "core/text/strings.hpp"

namespace vpfx {

bool Facts::runtimeLacks(std::string_view capability) const {
    return has(pack.profile.lacks, capability) || has(settings.lacks, capability);
}

const Usage& Facts::usage() const {
    if (!usage_)
        usage_ = usageOf(pack);
    return *usage_;
}

const std::vector<Fate>& Facts::fates() const {
    if (!fates_)
        fates_ = fatesOf(pack, [this](const Pass& pass) {
            const Reflection* fragment = reflection(pass, Stage::Fragment);
            return fragment && !fragment->canDiscard;
        });
    return *fates_;
}

const Lookalike& Facts::lookalike(const std::string& missing) const {
    constexpr std::size_t mostSearches = 100; // each looks at every entry
    const auto [known, fresh] = lookalikes_.try_emplace(missing);
    if (fresh && lookalikes_.size() <= mostSearches)
        known->second = findLookalike(pack.archive, missing);
    return known->second;
}

const std::map<const Entry*, DecodedPng>& Facts::pictures() const {
    if (pictures_)
        return *pictures_;
    pictures_.emplace();
    std::size_t pixelsLeft = settings.limits.imageMegapixels * 1'000'000;
    for (const Texture& texture : pack.textures) {
        if (!texture.file || texture.file->unreadable || pictures_->contains(texture.file))
            continue;
        const DecodedPng& picture = (*pictures_)[texture.file] =
            decodePng(texture.file->text(), pixelsLeft, Pixels::Discard);
        if (picture.tooLarge)
            break;
        pixelsLeft -= std::min(pixelsLeft, picture.image.area());
    }
    return *pictures_;
}

const Reflection* Facts::reflection(const Pass& pass, Stage stage) const {
    const Shader* shader = shaders.of(pass.shader(stage));
    return shader ? shader->reflection() : nullptr;
}

} // namespace vpfx
