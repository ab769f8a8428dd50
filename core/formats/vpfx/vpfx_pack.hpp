#pragma once

#include "core/formats/vpfx/fields.hpp"
#include "core/formats/vpfx/loader.hpp"
#include "core/formats/vpfx/usage.hpp"
#include "core/formats/vpfx/vpfx_profile.hpp"
#include "core/json/json.hpp"
#include "core/pack/pack.hpp"

namespace vpfx {

/// A JSON value where the mod expects an object of a known shape.
struct KnownObject {
    Shape shape;
    const json::Node* node;
    LoadOrder order; ///< When the loader reads it.

    [[nodiscard]] LoadOrder orderOf(std::string_view key) const;
};

/// The JSON that a texture, a target, a pass or an input was read from.
struct PartJson : KnownObject {
    LoadOrder meaning; ///< When the loader, having read all the JSON, judges what this says.
};

/// A VPFX pack: its graph, and its two JSON files as they were written, wrong types included. A node is null where the
/// field is absent, blank or of the wrong type.
class VpfxPack : public Pack {
public:
    VpfxPack(std::shared_ptr<const Archive> files, const VpfxProfile& modVersion, const Limits& limits);

    const VpfxProfile& mod; ///< The same as `profile`.
    json::Document manifestJson;
    json::Document graphJson;
    std::vector<KnownObject> objects; ///< The manifest is the first.

    const json::Node* manifest = nullptr;
    const json::Node* entry = nullptr;
    const json::Node* capabilities = nullptr;
    const json::Node* targetList = nullptr;
    const json::Node* passList = nullptr;
    bool texturesKnown = false; ///< False if a broken manifest may hide some.
    Usage usage;
    bool isOnFallback = false; ///< Known once its shaders have been compiled.

    /// Of one of this pack's textures, targets, passes or inputs.
    [[nodiscard]] const PartJson& jsonOf(const auto& part) const { return parts_.at(keyOf(part.place)); }
    [[nodiscard]] const json::Node* inputListOf(const Pass& pass) const {
        return jsonOf(pass).node->find("inputs", json::Type::Array);
    }
    /// A texture's `filter` or `wrap` in lower case; empty for the default.
    [[nodiscard]] std::string optionOf(const Texture& texture, std::string_view key) const;
    [[nodiscard]] LoadOrder manifestOrder(std::string_view key) const { return objects.front().orderOf(key); }

    [[nodiscard]] bool uses(std::string_view file) const override;
    [[nodiscard]] std::optional<std::string> pointerTo(const Place& place) const override;
    [[nodiscard]] bool loadsEvenIfUnused(std::string_view /*file*/) const override { return !graph.passes.empty(); }
    [[nodiscard]] std::string zipName(std::string_view variant) const override;
    [[nodiscard]] std::string howToPlay() const override;
    bool chooseBackEnd(bool declaresPassBlock) override;

private:
    friend class VpfxReader;
    using PartKey = std::pair<const Source*, std::size_t>;

    static PartKey keyOf(const Place& place) { return {place.file, place.span.value_or(Span{}).begin}; }

    std::map<PartKey, PartJson> parts_;
};

/// Throws std::bad_cast for a pack of another format.
inline const VpfxPack& asVpfx(const Pack& pack) {
    return dynamic_cast<const VpfxPack&>(pack);
}

} // namespace vpfx
