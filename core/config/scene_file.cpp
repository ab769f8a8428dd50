#include "core/config/scene_file.hpp"

#include "core/json/toml.hpp"
#include "core/scene/scene_values.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

using json::Node;
using json::Type;

Values readValues(const Node& node, std::size_t count) {
    constexpr double largest = 1e8;
    Values values;
    for (const Node& item : node.is(Type::Array) ? std::span(node.children) : std::span(&node, 1)) {
        if (!item.is(Type::Boolean) && !(item.is(Type::Number) && std::abs(item.number) <= largest))
            refuse(node, fmt::format("{} must be made of numbers, of at most {:.0f}", quote(node.key), largest));
        values.push_back(item.is(Type::Boolean) ? static_cast<double>(item.boolean) : item.number);
    }
    const bool colourWithoutAlpha = count == 4 && values.size() == 3;
    if (colourWithoutAlpha)
        values.push_back(1);
    if (values.size() != count)
        refuse(node, fmt::format("{} takes {}, not {}", quote(node.key), counted(count, "number"), values.size()));
    return values;
}

void readTable(const Node& table, Layer& layer) {
    static const SceneValues usual = sceneValuesFor(Overlay(), {{1, 1}});
    const std::string prefix = table.key == "uniforms" ? "" : table.key + '.';
    std::vector<std::string_view> known;
    for (const auto& [name, value] : usual.fields)
        if (prefix.empty() ? !contains(name, ".") : name.starts_with(prefix))
            known.push_back(std::string_view(name).substr(prefix.size()));
    for (const Node& node : expect(table, Type::Object).children) {
        const std::string key = defaultProfile().fieldOf(node.key);
        if (!has(known, key))
            refuseKey(node, known);
        const std::string field = key == "CameraPos" ? "camera.position" : prefix + key;
        layer.values[field] = readValues(node, usual.fields.at(field).size());
    }
}

} // namespace

Layer parseLayer(const Source& file) {
    Layer layer;
    const Node root = json::parseToml(file);
    for (const Node& node : root.children) {
        if (node.key == "priority")
            layer.priority = readValues(node, 1).front();
        else if (node.key == "uniforms" || node.key == "camera" || node.key == "motion" || node.key == "world" ||
                 node.key == "screen")
            readTable(node, layer);
        else if (!node.is(Type::Object) && anyOf(node.key, isUpper))
            refuse(node, fmt::format("put {} under a `[uniforms]` line", quote(node.key)));
        else
            refuseKey(node, {"priority", "uniforms", "camera", "motion", "world", "screen"});
    }
    return layer;
}

} // namespace vpfx
