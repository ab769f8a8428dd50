#include "core/formats/minecraft/resource_pack.hpp"

#include "core/formats/minecraft/effect_reader.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

#include <fmt/format.h>

namespace vpfx::minecraft {

namespace {

std::string originNameOf(const Archive& files) {
    const std::string name =
        files.isZip() ? std::string(withoutExtension(files.fileName)) : toText(files.folder.filename());
    return isBlank(name) ? "resource_pack" : replaceBadBytes(name);
}

} // namespace

ResourcePack::ResourcePack(std::shared_ptr<const Archive> files, const Reading& how, const Limits& limits)
    : Pack(std::move(files), how), game(asGame(profile)), meta(archive, limits), resources(archive, meta, game),
      effects(resources.effects()), limits_(limits) {
    name.text = id.text = originNameOf(archive);
    if (!limit)
        limit = meta.document.limit;
    if (!limit && effects.size() > limits.effects)
        limit = LimitHit{&Limits::effects, fmt::format("the pack has too many effects: {}", effects.size())};
    if (const auto effect = effects.find(reading.effect); effect != effects.end() && !limit && archive.opened()) {
        graphFile = effect->second;
        isDormant = !game.runs(reading.effect);
        if (reading.hasPasses)
            EffectReader(*this, limits).read();
    }
}

const ResourcePack::StandIn* ResourcePack::standInFor(const Source& file) const {
    return findIf(standIns, [&](const StandIn& one) { return one.file.source.get() == &file; });
}

bool ResourcePack::replacesCoreShaders() const {
    const auto isCoreShader = [&](const auto& file) {
        const std::optional<ResourceId> shader = idOfFile(file.first, shadersFolder, "");
        return shader && shader->isGames() && shader->path.starts_with("core/") &&
               (shader->path.ends_with(".vsh") || shader->path.ends_with(".fsh")) && resources.isSeen(file.first);
    };
    return anyOf(archive.unread, isCoreShader) || anyOf(archive.entries, [&](const auto& file) {
               return isCoreShader(file) && !isNamedByAnEffect(file.first);
           });
}

bool ResourcePack::isNamedByAnEffect(std::string_view file) const {
    return anyOf(filesNamedByEffects(archive, limits_),
                 [&](const NamedFile& named) { return file.ends_with(named.fromRoot()); });
}

bool ResourcePack::uses(std::string_view file) const {
    return file == metaFileName || file == "pack.png" || file.starts_with("assets/") ||
           anyOf(meta.overlays, [&](const Overlay& overlay) { return file.starts_with(overlay.root); });
}

bool ResourcePack::loadsEvenIfUnused(std::string_view file) const {
    return reading.isFirstOfGame && !game.hasSince(formatWithShaderc) && !schema.isOfOlderGame &&
           !file.ends_with(".glsl") && resources.isSeen(file);
}

bool ResourcePack::mayCompileAlone(std::string_view file) const {
    return reading.isFirstOfGame && resources.isSeen(file) && !contains(file, "/minecraft/shaders/core/") &&
           !isNamedByAnEffect(file);
}

std::optional<std::string> ResourcePack::pointerTo(const Place& place) const {
    return json::pointerTo(place, {&effectJson, &meta.document});
}

std::string ResourcePack::outcomeOf(Mishap mishap) const {
    const std::string title = game.title();
    const std::string reset = title + " switches off all of the player's resource packs";
    const std::string resetAtFirstUse = reset + " when the effect is first used";
    const std::string left = title + " leaves the effect off, and says so only in its log";
    const bool isNew = game.hasSince(formatWithShaderc);
    if (isDormant && mishap != Mishap::NotListed && mishap != Mishap::NotLoaded)
        return title + " never runs this effect, but it fails if a mod does";
    switch (mishap) {
    case Mishap::None: break;
    case Mishap::NotListed: return title + " does not list the pack in its menu";
    case Mishap::EffectRefused: return isNew ? left : resetAtFirstUse;
    case Mishap::TargetRefused:
        return isNew && reading.effect != menuBlurEffect && reading.effect != outlineEffect ? left : resetAtFirstUse;
    case Mishap::NotCompiled:
        return game.hasSince(formatWithVulkan) ? resetAtFirstUse
                                               : title + " skips the pass, and says so only in its log";
    case Mishap::NotSupplied:
        return game.isCompiledByDriver ? "in " + title + " the shader reads whatever was left there" : resetAtFirstUse;
    case Mishap::NotLoaded: return isNew ? resetAtFirstUse : reset + " as it loads them";
    }
    return {};
}

std::string ResourcePack::zipName(std::string_view variant) const {
    return fmt::format("{}{}{}.zip", id.text, variant.empty() ? "" : "_", variant);
}

std::string ResourcePack::howToPlay() const {
    constexpr std::size_t mostTold = 3;
    std::string text =
        "To play, put the zip, unopened, in the `resourcepacks` folder of the game's folder, and choose it "
        "under Options, Resource Packs.";
    std::size_t told = 0;
    for (const auto& [effect, file] : effects)
        if (game.runs(effect) && told++ < mostTold)
            text += ' ' + whenItRuns(game, effect);
    return text + " After a change, F3+T loads the pack again.";
}

std::string whenItRuns(const Game& game, std::string_view effect) {
    const std::map<std::string_view, std::string_view> occasions{
        {everyFrameEffect, "all the time, in any world"},
        {transparencyEffect, "while Improved Transparency, or Fabulous graphics, is on"},
        {outlineEffect, "while something glows"},
        {menuBlurEffect, "behind menus"},
        {"minecraft:creeper", "for a spectator who looks through a creeper"},
        {"minecraft:spider", "for a spectator who looks through a spider"},
        {"minecraft:invert", "for a spectator who looks through an enderman"}};
    if (!game.runs(effect))
        return fmt::format("{} never runs {}.", game.title(), quote(effect));
    if (const auto occasion = occasions.find(effect); occasion != occasions.end())
        return fmt::format("{} runs {} {}.", game.title(), quote(effect), occasion->second);
    return fmt::format("In {}, `/posteffect add @s {}` switches that effect on.", game.title(), effect);
}

} // namespace vpfx::minecraft
