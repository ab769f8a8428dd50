#include "core/formats/vpfx/variant_identity.hpp"

#include "core/edit/small_edits.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

void moveTargets(const Pack& pack, const std::string& id, std::vector<Edit>& edits) {
    const std::string old = pack.id.text + ':';
    const auto follow = [&](const PlacedText& name) {
        if (!name.text.starts_with(old) || !pack.customTarget(name.text))
            return;
        if (const std::string moved = id + ':' + name.text.substr(old.size()); !pack.graph.target(moved))
            edits.push_back(setString(name.place, moved));
    };
    for (const Target& target : pack.graph.targets())
        follow(target.id);
    for (const Pass& pass : pack.graph.passes) {
        follow(pass.output);
        for (const Input& input : pass.inputs)
            follow(input.target);
    }
    std::ranges::for_each(pack.graph.otherTargetUses, follow);
}

} // namespace

std::string idOf(const Variant& variant, const Pack& pack) {
    std::string id = pack.id.text + '_' + variant.name;
    if (!isPackId(id))
        throw Failure("{}: this variant's id, {}, would be over the game's 64 characters. Shorten its name or the "
                      "`pack_id`",
                      variant.source, quote(id));
    return id;
}

std::vector<Edit> identityOf(const Variant& variant, const VpfxPack& pack) {
    const std::string id = idOf(variant, pack);
    std::vector<Edit> edits{setString(pack.id.place, id),
                            setString(pack.name.place, fmt::format("{} ({})", pack.name.text, variant.name))};
    for (const Pass& pass : pack.graph.passes)
        for (const ShaderReference& shader : pass.shaders)
            if (shader.space == pack.id.text)
                edits.push_back(setString(shader.place, id + ':' + shader.path));
    // A target may have any namespace, and one such as `demo_no_shadow` would force the fallback.
    if (!anyOf(pack.mod.fallbackTargetWords, [&](std::string_view word) { return contains(id, word); }))
        moveTargets(pack, id, edits);
    return edits;
}

} // namespace vpfx
