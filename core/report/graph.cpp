#include "core/report/graph.hpp"

#include "core/text/escape.hpp"
#include "core/text/strings.hpp"
#include <fmt/format.h>

namespace vpfx {

namespace {

/// What the three drawings share. Every label is printable.
struct Diagram {
    struct Box {
        std::string name;
        std::string detail;
    };
    struct Read {
        std::size_t box;
        std::string sampler;
    };
    struct Step {
        Box box;
        bool dead;
        std::vector<Read> reads;
        std::size_t output;
    };
    std::vector<Box> images;
    std::vector<Step> steps;
    std::size_t bytes = 0;
};

std::string label(std::string_view text) {
    return printable(shorten(text, 80));
}

std::string megabytesText(std::size_t bytes) {
    return fmt::format("{:.1f} MB", static_cast<double>(bytes) / megabyte);
}

std::string describeTarget(const Pack& pack, const std::string& id, Size screen) {
    if (const BuiltinImage* builtin = pack.customTarget(id) ? nullptr : pack.profile.builtinTarget(id))
        return builtin->kind == ImageKind::Screen ? fmt::format("the screen, {}x{}", screen.width, screen.height)
                                                  : "built in";
    const Target* target = pack.graph.target(id);
    if (!target)
        return "not declared";
    const Size size = target->sizeOn(screen);
    return fmt::format("{}x{}, {}", size.width, size.height, megabytesText(target->bytesOn(screen)));
}

/// One target can be written in several ways.
std::string nameOfTarget(const Reference& target) {
    if (!target)
        return "?";
    return target.known ? target.meant : target.text;
}

std::string nameRead(const Pack& pack, const Input& input) {
    if (input.texture)
        return input.texture.text;
    if (input.target.known && input.target.means(ImageKind::Screen))
        return pack.profile.nameOf(ImageKind::SceneColor);
    return nameOfTarget(input.target);
}

/// A resource pack's passes have no names, so their shaders name them.
Diagram::Box boxOfPass(const Pack& pack, const Pass& pass) {
    const ShaderReference& shader = pass.shader(Stage::Fragment);
    const std::string shaderName = shader ? label(shader.text) : "?";
    if (!pack.reading.effect.empty())
        return {shaderName, ""};
    return {label(pass.name()), shaderName};
}

Diagram draw(const Facts& facts, Size screen) {
    const Pack& pack = facts.pack;
    Diagram diagram;
    std::map<std::pair<bool, std::string>, std::size_t> boxes;
    const auto boxFor = [&](const std::string& name, bool texture) {
        const auto [known, fresh] = boxes.try_emplace({texture, name}, diagram.images.size());
        if (!fresh)
            return known->second;
        const Target* target = texture ? nullptr : pack.customTarget(name);
        diagram.bytes += target ? target->bytesOn(screen) : 0;
        const std::string detail = texture ? "texture" : describeTarget(pack, name, screen);
        diagram.images.push_back({label(name), detail});
        return known->second;
    };
    for (const Pass& pass : pack.graph.passes) {
        Diagram::Step step{boxOfPass(pack, pass), !facts.fates()[pass.index].reachesScreen, {}, 0};
        for (const Input& input : pass.inputs) {
            step.reads.push_back(
                {boxFor(nameRead(pack, input), bool(input.texture)),
                 (input.name ? label(input.name.text) : "?") + (input.asksForDepth ? " (depth)" : "")});
        }
        step.output = boxFor(nameOfTarget(pass.output), false);
        diagram.steps.push_back(std::move(step));
    }
    for (const Target& target : pack.graph.targets())
        boxFor(target.id.text, false);
    return diagram;
}

std::string dotText(std::string_view text) {
    return replaceAll(replaceAll(replaceAll(text, "\\", "\\\\"), "\"", "\\\""), "&", "&amp;");
}

std::string mermaidText(std::string_view text) {
    std::string result;
    for (const char c : text)
        result += contains("\"#<>&`|%\\", {&c, 1}) ? fmt::format("#{};", static_cast<int>(c)) : std::string(1, c);
    return result;
}

} // namespace

static std::string graphAsText(const Facts& facts, Size screen) {
    const Diagram diagram = draw(facts, screen);
    std::string text;
    std::size_t number = 0;
    for (const Diagram::Step& step : diagram.steps) {
        const std::string detail = step.box.detail.empty() ? "" : fmt::format("  ({})", step.box.detail);
        text += fmt::format("{}. {}{}{}\n", ++number, step.box.name, detail,
                            step.dead ? "  dead: never reaches the screen" : "");
        for (const Diagram::Read& read : step.reads)
            text += fmt::format("     reads  {} as {}\n", diagram.images[read.box].name, read.sampler);
        text += fmt::format("     writes {}\n", diagram.images[step.output].name);
    }
    text += '\n';
    for (const Diagram::Box& image : diagram.images)
        text += fmt::format("  {:<36} {}\n", image.name, image.detail);
    return text + fmt::format("\n{}; the pack's own targets take {} at {}x{}\n", counted(diagram.steps.size(), "pass"),
                              megabytesText(diagram.bytes), screen.width, screen.height);
}

std::string graphsAsText(const std::vector<const Facts*>& effects, Size screen) {
    std::vector<std::string> texts;
    for (const Facts* facts : effects) {
        const Pack& pack = facts->pack;
        const std::string heading = fmt::format("{}, in {}\n\n", label(pack.reading.effect), pack.profile.name);
        texts.push_back((pack.reading.effect.empty() ? "" : heading) + graphAsText(*facts, screen));
    }
    return join(texts, "\n");
}

std::string graphAsDot(const Facts& facts, Size screen) {
    const Diagram diagram = draw(facts, screen);
    std::string text = fmt::format("digraph pack {{\n  label=\"targets: {}\";\n  node [fontname=\"sans-serif\"];\n",
                                   megabytesText(diagram.bytes));
    for (std::size_t at = 0; at < diagram.images.size(); ++at)
        text += fmt::format("  t{} [label=\"{}\\n{}\"];\n", at, dotText(diagram.images[at].name),
                            diagram.images[at].detail);
    for (std::size_t at = 0; at < diagram.steps.size(); ++at) {
        const Diagram::Step& step = diagram.steps[at];
        text += fmt::format("  p{} [shape=box, label=\"{}. {}{}\", {}];\n", at, at + 1, dotText(step.box.name),
                            step.dead ? " (dead)" : "",
                            step.dead ? "style=dashed, color=red" : "style=filled, fillcolor=lightblue");
        for (const Diagram::Read& read : step.reads)
            text += fmt::format("  t{} -> p{} [label=\"{}\"];\n", read.box, at, dotText(read.sampler));
        text += fmt::format("  p{} -> t{};\n", at, step.output);
    }
    return text + "}\n";
}

std::string graphAsMermaid(const Facts& facts, Size screen) {
    const Diagram diagram = draw(facts, screen);
    std::string text = "flowchart TD\n  classDef dead stroke:red,stroke-dasharray:5\n";
    for (std::size_t at = 0; at < diagram.images.size(); ++at)
        text +=
            fmt::format("  t{}([\"{}<br>{}\"])\n", at, mermaidText(diagram.images[at].name), diagram.images[at].detail);
    for (std::size_t at = 0; at < diagram.steps.size(); ++at) {
        const Diagram::Step& step = diagram.steps[at];
        text +=
            fmt::format("  p{}[\"{}: {}{}\"]\n", at, at + 1, mermaidText(step.box.name), step.dead ? " (dead)" : "");
        if (step.dead)
            text += fmt::format("  class p{} dead\n", at);
        for (const Diagram::Read& read : step.reads)
            text += fmt::format("  t{} -->|\"{}\"| p{}\n", read.box, mermaidText(read.sampler), at);
        text += fmt::format("  p{} --> t{}\n", at, step.output);
    }
    return text;
}

} // namespace vpfx
