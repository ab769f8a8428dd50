#include "core/config/config_file.hpp"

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

Config::Codes readCodes(const Node& list, const Registry& registry) {
    Config::Codes codes;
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

/// TOML takes 26.3 for a number, and 1.21.6 only in quotes.
std::string readGame(const Node& node) {
    std::string name = node.is(Type::Number) ? fmt::format("{}", node.number) : expect(node, Type::String).text;
    if (!has(gameVersions(), name))
        refuse(node, fmt::format("{} is not a game that vpfx-lint knows; write one of {}, in quotes", quote(name),
                                 join(gameVersions(), ", ")));
    return name;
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
        limits.*spec.member = std::min(static_cast<std::size_t>(value), spec.highestHere());
        return;
    }
    refuseKey(node, keys);
}

std::string sourceOf(const Node& node) {
    return fmt::format("{}:{}", node.file->name(), node.file->lineNumber(node.span.begin));
}

Choice readChoice(const Node& node) {
    Choice choice{node.key, node.text, sourceOf(node), node.file->lineNumber(node.span.begin)};
    if (node.is(Type::Boolean))
        choice.value = node.boolean ? switchedOn : switchedOff;
    else if (node.is(Type::Number))
        choice.value = fmt::format("{}", node.number);
    else if (!node.is(Type::String))
        refuse(node, fmt::format("{} must be one number, or true or false", quote(node.key)));
    return choice;
}

TargetScale readScale(const Node& node) {
    if (!node.is(Type::Number) || !(node.number > 0 && node.number <= 1))
        refuse(node,
               fmt::format("the scale of {} must be a number above 0 and at most 1, such as 0.5", quote(node.key)));
    return {node.key, node.number, sourceOf(node), node.file->lineNumber(node.span.begin)};
}

Variant readVariant(const Node& node) {
    if (!node.is(Type::Object))
        refuse(node,
               fmt::format("{} is in no variant; put it under a heading such as `[variants.low]`", quote(node.key)));
    if (node.key.empty() || !allOf(node.key, [](char c) { return isLower(c) || isDigit(c) || c == '_' || c == '-'; }))
        refuse(node, fmt::format("{} cannot name a variant, because that becomes part of the pack's id; use only "
                                 "lower-case letters, digits, `_` and `-`",
                                 quote(node.key)));
    if (node.key == allVariants)
        refuse(node, "`--variant all` means each variant, so none can be called `all`; choose another name");
    Variant variant{node.key, {}, sourceOf(node)};
    for (const Node& item : node.children) {
        if (item.key == "scales" && item.is(Type::Object))
            std::ranges::transform(item.children, std::back_inserter(variant.scales), readScale);
        else
            variant.choices.push_back(readChoice(item));
    }
    return variant;
}

std::vector<Variant> readVariants(const Node& table) {
    constexpr std::size_t mostVariants = 32;
    if (expect(table, Type::Object).children.size() > mostVariants)
        refuse(table, fmt::format("there are more than {} variants; remove some", mostVariants));
    std::vector<Variant> variants;
    std::ranges::transform(table.children, std::back_inserter(variants), readVariant);
    return variants;
}

} // namespace

Config parseConfig(const Source& file, const Registry& registry, Config config) {
    const Node root = json::parseToml(file);
    for (const Node& node : root.children) {
        if (node.key == "select") {
            config.select = readCodes(node, registry);
        } else if (node.key == "ignore") {
            config.ignore = readCodes(node, registry);
        } else if (node.key == "fail-on") {
            config.failOn = readSeverity(node);
        } else if (node.key == "deep") {
            config.chooseDeep(expect(node, Type::Boolean).boolean);
        } else if (node.key == "game") {
            config.wanted.game = readGame(node);
        } else if (node.key == "exclude" || node.key == "leave-out") {
            for (const Node& item : expect(node, Type::Array).children)
                (node.key == "exclude" ? config.exclude : config.leaveOut)
                    .push_back(readPattern(expect(item, Type::String).text));
        } else if (node.key == "severity") {
            for (const Node& item : expect(node, Type::Object).children)
                config.severities[readCode(item, item.key, registry)] = readSeverity(item);
        } else if (node.key == "per-file-ignores") {
            for (const Node& item : expect(node, Type::Object).children)
                config.perFileIgnores[readPattern(item.key)] = readCodes(item, registry);
        } else if (node.key == "variants") {
            config.variants = readVariants(node);
        } else if (node.key == "limits") {
            for (const Node& item : expect(node, Type::Object).children)
                readLimit(item, config.limits);
        } else {
            refuseKey(node, {"select", "ignore", "fail-on", "deep", "game", "exclude", "leave-out", "severity",
                             "per-file-ignores", "variants", "limits"});
        }
    }
    return config;
}

} // namespace vpfx
