#include "core/formats/minecraft/writer.hpp"

#include "core/formats/minecraft/block_values.hpp"
#include "core/image/png.hpp"
#include "core/json/writer.hpp"
#include "core/pack/game_renderer.hpp"

namespace vpfx::minecraft {

namespace {

json::Value writtenTarget(const Target& target) {
    json::Value written = json::Value::object();
    if (target.fixedSize.area() > 0)
        written.set("width", target.fixedSize.width).set("height", target.fixedSize.height);
    if (target.keepsPixels())
        written.set("persistent", true);
    if (target.namesClearColour)
        written.set("clear_color", static_cast<std::int32_t>(withRedAndBlueSwapped(target.clearColour.value_or(0))));
    return written;
}

json::Value writtenInput(const Input& input, const Graph& graph) {
    json::Value written{{"sampler_name", input.name.text}};
    if (const Texture* texture = graph.texture(input.texture.text)) {
        const Image header = pngHeader(texture->file->text());
        written.set("location", input.texture.text).set("width", header.width).set("height", header.height);
    } else {
        written.set("target", input.target.text);
    }
    if (input.asksForDepth)
        written.set("use_depth_buffer", true);
    if (input.filtering.linear)
        written.set("bilinear", true);
    return written;
}

json::Value writtenValue(const ValueBlock::Value& value) {
    std::vector<json::Value> numbers;
    numbers.reserve(value.numbers.size());
    for (const double number : value.numbers)
        numbers.push_back(value.isWhole ? json::Value(static_cast<std::int32_t>(number)) : json::Value(number));
    json::Value written = json::Value::object();
    if (!value.name.text.empty())
        written.set("name", value.name.text);
    written.set("type", typeNameOf(value));
    return written.set("value", numbers.size() == 1 ? numbers.front() : json::Value::array(numbers));
}

json::Value writtenPass(const Pass& pass, const Graph& graph) {
    json::Value inputs = json::Value::array();
    for (const Input& input : pass.inputs)
        inputs.push(writtenInput(input, graph));
    json::Value written{{"vertex_shader", pass.shader(Stage::Vertex).text},
                        {"fragment_shader", pass.shader(Stage::Fragment).text},
                        {"inputs", inputs},
                        {"output", pass.output.text}};
    json::Value uniforms = json::Value::object();
    for (const ValueBlock& block : pass.valueBlocks()) {
        json::Value values = json::Value::array();
        for (const ValueBlock::Value& value : block.values)
            values.push(writtenValue(value));
        uniforms.set(block.name.text, values);
    }
    if (!pass.valueBlocks().empty())
        written.set("uniforms", uniforms);
    return written;
}

} // namespace

std::string effectText(const Graph& graph) {
    json::Value targets = json::Value::object();
    for (const Target& target : graph.targets())
        targets.set(target.id.text, writtenTarget(target));
    json::Value passes = json::Value::array();
    for (const Pass& pass : graph.passes)
        passes.push(writtenPass(pass, graph));
    return json::Value{{"targets", targets}, {"passes", passes}}.dump();
}

std::string metaText(std::string_view description, const Game& game) {
    const int first = game.formats.first.major;
    const int last = game.formats.last.major;
    json::Value pack{{"description", description}};
    if (game.hasSince(formatWithMinAndMax))
        pack.set("min_format", first).set("max_format", last);
    else
        pack.set("pack_format", first).set("supported_formats", json::Value::array({first, last}));
    return json::Value{{"pack", pack}}.dump();
}

} // namespace vpfx::minecraft
