#include "core/port/layout.hpp"
#include "core/port/writer.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

std::string creditOf(const Effect& effect) {
    if (effect.source.empty())
        return "";
    const Credits& credits = effect.credits;
    std::string lines =
        fmt::format("// {}\n", asComment(fmt::format("Imported from {}, {}.", effect.source, effect.kind)));
    if (!credits.author.empty())
        lines += fmt::format("// Credit: {}\n", asComment(credits.author));
    if (!credits.licence.empty())
        lines += fmt::format("// Licence: {}\n", asComment(credits.licence));
    return lines;
}

std::string texturePath(const PortedTexture& texture) {
    return fmt::format("textures/{}.png", texture.name);
}

std::string manifestText(const Effect& effect, const PortPlan& plan, std::string_view packId,
                         const VpfxProfile& profile) {
    const std::set<std::string> needed = plan.capabilities(profile);
    json::Value capabilities = json::Value::object();
    for (const std::string_view name : profile.capabilities)
        capabilities.set(name, name == "scene_color" || needed.contains(std::string(name)));

    const Credits& credits = effect.credits;
    json::Value manifest{{"format_version", 1}, {"pack_id", packId}, {"name", effect.title}, {"version", "0.1.0"}};
    if (!credits.author.empty())
        manifest.set("author", credits.author);
    if (!credits.description.empty() || !effect.source.empty())
        manifest.set("description",
                     credits.description.empty() ? fmt::format("Imported from {}.", effect.kind) : credits.description);
    manifest.set("entry_post_effect", usualGraphName).set("capabilities", capabilities);
    if (needed.contains("shadow_depth"))
        manifest.set("targets", json::Value{{"shadow_depth", shadowDepthTarget}});
    json::Value textures = json::Value::object();
    for (const PortedTexture& texture : plan.textures)
        textures.set(texture.name, {{"path", texturePath(texture)},
                                    {"filter", texture.sampling.filter == Filter::Linear ? "linear" : "nearest"},
                                    {"wrap", texture.sampling.wrap == Wrap::Repeat ? "repeat" : "clamp"}});
    if (!plan.textures.empty())
        manifest.set("textures", textures);
    if (!credits.licence.empty())
        manifest.set("metadata", json::Value{{"license", credits.licence}});
    return manifest.dump();
}

} // namespace

std::vector<MarkedGap> NewPack::gaps() const {
    std::map<std::string, Liveness> unfound = notes.gaps;
    std::vector<MarkedGap> gaps;
    for (const auto& [name, text] : files) {
        const Source file(name, text);
        for (std::size_t at = text.find(gapMark); at != npos; at = text.find(gapMark, at + 1)) {
            const std::string_view rest = Span{at + gapMark.size(), file.lineAt(at).end}.of(text);
            const auto gap = unfound.find(std::string(trim(rest.substr(0, rest.find(gapMark)))));
            if (gap == unfound.end())
                continue;
            gaps.push_back({name, file.lineNumber(at), gap->first, gap->second == Liveness::Live});
            unfound.erase(gap);
        }
    }
    return gaps;
}

std::string verdictOn(std::size_t liveGaps, std::string_view where) {
    if (liveGaps == 0)
        return "Nothing had to be approximated";
    return fmt::format("It differs from the original in {}, {}marked `vpfx-lint:` in the files",
                       counted(liveGaps, "way"), where);
}

NewPack newPackOf(const Effect& effect, std::string_view packId, const VpfxProfile& profile, const Limits& limits) {
    // Not the pack's id as the targets' namespace: `depth` or `shadow` in it would force the fallback.
    const PortPlan plan = planFor(effect, "effect", profile, limits);
    FileSet shaders;
    const ShaderFiles names = layOut(plan, creditOf(effect), shaders);
    NewPack pack{shaders.files(), plan.notes};
    pack.files[std::string(manifestName)] = manifestText(effect, plan, packId, profile);
    pack.files[std::string(usualGraphName)] = graphText(plan, names, packId, profile);
    for (const PortedTexture& texture : plan.textures)
        pack.files[texturePath(texture)] = texture.file->png;
    for (const NewFile& notice : effect.credits.notices)
        pack.files.emplace(notice.name, notice.text);
    return pack;
}

} // namespace vpfx::port
