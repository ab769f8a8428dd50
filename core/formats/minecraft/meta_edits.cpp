#include "core/formats/minecraft/meta_edits.hpp"

#include "core/formats/minecraft/fields.hpp"
#include "core/formats/minecraft/pack_meta.hpp"
#include "core/formats/minecraft/resource_id.hpp"
#include "core/json/edits.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::minecraft {

namespace {

void editMeta(Archive& files, std::vector<Edit> edits) {
    std::string text(files.file(metaFileName)->text());
    std::ranges::sort(edits, std::greater(), [](const Edit& edit) { return edit.where.span.value().begin; });
    for (const Edit& edit : edits)
        text.replace(edit.where.span.value().begin, edit.where.span.value().size(), edit.text);
    files.put(std::string(metaFileName), std::move(text));
}

/// In the object `pack`. An empty value takes the member out.
void setInSection(Archive& files, std::string_view key, const std::string& value, const Limits& limits) {
    const PackMeta meta(files, limits);
    const json::Node& section = *meta.section();
    const json::Node* member = section.find(key);
    if (member && value.empty())
        editMeta(files, removeChildren(section, {member}));
    else if (!value.empty())
        editMeta(files, {member ? Edit{member->place(), value}
                                : addMember(section, fieldsOf(Shape::PackSection), key, value)});
}

} // namespace

void claimGame(Archive& files, const Game& game, const Limits& limits) {
    const Archive before = files;
    const PackMeta meta(before, limits);
    if (meta.claims(game) && meta.faults.empty())
        return;
    const FormatRange old = meta.formats.value_or(game.formats);
    const int first = std::min(old.first.major, game.formats.first.major);
    const int last = std::max(old.last.major, game.formats.last.major);
    const json::Node& section = *meta.section();
    if (!memberOf(section, "min_format") || !meta.faults.empty() || first < old.first.major)
        setInSection(files, "min_format", std::to_string(first), limits);
    setInSection(files, "max_format", std::to_string(last), limits);
    const bool isOld = first < formatWithMinAndMax;
    setInSection(files, "supported_formats", isOld ? fmt::format("[{}, {}]", first, last) : "", limits);
    const json::Node* single = section.find("pack_format", json::Type::Number);
    if (single ? wholeNumberOf(*single) < first || wholeNumberOf(*single) > last : isOld)
        setInSection(files, "pack_format", std::to_string(std::clamp(formatWithBlocks, first, last)), limits);
}

void addOverlay(Archive& files, std::string_view folder, const Game& game, const Limits& limits) {
    const Archive before = files;
    const PackMeta meta(before, limits);
    const int first = game.hasSince(formatWithScreenTriangle) ? formatWithScreenTriangle : game.formats.first.major;
    const int last = meta.formats.value_or(game.formats).last.major;
    const bool needsOldKey =
        anyOf(meta.overlays, [](const Overlay& one) { return one.formats.first.major < formatWithMinAndMax; });
    const std::string entry =
        fmt::format(R"({{"directory": {}, "min_format": {}, "max_format": {}{}}})", jsonString(folder), first, last,
                    needsOldKey ? fmt::format(R"(, "formats": [{}, {}])", first, last) : "");
    const json::Node& root = *meta.document.object();
    const std::string whole = fmt::format("{{\n  \"entries\": [\n    {}\n  ]\n}}", entry);
    if (const json::Node* overlays = memberOf(root, "overlays"))
        editMeta(files, {addElements(*overlays->find("entries"), {entry})});
    else if (const json::Node* null = root.find("overlays"))
        editMeta(files, {{null->place(), whole}});
    else
        editMeta(files, {addElements(root, {"\"overlays\": " + whole})});
}

} // namespace vpfx::minecraft
