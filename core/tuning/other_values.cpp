#include "core/tuning/other_values.hpp"

#include "core/glsl/dataflow.hpp"
#include "core/shader/change_impact.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

using glsl::Node;

/// By itself, or through other macros.
bool isTestedByIf(const glsl::Unit& unit, std::string_view name) {
    std::multimap<std::string_view, const glsl::Directive*> naming;
    for (const glsl::Directive& directive : unit.directives)
        for (const glsl::Token& word : directive.arguments)
            naming.emplace(word.text, &directive);
    std::set<std::string_view> seen{name};
    for (std::vector<std::string_view> pending{name}; !pending.empty();) {
        const auto [first, last] = naming.equal_range(pending.back());
        pending.pop_back();
        for (auto entry = first; entry != last; ++entry) {
            const glsl::Directive& directive = *entry->second;
            if (directive.name == "if" || directive.name == "elif")
                return true;
            if (directive.name == "define" && seen.insert(directive.arguments[0].text).second)
                pending.push_back(directive.arguments[0].text);
        }
    }
    return false;
}

bool isDecisive(const Node* node) {
    if (!node->parent) // only an array's size stands outside the tree
        return true;
    const Node& user = *node->parent;
    const bool isFirst = &user[0] == node;
    const auto isBreak = [](const Node& part) { return part.is(Node::Jump, "break"); };
    switch (user.kind) {
    case Node::Loop: return &user[3] != node;
    case Node::Switch: return isFirst;
    case Node::If: return isFirst && (node->value || anyNode(user, isBreak));
    case Node::Choice: return isFirst && node->value;
    case Node::Index: return !isFirst && node->value;
    default: return false;
    }
}

/// The ends come first.
std::vector<std::string> valuesToTry(const ShaderSetting& setting, const Tuning& tuning, const Shaders& shaders) {
    if (!anyOf(shaders.used, [&](const Shader& shader) { return mayUseAny(shader, {&setting.name, 1}); }))
        return {};
    const std::vector<const SettingMark*> marks = setting.marksInUse(shaders);
    std::map<double, std::string> byNumber;
    for (const SettingMark* mark : marks)
        for (const std::string& value : mark->values)
            if (!setting.markAgainst(value))
                byNumber.try_emplace(numberOf(value), value);
    if (byNumber.empty())
        return {};
    std::vector<std::string> values;
    values.reserve(byNumber.size());
    for (const auto& [number, value] : byNumber)
        values.push_back(value);
    std::rotate(values.begin() + 1, values.end() - (values.size() > 1 ? 1 : 0), values.end());
    const auto isShaped = [&](const Shader& shader) { return shapesCode(*shader.unit, setting.name); };
    if (values.size() > 2 && !anyOf(shaders.used, isShaped))
        values.resize(2);
    std::erase_if(values, [&](const std::string& value) {
        return allOf(marks,
                     [&](const SettingMark* mark) { return numberOf(tuning.valueAt(*mark)) == numberOf(value); });
    });
    return values;
}

} // namespace

bool shapesCode(const glsl::Unit& unit, std::string_view name) {
    if (timesSpelled(unit.text, name) < 2)
        return false;
    std::vector<const Node*> uses;
    for (const Node& node : unit.nodes)
        if (const glsl::Macro* macro = unit.tokens[node.token].macro;
            node.is(Node::Name, name) || (node.kind == Node::Literal && macro && macro->name.is(name)))
            uses.push_back(&node);
    return anyOf(glsl::expressionsMadeOf(std::move(uses)), isDecisive) || isTestedByIf(unit, name);
}

Choices otherValuesToTry(const Tuning& tuning, const Shaders& shaders) {
    std::multimap<std::size_t, Choice> byTurn;
    for (const ShaderSetting& setting : tuning.settings) {
        std::size_t turn = 0;
        for (std::string& value : valuesToTry(setting, tuning, shaders))
            byTurn.emplace(turn++, Choice{setting.name, std::move(value)});
    }
    Choices choices;
    for (auto& [turn, choice] : byTurn)
        choices.push_back(std::move(choice));
    return choices;
}

} // namespace vpfx
