#include "rules/support/missing_file.hpp"
#include "rules/support/syntax.hpp"
#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

void adviseOnMissingManifest(Finding& finding, const Facts& facts) {
    const Archive& archive = facts.pack.archive;
    const auto entryThat = [&](auto wanted) {
        return findIf(archive.entries,
                      [&](const auto& entry) { return junkPart(entry.first).empty() && wanted(entry.first); });
    };
    if (const auto* nested = entryThat(
            [](const std::string& name) { return name.ends_with("/pack.json") || name.ends_with("\\pack.json"); })) {
        if (nested->first.starts_with("./"))
            finding.help("every name in this zip starts with `./`, which the game takes literally: make the zip with "
                         "`vpfx-lint pack FOLDER`");
        finding
            .help("the pack was zipped inside a folder ({}): zip the folder's contents, or use `vpfx-lint pack FOLDER`",
                  quote(nested->first))
            .replaces(Code::Z104);
    }
    adviseOnMissingFile(finding, facts, std::string(manifestName));
    if (entryThat([](const std::string& name) {
            const std::string_view base = baseName(name);
            return base == "shaders.properties" || base.starts_with("gbuffers_") ||
                   name.ends_with("shaders/composite.fsh") || name.ends_with("shaders/final.fsh");
        }))
        finding.help("this looks like an Iris or OptiFine pack, which VPFX cannot run as it is: make a VPFX pack of "
                     "its fullscreen programs with `vpfx-lint import PACK FOLDER`");
    if (archive.file("pack.mcmeta"))
        finding.help("this is a resource pack, not a VPFX pack: it belongs in the game's resourcepacks folder. "
                     "`vpfx-lint import` makes a VPFX pack of a post effect in it");
    if (const auto* foreign = entryThat([](const std::string& name) {
            return name.ends_with(".glslp") || name.ends_with(".cube") || name.ends_with(".fs");
        }))
        finding.help("{} is an effect for another program: make a VPFX pack of it with `vpfx-lint import FILE FOLDER`",
                     quote(foreign->first));
    if (const auto* inner = entryThat([](const std::string& name) { return name.ends_with(".zip"); }))
        finding.help("this zip holds another, {}: unpack it and use that one", quote(inner->first));
    finding.help("add one; `vpfx-lint init FOLDER` makes a pack to start from");
}

void checkUnreadableManifest(const Facts& facts, Sink& out) {
    const VpfxPack& pack = vpfxOf(facts);
    const LoadOrder when(loader::Manifest);
    if (!pack.archive.opened())
        return;
    if (const Entry* file = pack.archive.find(manifestName)) {
        checkSyntax(*file, pack.manifestJson, out, when);
        checkRoot(pack.manifestJson, out, when);
    } else {
        adviseOnMissingManifest(out.add(Place{}, "there is no `pack.json` at the top of the pack").stopsLoader(when),
                                facts);
    }
}

} // namespace

Rule unreadableManifest() {
    return {
        .code = "F001",
        .name = "unreadable-manifest",
        .severity = Severity::Error,
        .formats = onlyVpfx,
        .hasFix = HasFix::Sometimes,
        .summary = "`pack.json` is missing, or is not a JSON object.",
        .inGame = notLoaded,
        .explanation =
            "The game looks for `pack.json`, in lower case, at the very top of the zip. The usual causes are zipping "
            "the pack's folder instead of its contents, and a slip in the JSON such as a comma before a closing brace.",
        .example = onePass({manifestFile, R"("compute": false)", R"("compute": false,)"}),
        .check = checkUnreadableManifest};
}

} // namespace vpfx::rules
