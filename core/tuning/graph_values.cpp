#include "core/tuning/graph_values.hpp"

#include "core/profile/names.hpp"
#include "core/text/strings.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <set>
#include <tuple>

namespace vpfx {

namespace {

/// The same value of the same member, in one pass or in several.
struct SharedValue {
    std::string name;
    const Pass* firstPass;
    const ValueBlock* block;
    std::vector<const ValueBlock::Value*> places;
};

/// The least of 1, 2 and 5 times a power of ten that is not below the number.
double roundedUp(double number) {
    const double power = std::pow(10, std::floor(std::log10(number)));
    for (const double digit : {1, 2, 5})
        if (digit * power >= number)
            return digit * power;
    return 10 * power;
}

std::vector<std::string> sliderEndsFor(double number, bool isWhole) {
    const double size = std::min(std::abs(number), 1e8);
    const bool isFine = !isWhole && size > 1e-6 && size < 0.1;
    const double end = isFine ? roundedUp(4 * size) : roundedUp(std::max(2 * size, isWhole ? 10.0 : 1.0));
    const auto text = [&](double value) {
        const std::string digits = fmt::format("{:.9g}", value);
        return isWhole || digits.find_first_of(".e") != npos ? digits : digits + ".0";
    };
    return {text(number < 0 ? -end : 0), text(end)};
}

std::string componentName(const ValueBlock::Value& value, std::size_t at) {
    if (value.isMatrix())
        return fmt::format(".row{}.{}", at / 4 + 1, "xyzw"[at % 4]);
    return value.numbers.size() == 1 ? "" : fmt::format(".{}", "xyzw"[at]);
}

SettingMark markOf(const ValueBlock::Value& value, std::size_t at, const std::string& name, std::string label) {
    const Place& place = value.numberPlaces[at];
    const ValueKind kind = value.isWhole ? ValueKind::Whole : ValueKind::Float;
    return {.name = place,
            .kind = kind,
            .valueSpan = place.span.value_or(Span{}),
            .value = valueAs(kind, place.text()).value_or(fmt::format("{}", value.numbers[at])),
            .values = sliderEndsFor(value.numbers[at], value.isWhole),
            .label = std::move(label),
            .valueName = name};
}

std::vector<SharedValue> sharedValuesOf(const Graph& graph, const Shaders& shaders) {
    std::vector<SharedValue> shared;
    std::map<std::tuple<std::string_view, std::string, std::vector<double>>, std::size_t> known;
    for (const Pass& pass : graph.passes) {
        for (const ValueBlock& block : pass.valueBlocks()) {
            for (std::size_t at = 0; block.isSound && !pass.isPlainCopy && at < block.values.size(); ++at) {
                const ValueBlock::Value& value = block.values[at];
                const glsl::Symbol* member = memberFilledBy(shaders, pass, block, at).symbol;
                std::string name = member ? std::string(member->name) : value.name.text;
                if (!isIdentifier(name))
                    name = fmt::format("value{}", at + 1);
                if (value.numberPlaces.size() != value.numbers.size())
                    continue;
                const auto [found, isNew] = known.try_emplace({block.name.text, name, value.numbers}, shared.size());
                if (isNew)
                    shared.push_back({name, &pass, &block, {}});
                shared[found->second].places.push_back(&value);
            }
        }
    }
    return shared;
}

} // namespace

FilledMember memberFilledBy(const Shaders& shaders, const Pass& pass, const ValueBlock& block, std::size_t value) {
    for (const Stage stage : {Stage::Fragment, Stage::Vertex}) {
        const Shader* shader = shaders.of(pass.shader(stage));
        const glsl::Symbol* declared = shader && shader->unit ? shader->unit->global(block.name.text) : nullptr;
        if (!declared || declared->kind != glsl::Symbol::Block)
            continue;
        if (declared->members.size() == block.values.size())
            return {shader, declared->members[value], &block.values[value]};
        for (const glsl::Symbol* member : declared->members)
            if (member->name == block.values[value].name.text)
                return {shader, member, &block.values[value]};
    }
    return {};
}

std::vector<ShaderSetting> graphValuesOf(const Graph& graph, const Shaders& shaders, const Tuning& marked) {
    const std::vector<SharedValue> shared = sharedValuesOf(graph, shaders);
    std::map<std::string_view, std::size_t> meanings;
    for (const SharedValue& one : shared)
        ++meanings[one.name];
    std::vector<ShaderSetting> settings;
    std::set<std::string> taken;
    for (const SharedValue& one : shared) {
        const bool isUnique = meanings[one.name] == 1 && !marked.find(one.name);
        const std::string name =
            freeName(isUnique ? one.name : fmt::format("pass{}.{}", one.firstPass->index + 1, one.name),
                     [&](const std::string& wanted) { return taken.contains(wanted); });
        taken.insert(name);
        const std::string label =
            fmt::format("{}, in pass {}{}", one.block->name.text, one.firstPass->name(),
                        one.places.size() > 1 ? fmt::format(" and {} more", one.places.size() - 1) : "");
        for (std::size_t at = 0; at < one.places.front()->numbers.size(); ++at) {
            ShaderSetting& setting =
                settings.emplace_back(ShaderSetting{name + componentName(*one.places.front(), at), {}});
            for (const ValueBlock::Value* value : one.places)
                setting.marks.push_back(markOf(*value, at, setting.name, label));
        }
    }
    return settings;
}

bool setChosenValues(Graph& graph, const Tuning& tuning) {
    std::map<std::size_t, double> chosen; // by where the number begins
    for (const ShaderSetting& setting : tuning.graphValues)
        for (const SettingMark& mark : setting.marks)
            if (const std::string value = tuning.valueAt(mark); value != mark.value)
                chosen[mark.valueSpan.begin] = numberOf(value);
    for (Pass& pass : graph.passes)
        for (ValueBlock& block : pass.blocks ? std::span(*pass.blocks) : std::span<ValueBlock>())
            for (ValueBlock::Value& value : block.values)
                for (std::size_t at = 0; at < value.numberPlaces.size(); ++at)
                    if (const auto found = chosen.find(value.numberPlaces[at].span.value_or(Span{}).begin);
                        found != chosen.end())
                        value.numbers[at] = found->second;
    return !chosen.empty();
}

} // namespace vpfx
