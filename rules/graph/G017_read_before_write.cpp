#include "core/formats/vpfx/keeping_pass.hpp"
#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

/// Whether the writer draws from what the reader draws, so that no order of the two can work within one frame.
bool feedsBack(const Graph& graph, const Pass& reader, const Pass& writer) {
    std::set<std::string_view> madeOfReader{reader.output.meant};
    bool isMadeOfReader = true;
    for (std::size_t at = reader.index + 1; at <= writer.index; ++at) {
        const Pass& pass = graph.passes[at];
        isMadeOfReader =
            anyOf(pass.inputs, [&](const Input& input) { return madeOfReader.contains(input.target.meant); });
        if (isMadeOfReader)
            madeOfReader.insert(pass.output.meant);
    }
    return isMadeOfReader;
}

void adviseOnEarlyRead(Finding& finding, const VpfxPack& pack, const Pass& reader, const Pass& writer) {
    const Target& target = *pack.customTarget(writer.output.meant);
    std::optional<Fix> keeping =
        earlyReaderOf(pack.graph, target) == &reader ? addKeepingPass(pack, target) : std::nullopt;
    if (&writer != &reader)
        finding.related(writer.output.place, "first written here");
    if (!target.keepsPixels() && !feedsBack(pack.graph, reader, writer)) {
        finding.help("move {} above this one", writer.title());
        if (keeping)
            finding.details.otherFixes.push_back(std::move(*keeping));
        return;
    }
    finding.help("to read the last frame, {}put a keeping pass before this one: a pass into {} whose fragment shader "
                 "only does `discard;`{}",
                 target.keepsPixels() ? "" : R"(give the target `"persistent": true`, and )", quote(target.id.text),
                 &writer == &reader
                     ? ". A pass cannot read what it writes, so copy that to a second target, and read the copy"
                     : "");
    finding.details.fix = std::move(keeping);
}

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
            if (writer) {
                out.spend(pack.graph.passes.size());
                adviseOnEarlyRead(finding, pack, pass, *writer);
            }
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
            .hasFix = HasFix::Sometimes,
            .summary = "A pass reads a target before any pass has written it.",
            .inGame = notLoaded,
            .explanation = "Passes run from top to bottom, and the loader wants a write before any read, even of a "
                           "`persistent` target. To read what the last frame left there, put a keeping pass first: one "
                           "that writes the target and draws nothing. That way to an earlier frame was read from the "
                           "mod's source, and has not been tried in the game.",
            .example = twoPass({graphFile, R"("target": "minecraft:scene_color")", R"("target": "demo:half")"}),
            .check = checkReadBeforeWrite};
}

} // namespace vpfx::rules
