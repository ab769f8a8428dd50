#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

void checkReadBeforeWrite(const Facts& facts, Sink& out) {
    const VpfxPack& pack = vpfxOf(facts);
    std::map<std::string_view, const Pass*> firstWriter;
    for (const Pass& pass : pack.graph.passes)
        firstWriter.emplace(pass.output.meant, &pass);
    for (const Pass& pass : pack.graph.passes) {
        for (const Input& input : pass.inputs) {
            if (!input.resolves() || !pack.customTarget(input.target.meant))
                continue;
            const auto found = firstWriter.find(input.target.text);
            const Pass* writer = found == firstWriter.end() ? nullptr : found->second;
            if (writer && writer->index < pass.index)
                continue;
            const Place place = input.target.place;
            Finding& finding =
                out.add(place, "{} reads {} before anything has written it", pass.title(), quote(input.target.text));
            finding.stopsLoader(pack.jsonOf(input).meaning.then(loader::WrittenEarlier))
                .cause("unwritten " + input.target.text)
                .replaces(Code::G015, place);
            if (writer && writer != &pass)
                finding.related(writer->output.place, "first written here")
                    .help("move {} above this one", writer->title());
            finding.help("write it in an earlier pass, or read `minecraft:scene_color`");
        }
        if (!pass.output.known) // it may have been meant to write anything
            return;
    }
}

} // namespace

Rule readBeforeWrite() {
    return {.code = "G017",
            .name = "read-before-write",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "A pass reads a target before any pass has written it.",
            .inGame = notLoaded,
            .explanation = "Passes run from top to bottom. This holds for `persistent` targets too, so a pack cannot "
                           "read the previous frame.",
            .example = twoPass({graphFile, R"("target": "minecraft:scene_color")", R"("target": "demo:half")"}),
            .check = checkReadBeforeWrite};
}

} // namespace vpfx::rules
