#include "core/json/writer.hpp"
#include "core/report/places.hpp"
#include "core/report/report.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

using json::Value;

Value artifact(std::string_view path) {
    std::string uri = path.starts_with('/') ? "file://" : "";
    for (const char c : path)
        uri += isWordChar(c) || contains("/.-~", {&c, 1}) ? std::string(1, c)
                                                          : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    return {{"uri", uri}};
}

Value sarifRegion(const std::optional<Region>& place) {
    const Region region = place.value_or(Region{{1, 1}, {1, 1}}); // GitHub shows no result without one
    return {{"startLine", region.begin.line},
            {"startColumn", region.begin.column},
            {"endLine", region.end.line},
            {"endColumn", region.end.column}};
}

Value sarifLocation(const RepositoryPlace& place) {
    return {{"physicalLocation", {{"artifactLocation", artifact(place.path)}, {"region", sarifRegion(place.region)}}}};
}

Value sarifText(std::string_view text) {
    return {{"text", text}};
}

/// A single brace would start a placeholder.
std::string withBracesDoubled(std::string_view text) {
    return replaceAll(replaceAll(text, "{", "{{"), "}", "}}");
}

/// A square bracket would start a link.
Value sarifMessage(std::string_view text) {
    return sarifText(replaceAll(replaceAll(withBracesDoubled(text), "[", "\\["), "]", "\\]"));
}

Value sarifRule(const Rule& rule) {
    return {{"id", rule.code},
            {"name", rule.name},
            {"shortDescription", sarifText(withBracesDoubled(rule.summary))},
            {"fullDescription", sarifText(withBracesDoubled(rule.explanation))},
            {"help", sarifText(withBracesDoubled(fmt::format("{} In the game: {}.", rule.explanation, rule.inGame)))},
            {"defaultConfiguration", {{"level", nameOf(rule.severity)}}}};
}

Value sarifFix(const PackReport& pack, const LocatedFix& fix) {
    std::map<std::string, std::vector<Value>> byFile;
    for (const LocatedEdit& edit : fix.edits) {
        // A BOM takes no column, so only bytes can name it.
        const Region& region = *edit.where.region;
        const bool invisible = edit.where.span.size() > 0 && region.begin.line == region.end.line &&
                               region.begin.column == region.end.column;
        const Value deleted = invisible
                                  ? Value{{"byteOffset", edit.where.span.begin}, {"byteLength", edit.where.span.size()}}
                                  : sarifRegion(region);
        byFile[repositoryPlace(pack, edit.where).path].push_back(
            {{"deletedRegion", deleted}, {"insertedContent", sarifText(edit.text)}});
    }
    Value changes = Value::array();
    for (const auto& [path, replacements] : byFile)
        changes.push({{"artifactLocation", artifact(path)}, {"replacements", Value::array(replacements)}});
    return {{"description", sarifMessage(fix.title)}, {"artifactChanges", changes}};
}

Value sarifResult(const PackReport& pack, const Diagnostic& found, const Registry& registry) {
    const RepositoryPlace place = repositoryPlace(pack, found.where);

    Value result{{"ruleId", found.code},
                 {"ruleIndex", registry.find(found.code) - registry.rules().data()},
                 {"level", nameOf(found.severity)},
                 {"message", sarifMessage(place.member + oneLine(found))},
                 {"locations", Value::array({sarifLocation(place)})}};
    std::vector<Value> related;
    for (const LocatedRelated& other : found.related) {
        const RepositoryPlace otherPlace = repositoryPlace(pack, other.where);
        related.push_back(sarifLocation(otherPlace)
                              .set("id", related.size())
                              .set("message", sarifMessage(otherPlace.member + other.message)));
    }
    if (!related.empty())
        result.set("relatedLocations", Value::array(related));
    if (found.fix && found.fix->safe && !found.fix->rename && !found.fix->edits.empty() && !pack.isZip)
        result.set("fixes", Value::array({sarifFix(pack, *found.fix)}));
    return result;
}

} // namespace

std::string sarifReport(std::span<const PackReport> packs, const Registry& registry) {
    Value rules = Value::array();
    for (const Rule& rule : registry.rules())
        rules.push(sarifRule(rule));
    Value results = Value::array();
    for (const PackReport& pack : packs)
        for (const Diagnostic& found : pack.diagnostics)
            results.push(sarifResult(pack, found, registry));
    const Value run{{"tool", {{"driver", {{"name", "vpfx-lint"}, {"version", VPFX_VERSION}, {"rules", rules}}}}},
                    {"columnKind", "unicodeCodePoints"},
                    {"results", results}};
    return Value{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                 {"version", "2.1.0"},
                 {"runs", Value::array({run})}}
        .dump();
}

} // namespace vpfx
