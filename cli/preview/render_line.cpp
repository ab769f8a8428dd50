#include "cli/preview/render_line.hpp"

#include "core/engine/sites.hpp"
#include "core/render/pictures.hpp"
#include "core/report/witness.hpp"
#include "core/scene/layers.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::preview {

namespace {

class RenderLine {
public:
    explicit RenderLine(const std::string& path) : text_("vpfx-lint render " + shellWord(path)) {}

    /// Nothing for an empty value.
    void add(std::string_view flag, const std::string& value) {
        if (value.empty())
            return;
        const std::string word = shellWord(value);
        const bool isList = word == value && contains(value, ","); // which PowerShell would take apart
        text_ += fmt::format(" {} {}", flag, isList ? '"' + word + '"' : word);
    }
    void add(std::string_view flag) { text_ += fmt::format(" {}", flag); }

    [[nodiscard]] std::string text() const { return printable(text_); }

private:
    std::string text_;
};

void addScene(const Shot& shot, RenderLine& line) {
    line.add("--scene", shot.name);
    const Layer& usual = *builtinLayer(shot.name);
    for (const auto& [field, values] : shot.layers.front().values) {
        const auto known = usual.values.find(field);
        if (field == "screen.size" || (known != usual.values.end() && known->second == values))
            continue;
        const std::string numbers = fmt::format("{}", fmt::join(values, ","));
        if (field == "Time")
            line.add("--time", numbers);
        else
            line.add("--scene", fmt::format("{}={}", field, numbers));
    }
    line.add("--size", fmt::format("{}x{}", shot.size.width, shot.size.height));
    if (shot.warmUp != usualWarmUp)
        line.add("--warm-up", std::to_string(shot.warmUp));
    if (shot.frame > 0)
        line.add("--frames", std::to_string(shot.frame + 1));
    if (shot.start != Start::Black)
        line.add("--start", std::string(nameOf(shot.start)));
}

void addPartOfFrame(const Query& query, const Pack& pack, RenderLine& line) {
    const std::string show = textIn(query, "show");
    if (show == "before")
        line.add("--show", "scene");
    else if (show == "depth" || show == "shadow")
        line.add("--show", show);
    else if (!show.empty() && show != "final")
        line.add("--pass",
                 passArgument(pack, pack.graph.passes[countIn(query, "show", pack.graph.passes.size() - 1).value()]));
    if (const std::optional<std::size_t> channel = countIn(query, "channel", channelNames.size() - 1))
        line.add("--channel", std::string(channelNames.at(*channel)));
}

} // namespace

std::string renderLine(const Query& query, const Facts& facts, const std::string& path, const cli::Options& options) {
    RenderLine line(path);
    addScene(shotOf(query), line);
    const std::string screenshot = textIn(query, "input");
    line.add("--input", screenshot.starts_with('-') ? "./" + screenshot : screenshot);
    addPartOfFrame(query, facts.pack, line);
    line.add("--effect", facts.graph.passes.front().effect);
    line.add("--game", options.game);
    if (facts.config.variant)
        line.add("--variant", facts.config.variant->name);
    for (const Choice& choice : facts.config.choices)
        line.add("--set", choice.name + '=' + choice.value);
    line.add("--device", options.device);
    line.add("--config", options.configPath);
    if (options.noConfig)
        line.add("--no-config");
    if (options.timeout != cli::Options().timeout)
        line.add("--timeout", fmt::format("{}", options.timeout));
    return line.text();
}

} // namespace vpfx::preview
