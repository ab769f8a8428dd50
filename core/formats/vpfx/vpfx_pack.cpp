#include "core/formats/vpfx/vpfx_pack.hpp"

#include "core/formats/vpfx/fallback.hpp"
#include "core/formats/vpfx/reader.hpp"
#include "core/text/strings.hpp"
#include <fmt/format.h>

namespace vpfx {

LoadOrder KnownObject::orderOf(std::string_view key) const {
    const auto fields = fieldsOf(shape);
    return order.then(findIf(fields, [&](const FieldSpec& field) { return field.key == key; }) - fields.data());
}

VpfxPack::VpfxPack(std::shared_ptr<const Archive> files, const VpfxProfile& modVersion, const Limits& limits)
    : Pack(std::move(files), {&modVersion}), mod(modVersion) {
    VpfxReader(*this, limits).read();
    usage = usageOf(graph);
}

std::string VpfxPack::optionOf(const Texture& texture, std::string_view key) const {
    const json::Node* value = jsonOf(texture).node->string(key);
    return value ? lower(value->text) : "";
}

bool VpfxPack::uses(std::string_view file) const {
    return file == manifestName || file.starts_with(shadersFolder) || (graphFile && graphFile->name() == file) ||
           anyOf(graph.textures(), [&](const Texture& one) { return one.path && one.path.text == file; });
}

/// A variant has an id of its own.
std::string VpfxPack::zipName(std::string_view /*variant*/) const {
    std::string plain;
    for (const char c : version.text.substr(0, 64))
        if (isWordChar(c) || c == '-' || c == '+' || (c == '.' && !plain.ends_with('.')))
            plain += c;
        else if (!plain.ends_with('_'))
            plain += '_';
    return fmt::format("{}-{}.zip", id.text, plain);
}

std::string VpfxPack::howToPlay() const {
    return "To play, put the zip, unopened, in the `shaderpacks` folder of the game's folder, and take out any "
           "older zip of this pack. In the game, F7 opens the menu of packs, and F8 switches the effect on and "
           "off. If the game is running, press F10 and then F3+T: F10 alone does not load a new or changed "
           "shader.";
}

bool VpfxPack::chooseBackEnd(bool declaresPassBlock) {
    isOnFallback = declaresPassBlock || graphForcesFallback(*this);
    if (isOnFallback)
        moveToFallback(*this);
    return isOnFallback;
}

std::optional<std::string> VpfxPack::pointerTo(const Place& place) const {
    return json::pointerTo(place, {&graphJson, &manifestJson});
}

} // namespace vpfx
