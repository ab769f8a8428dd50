#include "core/formats/minecraft/editor.hpp"
#include "rules/support/resource_pack.hpp"
#include "rules/support/spelling.hpp"

namespace vpfx::rules {

namespace {

/// Of a target that some effect of some game is given.
std::string adviceOnGamesTarget(const minecraft::Game& game, const std::string& id) {
    if (id == minecraft::outlineEffect)
        return "only the effect `minecraft:entity_outline` is given it: move the pass there, or use `minecraft:main`";
    if (game.builtinTarget(id))
        return "only the effect `minecraft:transparency` is given it: move the pass there, or use `minecraft:main`";
    return fmt::format("{} keeps no such layer apart: `minecraft:main` has the whole world, so use that", game.title());
}

void reportUnknownTarget(const ResourcePack& pack, const Reference& target, Sink& out) {
    const ResourceId id(target.text);
    if (!target || target.known || !id.isValid())
        return;
    Finding& finding =
        out.add(target.place, "the target {} is not declared, and the game does not give it to this effect",
                quote(target.text))
            .cause("target " + id.text());
    if (anyOf(minecraft::games(),
              [&](const minecraft::Game& game) { return game.builtinTarget(id.text()) != nullptr; })) {
        finding.helpText(adviceOnGamesTarget(pack.game, id.text()));
        return;
    }
    suggestName(finding, target);
    finding.help("add `{}: {{}}` to `targets`", jsonString(target.text))
        .orFix("declare the target " + quote(target.text), minecraft::declareTarget(pack, target.text));
}

void checkUnknownTarget(const Facts& facts, Sink& out) {
    const ResourcePack& pack = resourcePackOf(facts);
    const json::Node* root = pack.effectJson.object();
    if (const json::Node* targets = root ? minecraft::memberOf(*root, "targets") : nullptr;
        targets && !targets->is(json::Type::Object))
        return; // it may have been meant to hold any
    for (const Pass& pass : pack.graph.passes) {
        for (const Input& input : pass.inputs)
            reportUnknownTarget(pack, input.target, out);
        reportUnknownTarget(pack, pass.output, out);
    }
}

} // namespace

Rule unknownTarget() {
    return {.code = "M104",
            .name = "unknown-target",
            .severity = Severity::Error,
            .formats = onlyMinecraft,
            .hasFix = HasFix::Sometimes,
            .summary = "A target is neither declared nor given to this effect.",
            .inGame = effectFails,
            .explanation = "Every effect is given `minecraft:main`. Only `entity_outline` is given the target of that "
                           "name, and only `transparency` the layers, such as `translucent`. Any other target must be "
                           "under `targets` in the same file: effects share none.",
            .example = resourcePack({effectFile, R"("target": "swap")", R"("target": "swpa")"}),
            .check = checkUnknownTarget,
            .mishap = Mishap::TargetRefused};
}

} // namespace vpfx::rules
