#include "core/engine/config.hpp"

#include "core/json/toml.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <cmath>

namespace vpfx {

namespace {

using json::expect;
using json::Node;
using json::Type;

std::string readCode(const Node& node, std::string_view text, const Registry& registry) {
    if (const std::string problem = registry.problemWith(text); !problem.empty())
        refuse(node, problem);
    return upper(text);
}

Settings::Codes readCodes(const Node& list, const Registry& registry) {
    Settings::Codes codes;
    for (const Node& item : expect(list, Type::Array).children)
        codes.push_back(readCode(item, expect(item, Type::String).text, registry));
    return codes;
}

Severity readSeverity(const Node& node) {
    const auto severity = severityNamed(expect(node, Type::String).text);
    if (!severity)
        refuse(node, fmt::format(R"({} is not a severity; write "error", "warning" or "note")", quote(node.text)));
    return *severity;
}

std::string readPattern(std::string_view written) {
    const std::string pattern = replaceAll(written, "\\", "/");
    return pattern.starts_with("./") ? pattern.substr(2) : pattern;
}

void readLimit(const Node& node, Limits& limits) {
    std::vector<std::string_view> keys;
    for (const LimitSpec& spec : limitSpecs()) {
        keys.push_back(spec.key);
        if (spec.key != node.key)
            continue;
        const double value = expect(node, Type::Number).number;
        if (value < 1 || value > static_cast<double>(spec.highest) || value != std::floor(value))
            refuse(node, fmt::format("{} must be a whole number from 1 to {}", quote(node.key), spec.highest));
        limits.*spec.member = static_cast<std::size_t>(value);
        return;
    }
    refuseKey(node, keys);
}

} // namespace

Settings parseConfig(const Source& file, const Registry& registry, Settings settings) {
    const Node root = json::parseToml(file);
    for (const Node& node : root.children) {
        if (node.key == "select") {
            settings.select = readCodes(node, registry);
        } else if (node.key == "ignore") {
            settings.ignore = readCodes(node, registry);
        } else if (node.key == "fail-on") {
            settings.failOn = readSeverity(node);
        } else if (node.key == "deep") {
            settings.deep = expect(node, Type::Boolean).boolean;
        } else if (node.key == "exclude" || node.key == "leave-out") {
            for (const Node& item : expect(node, Type::Array).children)
                (node.key == "exclude" ? settings.exclude : settings.leaveOut)
                    .push_back(readPattern(expect(item, Type::String).text));
        } else if (node.key == "severity") {
            for (const Node& item : expect(node, Type::Object).children)
                settings.severities[readCode(item, item.key, registry)] = readSeverity(item);
        } else if (node.key == "per-file-ignores") {
            for (const Node& item : expect(node, Type::Object).children)
                settings.perFileIgnores[readPattern(item.key)] = readCodes(item, registry);
        } else if (node.key == "limits") {
            for (const Node& item : expect(node, Type::Object).children)
                readLimit(item, settings.limits);
        } else {
            refuseKey(node, {"select", "ignore", "fail-on", "deep", "exclude", "leave-out", "severity",
                             "per-file-ignores", "limits"});
        }
    }
    return settings;
}

} // namespace vpfx
