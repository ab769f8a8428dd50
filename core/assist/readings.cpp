#include "core/assist/readings.hpp"

#include "core/engine/finding.hpp"
#include "core/text/strings.hpp"

namespace vpfx::assist {

namespace {

std::shared_ptr<const glsl::Unit> readWith(const PackText& text, const Shader& shader,
                                           const glsl::ForcedBranches& forced) {
    const MappedText& mapped = shader.prepared.text();
    return glsl::read(mapped.text(), mapped.spanBy(WrittenBy::Prelude), text.pack.profile, text.config.limits, forced);
}

/// A file that is included twice has each branch twice, and its guard switches the second off. They count as one.
PlaceStart spotOf(const Shader& shader, const glsl::Branch& branch) {
    return shader.prepared.text().originOf(branch.opening).place;
}

void noteBranchesOn(const Shader& shader, const glsl::Unit& unit, std::set<PlaceStart>& on) {
    for (const glsl::Branch& branch : unit.branches)
        if (branch.isOn)
            on.insert(spotOf(shader, branch));
}

/// Where a branch's body lies in the file of its directive; nothing if it ends in another.
std::optional<Span> bodyInFile(const Shader& shader, const glsl::Branch& branch) {
    const MappedText& mapped = shader.prepared.text();
    const Place first = mapped.originOf({branch.opening.end - 1, branch.opening.end}).place;
    const Place last = mapped.originOf({branch.body.end, branch.body.end}).place;
    if (first.file != last.file || !first.span || !last.span)
        return std::nullopt;
    const std::string_view text = first.file->text();
    const std::size_t begin = nextLine(text, first.span->end);
    const std::string_view body = trim(Span{begin, std::max(begin, last.span->begin)}.of(text));
    if (body.empty())
        return std::nullopt;
    const auto offset = static_cast<std::size_t>(body.data() - text.data());
    return Span{offset, offset + body.size()};
}

} // namespace

Shader readAlone(const PackText& text, const Entry& file) {
    const std::unique_ptr<ShaderPreparer> preparer =
        text.pack.format().shaders().preparer(text.pack, text.config.limits, text.tuning.substitutions());
    Shader shader{file, stageOf(file.name()), preparer->prepare(*file.source)};
    shader.unit = readWith(text, shader, {});
    return shader;
}

std::vector<std::shared_ptr<const glsl::Unit>> readEveryBranch(const PackText& text, const Shader& shader) {
    const glsl::Unit& first = *shader.unit;
    std::vector<std::shared_ptr<const glsl::Unit>> units{shader.unit};
    std::set<PlaceStart> onAtFirst;
    noteBranchesOn(shader, first, onAtFirst);
    std::set<PlaceStart> read = onAtFirst;
    for (std::size_t work = 0;
         units.size() < text.config.limits.branchReadings && work < text.config.limits.shaderTokens;) {
        glsl::ForcedBranches forced;
        const auto forceAllBut = [&](std::set<PlaceStart> done) {
            for (std::size_t at = 0; at < first.branches.size(); ++at)
                if (const PlaceStart spot = spotOf(shader, first.branches[at]);
                    !done.contains(spot) && forceOn(first, at, forced))
                    done.insert(spot);
        };
        forceAllBut(read);
        if (forced.empty())
            break;
        forceAllBut(onAtFirst); // what those use may be declared under another `#if` that is off
        const std::shared_ptr<const glsl::Unit> unit = readWith(text, shader, forced);
        if (unit->limit)
            break;
        noteBranchesOn(shader, *unit, read);
        work += unit->work;
        units.push_back(unit);
    }
    return units;
}

bool hasUnreadSpelling(const Shader& shader, std::span<const std::shared_ptr<const glsl::Unit>> readings,
                       std::string_view word) {
    std::set<PlaceStart> read;
    for (const std::shared_ptr<const glsl::Unit>& unit : readings)
        noteBranchesOn(shader, *unit, read);
    return anyOf(shader.unit->branches, [&](const glsl::Branch& branch) {
        return !read.contains(spotOf(shader, branch)) && findWord(branch.body.of(shader.unit->text), word) != npos;
    });
}

std::optional<std::vector<std::shared_ptr<const glsl::Unit>>>
readEachBranchApart(const PackText& text, const Shader& shader, std::string_view word) {
    const glsl::Unit& first = *shader.unit;
    std::vector<std::size_t> spelling;
    for (std::size_t at = 0; at < first.branches.size(); ++at)
        if (findWord(first.branches[at].body.of(first.text), word) != npos)
            spelling.push_back(at);
    if (spelling.size() > text.config.limits.branchReadings ||
        spelling.size() * first.work > text.config.limits.allShaderTokens)
        return std::nullopt;
    std::set<glsl::ForcedBranches> choices;
    for (const std::size_t apart : spelling) {
        glsl::ForcedBranches off = forcedOff(first, apart);
        glsl::ForcedBranches on;
        forceOn(first, apart, on);
        glsl::ForcedBranches allOff = off;
        for (const std::size_t other : spelling) {
            forceOn(first, other, off);
            on.emplace(first.branches[other].opening.begin, false);
            allOff.emplace(first.branches[other].opening.begin, false);
        }
        choices.insert({off, on, allOff});
    }
    std::vector<std::shared_ptr<const glsl::Unit>> units;
    units.reserve(choices.size());
    for (const glsl::ForcedBranches& forced : choices)
        units.push_back(readWith(text, shader, forced));
    return units;
}

std::vector<Span> switchedOffIn(const std::vector<const Shader*>& shaders, const Source& file) {
    std::set<PlaceStart> on;
    std::map<PlaceStart, Span> off;
    for (const Shader* shader : shaders) {
        if (!shader->prepared.expansion.files.contains(&file))
            continue;
        noteBranchesOn(*shader, *shader->unit, on);
        for (const glsl::Branch& branch : shader->unit->branches)
            if (const PlaceStart spot = spotOf(*shader, branch); !branch.isOn && spot.file == &file)
                if (const std::optional<Span> body = bodyInFile(*shader, branch))
                    off.emplace(spot, *body);
    }
    std::vector<Span> spans;
    for (const auto& [spot, body] : off)
        if (!on.contains(spot) && (spans.empty() || spans.back().end <= body.begin))
            spans.push_back(body);
    return spans;
}

} // namespace vpfx::assist
