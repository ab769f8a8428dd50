#include "core/formats/minecraft/readings.hpp"
#include "rules/minecraft/version_signs.hpp"
#include "rules/support/resource_pack.hpp"
#include "rules/support/shaders.hpp"
#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

constexpr std::size_t mostHelps = 4;

/// Those of one file, with each kind of advice once.
Finding& reportSigns(const ResourcePack& pack, const std::vector<const VersionSign*>& signs, Sink& out) {
    const VersionSign& first = **std::ranges::max_element(signs, {}, &VersionSign::severity);
    Finding& finding =
        out.add(first.origin, "{}", first.message).severity(first.severity).inGame(first.outcome).foldInFile();
    std::vector<std::string_view> helps{first.help};
    for (const VersionSign* sign : signs) {
        if (sign != &first)
            finding.related(sign->origin.place, sign->message);
        if (!has(helps, sign->help) && helps.size() < mostHelps)
            helps.push_back(sign->help);
    }
    const auto takesIt = [&](const minecraft::Game* game) {
        return game->includeDirective != pack.game.includeDirective;
    };
    const bool isForBothSides = anyOf(minecraft::gamesMeantBy(pack.meta), takesIt);
    return finding.help(
        "{}{}{}", join(helps, "; "),
        isForBothSides ? ". The pack is also for games on the other side of 26.3, so do that in a copy in an overlay"
                       : "",
        adviceOnUpgrade(pack));
}

void replaceWhatFollows(Finding& finding, const Facts& facts, const Shader& shader, const VersionSign& sign) {
    for (const CompileError& error : shader.errors)
        if (sign.isOfVersion || (!sign.word.empty() && mentions(shader, error, sign.word)))
            finding.replaces(Code::S101, &error);
    if (sign.isOfVersion)
        finding.replacesAllIn(*sign.origin.place.file);
    for (const Link& link : facts.links())
        if (link.vertex == &shader || link.fragment == &shader)
            replaceFaultsSeenIn(spoilsPicture(finding).replaces(Code::M115, &shader), facts, *link.pass);
}

void checkWrittenForAnotherVersion(const Facts& facts, Sink& out) {
    const ResourcePack& pack = resourcePackOf(facts);
    for (const Shader& shader : facts.shaders.used) {
        if (shader.isGames())
            continue;
        out.spend(shader.unit->tokens.size());
        const std::vector<VersionSign> signs = versionSignsIn(shader, pack.game);
        std::map<std::string_view, std::vector<const VersionSign*>> byFile;
        for (const VersionSign& sign : signs)
            byFile[sign.origin.place.file->name()].push_back(&sign);
        for (const auto& [file, inFile] : byFile) {
            Finding& finding = reportSigns(pack, inFile, out);
            for (const VersionSign* sign : inFile) {
                out.spend(shader.errors.size() + facts.links().size());
                replaceWhatFollows(finding, facts, shader, *sign);
            }
        }
    }
}

} // namespace

Rule writtenForAnotherVersion() {
    return {.code = "M113",
            .name = "written-for-another-version",
            .severity = Severity::Error,
            .formats = onlyMinecraft,
            .hasFix = HasFix::Never,
            .summary = "A shader or an include is written for another version of the game.",
            .inGame = effectFails,
            .explanation = "From 26.3 a shader has `#include` in place of `#moj_import`, `gl_VertexIndex` in place of "
                           "`gl_VertexID`, a location on each `in` and `out`, and no uniform outside a block; and an "
                           "include has no `#version`. From 1.21.9 a vertex shader has no attributes. A pack for games "
                           "on both sides of 26.3 keeps one of its two sets of shaders in an overlay.",
            .example = resourcePack({lookFile, "layout(location = 0) in vec2", "in vec2"}),
            .check = checkWrittenForAnotherVersion,
            .mishap = Mishap::NotCompiled};
}

} // namespace vpfx::rules
