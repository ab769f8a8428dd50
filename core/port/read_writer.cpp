#include "core/port/read_writer.hpp"

#include "core/text/escape.hpp"

#include <fmt/format.h>

namespace vpfx::port {

std::string ReadWriter::freshStem(std::string stem) {
    while (anyOf(std::array{Read::Fetch, Read::Size, Read::Level},
                 [&](Read read) { return job_.shader.spells(functionFor(read, stem)); }))
        stem += '2';
    return draft_.freshName(functionFor(Read::Sample, stem)).substr(functionFor(Read::Sample, "").size());
}

ReadWriter::PictureUse& ReadWriter::useOf(std::string_view picture) {
    if (const auto known = uses_.find(picture); known != uses_.end())
        return known->second;
    std::string stem = capitalised(picture);
    if (stem.ends_with(samplerSuffix) && stem != samplerSuffix)
        stem.resize(stem.size() - samplerSuffix.size());
    stem = freshStem(std::move(stem));
    const PictureAccess& access = job_.accessTo(picture);
    draft_.introduced.insert(access.sampler);
    if (!access.picture.gap.empty())
        draft_.explain(picture, "");
    else if (!access.isPlain())
        draft_.explain(picture, "is read by " + quote(functionFor(Read::Sample, stem)));
    else if (access.sampler != picture)
        draft_.explain(picture, "is " + quote(access.sampler));
    return uses_[std::string(picture)] = {std::move(stem)};
}

const std::string& ReadWriter::samplerOf(std::string_view picture) {
    useOf(picture);
    return job_.accessTo(picture).sampler;
}

std::string ReadWriter::functionOf(std::string_view picture, Read read, bool asksForLevel) {
    PictureUse& use = useOf(picture);
    use.reads.insert(read);
    if (asksForLevel && job_.accessTo(picture).hasMipmaps()) {
        use.needsMipmaps = true;
        use.reads.insert(Read::Level);
    }
    return functionFor(read, use.stem);
}

std::string ReadWriter::samplerDeclarations() {
    std::map<std::string, std::set<std::string>> marks;
    for (const auto& [name, use] : uses_)
        if (const PictureAccess& access = job_.accessTo(name);
            !access.sampler.empty() && !draft_.variables.contains(access.sampler))
            marks[access.sampler].insert(draft_.notes.mark(access.picture.gap, job_.shader.useOf(name)));
    std::string lines;
    for (const auto& [sampler, mark] : marks)
        lines += fmt::format("uniform sampler2D {};{}\n", sampler, join(mark, ""));
    return lines;
}

std::vector<std::string> ReadWriter::functionDefinitions() {
    std::vector<std::string> paragraphs;
    for (const auto& [name, use] : uses_) {
        const PictureAccess& access = job_.accessTo(name);
        const Liveness liveness = job_.shader.useOf(name);
        if (use.reads.empty())
            continue;
        std::optional<std::string> levelMark;
        if (access.picture.sampling.mipmaps == Mipmaps::Always && (use.needsMipmaps || access.level > 0))
            levelMark = " // in place of mipmaps";
        else if (use.needsMipmaps)
            levelMark = draft_.notes.mark(mipmapGap(name), liveness);
        const bool isUnread = access.sampler.empty() && liveness == Liveness::None;
        const std::string mark = access.sampler.empty() ? draft_.notes.mark(access.picture.gap, liveness) : "";
        paragraphs.push_back(fmt::format("// {}: {}.\n{}", quote(name),
                                         isUnread ? "this pass never reads it" : describe(access),
                                         mark.empty() ? "" : mark.substr(1) + '\n') +
                             readFunctions(use.stem, access, use.reads, levelMark));
    }
    return paragraphs;
}

} // namespace vpfx::port
