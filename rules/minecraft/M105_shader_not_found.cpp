#include "core/edit/small_edits.hpp"
#include "core/formats/minecraft/game_includes.hpp"
#include "core/formats/minecraft/game_shaders.hpp"
#include "core/formats/minecraft/readings.hpp"
#include "core/formats/minecraft/starters.hpp"
#include "core/profile/names.hpp"
#include "core/text/suggest.hpp"
#include "rules/minecraft/respelling.hpp"
#include "rules/support/resource_pack.hpp"
#include "rules/support/shaders.hpp"

namespace vpfx::rules {

namespace {

using minecraft::Game;

/// For a shader that only other versions of the game have.
void adviseOnSuccessor(Finding& finding, const ResourcePack& pack, const ShaderReference& shader) {
    const std::string successor(pack.game.triangleShader);
    if (shader.stage == Stage::Fragment) {
        finding.help("the game now merges the layers by itself: remove the pass, and read `minecraft:main`");
        return;
    }
    const std::vector<const Game*> meant = minecraft::gamesMeantBy(pack.meta);
    if (!allOf(meant, [&](const Game* game) { return game->triangleShader == successor; })) {
        finding.help("there it is {}. To serve several games, give this one its own effect in an overlay, or put a "
                     "vertex shader of your own in the pack",
                     quote(successor));
        return;
    }
    const Game* other = findIf(minecraft::games(), [&](const Game& game) {
        return minecraft::gamesShader(game, ResourceId(shader.text), shader.stage).has_value();
    });
    finding
        .help(
            "in {} write {}, which gives `texCoord` and nothing else; or if the pack is for {}, say so in pack.mcmeta",
            pack.game.title(), quote(successor), other->version)
        .fix("write " + quote(successor), {setString(shader.place, successor)}, Safety::Unsafe, Hides::OtherFaults);
}

/// For an id that has the folder or the ending which the game adds.
void adviseOnSpareParts(Finding& finding, const ResourcePack& pack, const ShaderReference& shader) {
    ResourceId id(shader.text);
    const std::string_view extension = extensionOf(shader.stage);
    if (id.path.ends_with(extension))
        id.path.resize(id.path.size() - extension.size());
    if (id.path.starts_with(minecraft::shadersFolder))
        id.path.erase(0, minecraft::shadersFolder.size());
    const std::string file = pack.resources.nameOf(id.shaderFile(shader.stage));
    if (pack.archive.holds(file) || minecraft::gamesShader(pack.game, id, shader.stage))
        finding.help("the game adds `shaders/` and `{}` by itself: write {}", extension, quote(id.text()))
            .fix("write " + quote(id.text()), {setString(shader.place, id.text())}, Safety::Safe, Hides::OtherFaults);
}

/// For a file that is where it should be, but for its root.
void adviseOnOverlay(Finding& finding, const ResourcePack& pack, const std::string& fromRoot) {
    for (const minecraft::Overlay& overlay : pack.meta.overlays)
        if (pack.archive.file(overlay.root + fromRoot))
            finding.help(
                "only the overlay {} has it, and {} does not take that: copy the file, or widen the overlay's range",
                quote(overlay.root), pack.game.title());
}

void reportMissingShader(const Facts& facts, const ShaderReference& shader, Sink& out) {
    const ResourcePack& pack = resourcePackOf(facts);
    const ResourceId id(shader.text);
    Finding& finding = out.add(shader.place, "neither the pack nor the game has the {} shader {}", nameOf(shader.stage),
                               quote(id.text()))
                           .cause("missing " + shader.fileName);
    adviseOnOverlay(finding, pack, shader.fileName);
    if (minecraft::isShaderOfSomeGame(id, shader.stage))
        return adviseOnSuccessor(finding, pack, shader);
    adviseOnSpareParts(finding, pack, shader);
    if (const std::string games = nearest(id.text(), minecraft::gamesShaderIds(pack.game, shader.stage));
        !games.empty() && facts.lookalike(shader.fileName).kind == Lookalike::None)
        finding.help("did you mean {}?", quote(games))
            .fix("write " + quote(games), {setString(shader.place, games)}, Safety::Unsafe, Hides::OtherFaults);
    if (finding.details.help.empty())
        adviseOnMissingFile(finding, facts, shader.fileName,
                            respellAsId(pack, shader.place, minecraft::shadersFolder, extensionOf(shader.stage)));
    finding.help("add {}, or correct the id", quote(shader.fileName));
    if (shader.stage == Stage::Fragment && !id.isGames() && isPathForNewFile(shader.fileName) &&
        facts.lookalike(shader.fileName).kind == Lookalike::None && !finding.details.fix)
        finding.orFix("create " + quote(shader.fileName), {},
                      {{shader.fileName, minecraft::starterFragmentShader(pack.game)}});
}

/// Of the path between a directive's brackets or quotes.
Place pathOfInclude(const Place& directive) {
    const Span whole = directive.span.value_or(Span{});
    const std::size_t open = directive.text().find_first_of("<\"");
    return open == npos ? directive : Place{directive.file, Span{whole.begin + open + 1, whole.end - 1}};
}

void adviseOnInclude(Finding& finding, const Facts& facts, const ImportDirective& found) {
    const ResourcePack& pack = resourcePackOf(facts);
    const std::optional<ResourceId> id = minecraft::idOfFile(found.target, minecraft::includesFolder, "");
    const Place path = pathOfInclude(found.directive.place);
    adviseOnOverlay(finding, pack, found.target);
    if (const std::string beside = std::string(folderOf(path.file->name())).append(path.text());
        !found.importer && pack.archive.file(beside)) {
        const ResourceId meant(
            fmt::format("{}:{}", minecraft::AssetName::of(beside).value_or(minecraft::AssetName()).space, path.text()));
        finding.help("the game does not look beside the shader: move the file to {}, and write `<{}>`",
                     quote(meant.fileIn(minecraft::includesFolder)), printable(meant.text()));
        return;
    }
    if (id && id->isGames() && facts.lookalike(found.target).kind == Lookalike::None) {
        if (const Game* other = findIf(minecraft::games(), [&](const Game& game) {
                return minecraft::gamesInclude(game, id->path) != nullptr;
            }))
            finding.help("the game has it only from {} on: write what you need of it in the pack", other->version);
        NearMiss search(id->path);
        for (const GameImport& known : pack.game.imports)
            search.offer(known.file);
        if (const std::string meant = ResourceId(search.best()).text();
            !search.best().empty() && finding.details.help.empty())
            finding.help("did you mean {}?", quote(meant))
                .fix("write " + quote(meant), {{path, meant}}, Safety::Unsafe, Hides::OtherFaults);
    }
    const Respell respell = [&](const std::string& file) -> std::optional<Edit> {
        const std::optional<ResourceId> other = minecraft::idOfFile(file, minecraft::includesFolder, "");
        return other && other->isValid() && !found.importer && pack.resources.isSeen(file)
                   ? std::optional(Edit{path, other->text()})
                   : std::nullopt;
    };
    if (finding.details.help.empty())
        adviseOnMissingFile(finding, facts, found.target, respell);
    finding.help("add {}, or correct the name", quote(found.target));
}

void checkIncludes(const Facts& facts, const Shader& shader, Sink& out) {
    for (const ImportDirective& found : shader.prepared.imports) {
        const std::string written = quote(pathOfInclude(found.directive.place).text());
        if (found.state == ImportDirective::BadCharacters)
            out.add(found.directive, "the game cannot take in {}, because of its name", written)
                .mishap(Mishap::NotLoaded)
                .help("let it end in `.glsl`, and use only a-z, 0-9 and _ . - /");
        else if (found.state == ImportDirective::NotInPack)
            adviseOnInclude(out.add(found.directive, "neither the pack nor the game has the include {}", written)
                                .mishap(Mishap::NotLoaded)
                                .cause("missing " + found.target),
                            facts, found);
    }
}

void checkShaderNotFound(const Facts& facts, Sink& out) {
    for (const Pass& pass : facts.graph.passes)
        for (const ShaderReference& shader : pass.shaders)
            if (shader.wellFormed && !shader.file && !shader.mayBeGames)
                reportMissingShader(facts, shader, out);
    eachStageFile(facts, [&](const Shader& shader, bool) { checkIncludes(facts, shader, out); });
}

} // namespace

Rule shaderNotFound() {
    return {.code = "M105",
            .name = "shader-not-found",
            .severity = Severity::Error,
            .formats = onlyMinecraft,
            .hasFix = HasFix::Sometimes,
            .summary = "Neither the pack nor this game has a shader or an include.",
            .inGame = effectFails,
            .explanation = "The id `demo:post/look` names `assets/demo/shaders/post/look.fsh` or `.vsh`, and the "
                           "include `<demo:tone.glsl>` names `assets/demo/shaders/include/tone.glsl`. An id with no "
                           "namespace has `minecraft`. An `#include` never looks beside the shader. The game's own "
                           "vertex shaders were replaced in 1.21.9, and renamed in 26.4.",
            .example = resourcePack({effectFile, "minecraft:core/screenquad", "minecraft:post/blit"}),
            .check = checkShaderNotFound,
            .mishap = Mishap::NotCompiled};
}

} // namespace vpfx::rules
