#include "core/formats/minecraft/fields.hpp"
#include "core/formats/minecraft/resource_pack.hpp"
#include "core/hosts/minecraft_effect.hpp"
#include "core/hosts/readers.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx::port {

namespace {

/// It is given `minecraft:main` with its depth, and no other target of the game's.
constexpr std::string_view importedId = "minecraft:imported";

/// The effect, in a resource pack of its own. Its shaders are there but empty, since the porter reads their text.
std::shared_ptr<const Archive> packOf(Collection& files, const std::string& path, const MinecraftFiles& found) {
    Archive pack;
    pack.put(ResourceId(importedId).fileIn(minecraft::effectsFolder, ".json"),
             files.textOf(path, &Limits::jsonMegabytes));
    for (const minecraft::NamedFile& named : minecraft::filesNamedByEffects(pack, files.limits))
        if (named.folder == minecraft::shadersFolder && found.find(named.id, named.folder, named.extension))
            pack.put(named.fromRoot(), "");
    return std::make_shared<const Archive>(std::move(pack));
}

void requireSoundEffect(const minecraft::ResourcePack& pack, const std::string& path, const Limits& limits) {
    if (pack.limit)
        refuseAt(pack.limit->limit, pack.limit->what, limits);
    if (!pack.effectJson.object())
        throw Failure("{} is not JSON that the game reads. Check its pack with vpfx-lint, and mend that first",
                      quote(path));
    if (pack.schema.faults.empty())
        return;
    const minecraft::JsonFault& fault = pack.schema.faults.front();
    throw Failure("the game refuses {}, at line {}: {}. Mend that first: {}", quote(path),
                  fault.place.file->lineNumber(fault.place.span.value_or(Span{}).begin), fault.message, fault.help);
}

void tellOfUnknownKeys(const minecraft::ResourcePack& pack, Effect& effect) {
    for (const minecraft::ShapedObject& object : pack.schema.objects) {
        for (const json::Node& member : object.node->children) {
            if (anyOf(minecraft::fieldsOf(object.shape),
                      [&](const FieldSpec& field) { return field.key == member.key; }))
                continue;
            if (const std::string meant = minecraft::meantKeyOf(member, object); equalIgnoringCase(meant, member.key))
                effect.addGap(fmt::format("the game ignores the key {}, and so does this pack. If you meant `{}`, mend "
                                          "the original, and import that again",
                                          quote(member.key), meant));
            else
                effect.remark(
                    fmt::format("the key {} is not one of the game's, which ignores it too", quote(member.key)));
        }
    }
}

Picture clearedTo(std::uint32_t texel) {
    if (texel == 0)
        return Picture::flat(std::string(zeros));
    return Picture::flat(fmt::format("vec4({}, {}, {}, {}) / 255.0", texel & 255U, texel >> 8U & 255U,
                                     texel >> 16U & 255U, texel >> 24U));
}

void addPassOfGraph(const Pass& described, MinecraftEffect& made) {
    const ResourceId fragment(described.shader(Stage::Fragment).text);
    EffectPass pass{.name = std::string(baseName(fragment.path)), .host = Host::Minecraft};
    GivenToPass given{&described};
    for (const Input& input : described.inputs) {
        const ResourceId id(input.texture ? input.texture.text : input.target.text);
        made.addInput(pass, input.samplerName(), {id, bool(input.texture), input.asksForDepth, input.filtering.linear},
                      given);
        pass.values[input.name.text + "Size"] = {given.sizes.back(), vec2Type};
    }
    made.addShaders(pass, ResourceId(described.shader(Stage::Vertex).text), fragment, minecraft::shadersFolder, given);
    made.addPass(std::move(pass), described.output.text, false);
}

} // namespace

Effect readMinecraft(Collection& files, const std::string& path, const VpfxProfile& profile) {
    if (std::optional<Effect> older = readOlderMinecraft(files, path, profile))
        return std::move(*older);
    const MinecraftFiles found(files, path, std::numeric_limits<int>::max());
    const minecraft::ResourcePack pack(packOf(files, path, found), {&found.game(), std::string(importedId)},
                                       files.limits);
    requireSoundEffect(pack, path, files.limits);
    MinecraftEffect made(files, path, found, profile);
    tellOfUnknownKeys(pack, made.effect);
    for (const Target& target : pack.graph.targets())
        made.addTarget(ResourceId(target.id.text), target.fixedSize, clearedTo(target.clearColour.value_or(0)),
                       target.keepsPixels());
    for (const Pass& pass : pack.graph.passes)
        if (!pass.isImplied)
            addPassOfGraph(pass, made);
    return std::move(made).finish();
}

} // namespace vpfx::port
