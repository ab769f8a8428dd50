#include "core/report/schema.hpp"

#include "core/json/schema_parts.hpp"
#include "core/json/writer.hpp"
#include "core/pack/format.hpp"
#include "core/text/strings.hpp"

#include <set>

namespace vpfx {

namespace {

using json::publish;
using json::typed;
using json::Value;

template <class Range>
Value listOf(const Range& items) {
    Value list = Value::array();
    for (const auto& item : items)
        list.push(item);
    return list;
}

Value nullable(std::string_view type, std::string_view description) {
    return {{"type", Value::array({type, "null"})}, {"description", description}};
}

Value severitySchema(std::string_view description) {
    return {{"enum", Value::array({"error", "warning", "note"})}, {"description", description}};
}

/// An object that always has these members, may have the optional ones, and may gain more in a later release.
Value record(std::initializer_list<std::pair<std::string_view, Value>> members, bool placed = false,
             std::size_t optional = 0) {
    std::vector<std::string_view> required;
    for (const auto& member : members)
        required.push_back(member.first);
    required.resize(required.size() - optional);
    Value properties(members);
    if (placed) {
        properties.set("file", nullable("string", "The path inside the pack."))
            .set("line", nullable("integer", "From 1."))
            .set("column", nullable("integer", "From 1, in code points."))
            .set("end_line", nullable("integer", "The last line."))
            .set("end_column", nullable("integer", "One past the last character."));
        required.insert(required.end(), {"file", "line", "column", "end_line", "end_column"});
    }
    return {{"type", "object"}, {"properties", properties}, {"required", listOf(required)}};
}

Value arrayOf(const Value& items, std::string_view description) {
    return typed("array", description).set("items", items);
}

Value orNull(const Value& schema) {
    return {{"anyOf", Value::array({schema, {{"type", "null"}}})}};
}

Value diagnosticSchema() {
    const Value edit = record({{"text", typed("string", "What replaces this place.")},
                               {"offset", typed("integer", "In bytes, from 0.")},
                               {"length", typed("integer", "In bytes.")}},
                              true);
    const Value fix = record({{"title", typed("string", "What the fix does.")},
                              {"safe", typed("boolean", "Whether --fix applies it without --unsafe-fixes.")},
                              {"edits", arrayOf(edit, "Changes to the text.")},
                              {"new_files", arrayOf(record({{"file", typed("string", "Inside the pack.")},
                                                            {"text", typed("string", "All of it.")}}),
                                                    "Files to make.")},
                              {"rename", orNull(record({{"from", typed("string", "A file or folder of the pack.")},
                                                        {"to", typed("string", "Its new name.")}}))}});
    const Value witness = record(
        {{"scene",
          typed("string", "A built-in scene, which also sets the size and the time; or what --scene was given.")},
         {"pass", typed("string", "Its id, label or number.")},
         {"pixel", arrayOf(typed("integer", "From 0."), "x and y in the pass's target, from the top left.")},
         {"operands",
          arrayOf({{"type", Value::array({"number", "string"})}}, "Of the operation. Infinity and NaN are strings.")},
         {"share", typed("number", "Of the screen, from 0 to 1, estimated from a sample; 0 for a lone pixel.")},
         {"trace", typed("string", "The command that shows it again.")},
         {"frame", typed("integer", "For a pack that reads earlier frames: which one, from 1.")},
         {"start", typed("string", "For such a pack: black or white, which its kept targets held before frame 1.")}},
        false, 2);
    return record(
        {{"code", typed("string", "The rule, such as G005.")},
         {"severity", severitySchema("After the config's overrides.")},
         {"message", typed("string", "What is wrong.")},
         {"pointer", nullable("string", "The JSON pointer, for a place in a JSON file.")},
         {"help", typed("string", "What to do.")},
         {"in_game", nullable("string", "What happens in the game.")},
         {"twin", nullable("string", "The mod's other code for the same fault.")},
         {"related", arrayOf(record({{"message", typed("string", "What this place has to do with it.")}}, true),
                             "Other places, the include chain first.")},
         {"fix", orNull(fix)},
         {"witness", witness},
         {"settings", typed("object", "The values of settings that show it, if the pack as it is written does not.")
                          .set("additionalProperties", {{"type", "string"}})},
         {"variant", typed("string", "The variant that has those values, if they are one.")},
         {"games",
          arrayOf({{"type", "string"}}, "The versions of Minecraft that show it, unless all that were judged do.")}},
        true, 4);
}

} // namespace

std::string configSchema(const Registry& registry) {
    std::set<std::string_view> prefixes;
    for (const Rule& rule : registry.rules())
        for (std::size_t length = 1; length <= rule.code.size(); ++length)
            prefixes.insert(rule.code.substr(0, length));
    const Value code{{"$ref", "#/definitions/code"}};
    Value limits = Value::object();
    for (const LimitSpec& spec : limitSpecs())
        limits.set(spec.key, typed("integer", spec.counts)
                                 .set("minimum", 1)
                                 .set("maximum", spec.highest)
                                 .set("default", Limits{}.*spec.member));
    const Value scales{{"description", "Other scales for the graph's targets, by id."},
                       {"additionalProperties", {{"type", "number"}, {"exclusiveMinimum", 0}, {"maximum", 1}}}};
    const Value properties{
        {"select", arrayOf(code, "Report only these codes or prefixes.")},
        {"ignore", arrayOf(code, "Never report these codes or prefixes.")},
        {"fail-on", severitySchema("The least severity that gives exit status 1.")},
        {"exclude",
         arrayOf({{"type", "string"}}, "Patterns for packs to skip, and for files in which nothing is reported.")},
        {"leave-out", arrayOf({{"type", "string"}}, "Patterns for files of a folder that are no part of its pack.")},
        {"game",
         {{"enum", listOf(gameVersions())},
          {"description", "The one version of Minecraft to judge resource packs for."}}},
        {"deep",
         typed("boolean", "Whether to run the passes, as --deep does. Linting and `pack` do, unless this is false.")},
        {"severity", typed("object", "Another severity for a code or prefix.")
                         .set("propertyNames", code)
                         .set("additionalProperties", severitySchema("The new severity."))},
        {"per-file-ignores", typed("object", "Codes to ignore in the files that match a pattern.")
                                 .set("additionalProperties", arrayOf(code, "Codes or prefixes."))},
        {"variants",
         typed("object", "Editions of the pack to ship, by name.")
             .set("propertyNames", {{"pattern", "^[a-z0-9_-]+$"}})
             .set("additionalProperties",
                  typed("object", "Values for the shaders' settings, by name.")
                      .set("properties", {{"scales", scales}})
                      .set("additionalProperties", {{"type", Value::array({"number", "boolean", "string"})}}))},
        {"limits",
         typed("object", "What one pack may cost.").set("properties", limits).set("additionalProperties", false)}};
    return publish({{"type", "object"},
                    {"properties", properties},
                    {"additionalProperties", false},
                    {"definitions", {{"code", {{"enum", listOf(prefixes)}}}}}},
                   "vpfx-lint.toml");
}

std::string reportSchema() {
    const Value costlyLine = record({{"file", typed("string", "The path inside the pack.")},
                                     {"line", typed("integer", "From 1.")},
                                     {"share", typed("number", "Of the pass's work, from 0 to 1.")}});
    const Value time = record({{"gpu", typed("string", "Its name.")},
                               {"width", typed("integer", "Of the screen.")},
                               {"height", typed("integer", "Of the screen.")},
                               {"low_ms", typed("number", "At the GPU's peak rates.")},
                               {"high_ms", typed("number", "At half of those, and with no help from the driver.")}});
    const Value estimate = record({{"all_passes", typed("boolean", "False if some could not be counted.")},
                                   {"times", arrayOf(time, "Of a frame, for each GPU and screen.")}});
    const Value pass =
        record({{"name", typed("string", "Its id, label or number.")},
                {"output", typed("string", "The target that it writes.")},
                {"width", typed("integer", "In pixels.")},
                {"height", typed("integer", "In pixels.")},
                {"gpu_ms", nullable("number", "From the device's timestamps.")},
                {"reads", nullable("number", "Of textures, for each pixel of the screen.")},
                {"steps", nullable("number", "Instructions, for each pixel of the screen.")},
                {"costliest_lines", arrayOf(costlyLine, "Empty unless the pass is heavy.")},
                {"share", nullable("number", "Of the estimated time of all passes, from 0 to 1.")},
                {"switched_off", typed("boolean", "Whether the settings leave it out of what is shipped.")}},
               false, 3);
    const Value render = record({{"device", typed("string", "A Vulkan device's name, or builtin.")},
                                 {"width", typed("integer", "Of the screen.")},
                                 {"height", typed("integer", "Of the screen.")},
                                 {"target_bytes", typed("integer", "The memory of the pack's own targets.")},
                                 {"passes", arrayOf(pass, "Empty if the frame failed.")},
                                 {"estimate", orNull(estimate)},
                                 {"remark", nullable("string", "How it was drawn, if otherwise than most packs are.")}},
                                false, 2);
    const Value timing =
        record({{"file", typed("string", "The shader.")},
                {"state", typed("string", "compiled, failed, skipped, out of time, out of memory or crashed.")},
                {"prepare_ms", typed("number", "Expanding its text.")},
                {"compile_ms", typed("number", "0 on a cache hit.")},
                {"cache", typed("string", "hit, miss or none.")}});
    const Value loader = record(
        {{"accepts",
          nullable("boolean",
                   "Whether the mod's own validator accepts the pack; null past a limit, and for a resource pack.")},
         {"code", nullable("string", "The one code that it would log.")}});
    const Value pack = record(
        {{"path", typed("string", "The zip or folder.")},
         {"loader", loader},
         {"diagnostics", arrayOf(diagnosticSchema(), "In reading order.")},
         {"render", render},
         {"timings", arrayOf(timing, "With --timings.")},
         {"kind", {{"enum", Value::array({"vpfx", "minecraft"})}, {"description", "Its format."}}},
         {"games", arrayOf({{"type", "string"}}, "The versions of Minecraft that a resource pack was judged for.")}},
        false, 4);
    return publish(record({{"schema_version", {{"const", 1}}}, {"packs", arrayOf(pack, "One for each pack.")}}),
                   "vpfx-lint report");
}

} // namespace vpfx
