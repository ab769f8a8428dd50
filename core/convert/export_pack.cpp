#include "core/convert/export_pack.hpp"

#include "core/convert/exported_shaders.hpp"
#include "core/formats/minecraft/writer.hpp"
#include "core/formats/vpfx/vpfx_pack.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

std::string effectToWrite(const std::string& chosen, const minecraft::Game& game) {
    const std::string_view usual =
        game.runs(minecraft::everyFrameEffect) ? minecraft::everyFrameEffect : minecraft::transparencyEffect;
    const minecraft::ResourceId id(chosen.empty() ? usual : std::string_view(chosen));
    if (!id.isValid() || !isPathForNewFile(id.fileIn(minecraft::effectsFolder, ".json")))
        throw Failure(
            "--effect: {} cannot be an effect's id. Write one like `mypack:glow`, with only a-z, 0-9 and _ . - /",
            quote(chosen));
    if (!game.runs(id.text()))
        throw Failure("--effect: {} never runs {}. Leave out --effect, and it gets {}", game.title(), quote(id.text()),
                      quote(usual));
    return id.text();
}

std::string namespaceFor(const Pack& pack) {
    const bool isUsable = pack.id.text != minecraft::gamesNamespace && isPathForNewFile(pack.id.text + "/x") &&
                          !isDeviceName(pack.id.text);
    return isUsable ? pack.id.text : "effect";
}

/// The menu shows two lines of it.
std::string descriptionOf(const VpfxPack& pack) {
    std::string text = pack.name.text;
    if (const json::Node* author = pack.manifest->string("author"))
        text += ", by " + author->text;
    if (const json::Node* description = pack.manifest->string("description"))
        text += '\n' + description->text;
    return text;
}

std::vector<std::string> remarksOn(const Facts& pack, const ExportTarget& target) {
    std::vector<std::string> remarks;
    if (target.effect != minecraft::transparencyEffect && target.effect != minecraft::outlineEffect)
        remarks.emplace_back("the game draws the player's hand before this effect, so the effect is on the hand too");
    std::vector<std::string> unused;
    for (const Shader& shader : pack.shaders.unused) {
        const auto takesItIn = [&](const Shader& user) {
            return user.prepared.expansion.files.contains(shader.file.source.get());
        };
        if (!anyOf(pack.shaders.used, takesItIn))
            unused.push_back(shader.file.name());
    }
    if (!unused.empty())
        remarks.push_back("no pass uses these, so they were left out: " + shorten(join(unused, ", "), 400));
    return remarks;
}

} // namespace

void requireExportable(const Pack& pack) {
    if (pack.profile.format != vpfxProfile().format)
        throw Failure("this is a resource pack already. `vpfx-lint pack` zips it, and `vpfx-lint --fix --unsafe-fixes "
                      "--game {}` upgrades it",
                      minecraft::newestReleasedGame().version);
}

Export exportPack(const Facts& pack, const ExportChoice& choice) {
    const minecraft::Game& game = minecraft::gameNamedOrNewest(choice.game);
    const ExportTarget target{game, effectToWrite(choice.effect, game), namespaceFor(pack.pack)};
    ExportedGraph exported(pack, target);

    Export result{{}, pack.pack.id.text + "_resource_pack", &game, target.effect, {}, remarksOn(pack, target)};
    std::map<std::string, std::string>& files = result.pack.files;
    files = exportShaders(pack, target, choice.clockwise, exported, result.pack.notes);
    files.merge(exported.textures);
    files[minecraft::ResourceId(target.effect).fileIn(minecraft::effectsFolder, ".json")] =
        minecraft::effectText(exported.graph);
    files[std::string(minecraft::metaFileName)] = minecraft::metaText(descriptionOf(asVpfx(pack.pack)), game);
    for (const auto& [name, entry] : pack.pack.archive.entries)
        if (!entry.isFolder() && (name == "pack.png" || isLicenceFile(baseName(name))))
            files.emplace(name, entry.text());
    for (const auto& [number, origin] : exported.origins)
        result.oldNumbers[number] = origin.link->pass->index;
    return result;
}

} // namespace vpfx::port
