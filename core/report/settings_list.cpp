#include "core/report/settings_list.hpp"

#include "core/json/writer.hpp"
#include "core/report/places.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx {

namespace {

std::string labelOf(const ShaderSetting& setting) {
    const SettingMark* labelled = findIf(setting.marks, [](const SettingMark& mark) { return !mark.label.empty(); });
    return labelled ? labelled->label : "";
}

std::string_view typeOf(const SettingMark& mark) {
    switch (mark.kind) {
    case ValueKind::Whole: return "int";
    case ValueKind::Unsigned: return "uint";
    case ValueKind::Float: return "float";
    case ValueKind::Truth:
    case ValueKind::Switch: break;
    }
    return "switch";
}

json::Value withValueAndPlace(json::Value object, const SettingMark& mark, const Tuning& tuning) {
    const Position position = mark.name.file->position(mark.name.span.value_or(Span{}).begin);
    return object.set("value", tuning.valueAt(mark))
        .set("file", mark.name.file->name())
        .set("line", position.line)
        .set("column", position.column);
}

std::string inColumns(const std::vector<std::vector<std::string>>& rows) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const std::vector<std::string>& row : rows)
        for (std::size_t at = 0; at < row.size(); ++at)
            widths[at] = std::max(widths[at], displayWidth(row[at]));
    std::string text;
    for (const std::vector<std::string>& row : rows) {
        std::string line;
        for (std::size_t at = 0; at < row.size(); ++at)
            line.append(row[at]).append(widths[at] - displayWidth(row[at]) + 2, ' ');
        text.append(trim(line)).append("\n");
    }
    return text;
}

} // namespace

const SettingMark& leadingMark(const ShaderSetting& setting, const Facts& facts) {
    const std::vector<const SettingMark*> inUse = setting.marksInUse(facts.shaders);
    return inUse.empty() ? setting.marks.front() : *inUse.front();
}

json::Value settingValue(const ShaderSetting& setting, const Facts& facts) {
    const SettingMark& leading = leadingMark(setting, facts);
    const std::vector<std::string> values = setting.values();
    json::Value places = json::Value::array();
    for (const SettingMark& mark : setting.marks)
        places.push(withValueAndPlace(json::Value::object(), mark, facts.tuning));
    return withValueAndPlace({{"name", setting.name}, {"type", typeOf(leading)}}, leading, facts.tuning)
        .set("values", json::Value::array({values.begin(), values.end()}))
        .set("label", labelOf(setting))
        .set("places", places);
}

std::string settingsAsText(const Facts& facts, const std::vector<Variant>& variants) {
    std::vector<std::vector<std::string>> variantRows{{"variant", "values"}};
    for (const Variant& variant : variants)
        variantRows.push_back({variant.name, printable(spelledOut(variant))});
    const std::string variantTable = variants.empty() ? "" : '\n' + inColumns(variantRows);
    if (facts.tuning.settings.empty() && facts.tuning.graphValues.empty())
        return "This pack has no settings. To make a constant one, list its values in a comment after it:\n"
               "  #define QUALITY 1 // [0 1 2] How many steps\n"
               "  const float STRENGTH = 0.5; // [0.25 0.5 1.0]\n"
               "  #define BLOOM // [on off]\n" +
               variantTable;
    std::vector<std::vector<std::string>> rows{{"setting", "value", "values", "place", "label"}};
    for (const ShaderSetting& setting : facts.tuning.settings) {
        const SettingMark& mark = leadingMark(setting, facts);
        const std::string others =
            setting.marks.size() > 1 ? fmt::format(" and {} more", setting.marks.size() - 1) : "";
        rows.push_back({shorten(setting.name, 60), shorten(facts.tuning.valueAt(mark), 20),
                        shorten(join(setting.values(), " "), 48), placeText("", locate(mark.name)) + others,
                        printable(shorten(labelOf(setting), 100))});
    }
    for (const ShaderSetting& setting : facts.tuning.graphValues) {
        const SettingMark& mark = setting.marks.front();
        rows.push_back({shorten(setting.name, 60), shorten(facts.tuning.valueAt(mark), 20),
                        fmt::format("any {}", typeOf(mark)), placeText("", locate(mark.name)),
                        printable(shorten(mark.label, 100))});
    }
    return inColumns(rows) + variantTable;
}

std::string settingsAsJson(const Facts& facts, const std::vector<Variant>& variants) {
    json::Value settings = json::Value::array();
    for (const ShaderSetting& setting : facts.tuning.settings)
        settings.push(settingValue(setting, facts));
    json::Value listed = json::Value::array();
    for (const Variant& variant : variants) {
        json::Value values = json::Value::object();
        for (const Choice& choice : variant.choices)
            values.set(choice.name, choice.value);
        json::Value scales = json::Value::object();
        for (const TargetScale& one : variant.scales)
            scales.set(one.target, one.scale);
        listed.push({{"name", variant.name}, {"settings", values}, {"scales", scales}});
    }
    json::Value all{{"settings", settings}, {"variants", listed}};
    json::Value values = json::Value::array();
    for (const ShaderSetting& setting : facts.tuning.graphValues)
        values.push(settingValue(setting, facts));
    return (facts.tuning.graphValues.empty() ? all : all.set("values", values)).dump();
}

} // namespace vpfx
