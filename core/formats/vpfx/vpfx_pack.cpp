#include "core/formats/vpfx/vpfx_pack.hpp"

#include "core/formats/vpfx/reader.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

LoadOrder KnownObject::orderOf(std::string_view key) const {
    const auto fields = fieldsOf(shape);
    return order.then(findIf(fields, [&](const FieldSpec& field) { return field.key == key; }) - fields.data());
}

VpfxPack::VpfxPack(Archive files, const VpfxProfile& modVersion, const Limits& limits)
    : Pack(std::move(files), modVersion), mod(modVersion) {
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

std::optional<std::string> VpfxPack::pointerTo(const Place& place) const {
    for (const json::Document* document : {&graphJson, &manifestJson})
        if (place.span && document->file == place.file && document->root)
            return document->pointerAt(place.span->begin);
    return std::nullopt;
}

} // namespace vpfx
