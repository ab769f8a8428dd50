#include "cli/preview/view.hpp"

#include "core/scene/layers.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/number.hpp"
#include "core/text/strings.hpp"

namespace vpfx::preview {

std::string textIn(const Query& query, const std::string& name) {
    const auto found = query.find(name);
    return found == query.end() ? "" : found->second;
}

std::optional<double> numberIn(const Query& query, const std::string& name, double least, double most) {
    const std::optional<double> number = strictNumber(textIn(query, name));
    if (query.contains(name) && !(number && *number >= least && *number <= most))
        throw Failure("{} must be a number from {:g} to {:g}", name, least, most);
    return number;
}

std::optional<std::size_t> countIn(const Query& query, const std::string& name, std::size_t most) {
    const std::optional<double> number = numberIn(query, name, 0, static_cast<double>(most));
    return number ? std::optional(static_cast<std::size_t>(*number)) : std::nullopt;
}

Shot shotOf(const Query& query) {
    constexpr double largest = 1e8;
    constexpr double longestSide = 8192;
    const std::string name = query.contains("scene") ? textIn(query, "scene") : "noon";
    if (!builtinLayer(name))
        throw Failure("there is no scene {}", quote(name));
    Layer layer = *builtinLayer(name);
    for (const auto& [key, field] : {std::pair("time", "Time"),
                                     {"sun", "SunAngle"},
                                     {"rain", "RainStrength"},
                                     {"yaw", "camera.yaw"},
                                     {"pitch", "camera.pitch"},
                                     {"delta", "DeltaTime"}})
        if (const std::optional<double> value = numberIn(query, key, -largest, largest))
            layer.values[field] = {*value};
    for (const auto& [key, field] : {std::pair("yawRate", "motion.yaw"), {"pitchRate", "motion.pitch"}})
        if (const double rate = numberIn(query, key, -largest, largest).value_or(0); rate != 0)
            layer.values[field] = {rate};
    if (const std::optional<double> held = numberIn(query, "held", 0, 4)) {
        const double on = *held > 0 ? 1 : 0;
        for (auto [field, values] : builtinLayer("torch")->values) {
            std::ranges::transform(values, values.begin(), [&](double value) { return value * on; });
            layer.values[field] = field == "HeldLightIntensity" ? Values{*held} : values;
        }
    }
    const auto coordinate = [&](const char* axis) { return numberIn(query, axis, -largest, largest).value_or(0); };
    if (query.contains("eyeX"))
        layer.values["camera.position"] = {coordinate("eyeX"), coordinate("eyeY"), coordinate("eyeZ")};
    const Size usual = screenOf({layer}, usualWindow);
    const Size size{static_cast<std::uint32_t>(numberIn(query, "width", 1, longestSide).value_or(usual.width)),
                    static_cast<std::uint32_t>(numberIn(query, "height", 1, longestSide).value_or(usual.height))};
    layer.values["screen.size"] = {static_cast<double>(size.width), static_cast<double>(size.height)};
    const Shot shot{.name = name,
                    .layers = {layer},
                    .size = size,
                    .onScreenshot = query.contains("screenshot"),
                    .worldTime = numberIn(query, "worldTime", 0, largest),
                    .coarseness = query.contains("coarse") ? 4U : 1U};
    const std::optional<double> frame = numberIn(query, "frame", 1, mostFrames);
    const Start start = textIn(query, "start") == nameOf(Start::White) ? Start::White : Start::Black;
    return frame ? shot.at({static_cast<std::uint32_t>(*frame), start}) : shot;
}

std::optional<Playback> playbackOf(const Query& query) {
    const std::optional<std::size_t> run = countIn(query, "run");
    if (!run)
        return std::nullopt;
    return Playback{static_cast<std::uint32_t>(*run), static_cast<std::uint32_t>(countIn(query, "played").value_or(0)),
                    query.contains("follows")};
}

Shot shrunk(Shot shot, std::uint32_t times) {
    shot.size = {(shot.size.width + times - 1) / times, (shot.size.height + times - 1) / times};
    shot.layers.front().values["screen.size"] = {static_cast<double>(shot.size.width),
                                                 static_cast<double>(shot.size.height)};
    return shot;
}

std::string sceneFileOf(const Shot& shot) {
    std::map<std::string, std::string> tables;
    for (const auto& [field, values] : shot.layers.front().values) {
        const std::size_t dot = field.find('.');
        const std::string numbers = fmt::format("{}", fmt::join(values, ", "));
        tables[dot == npos ? "uniforms" : field.substr(0, dot)] +=
            fmt::format("{} = {}\n", field.substr(dot + 1), values.size() == 1 ? numbers : '[' + numbers + ']');
    }
    std::string text = "# A scene for vpfx-lint: give it to --scene.\n";
    for (const auto& [table, lines] : tables)
        text += fmt::format("\n[{}]\n{}", table, lines);
    return text;
}

json::Value sceneList() {
    json::Value list = json::Value::array();
    for (const auto& [name, layer] : builtinLayers()) {
        const SceneValues now = sceneValuesFor(Overlay({layer}), {usualWindow});
        const Size size = screenOf({layer}, usualWindow);
        list.push({{"name", name},
                   {"width", size.width},
                   {"height", size.height},
                   {"time", now.number("Time")},
                   {"sun", now.number("SunAngle")},
                   {"rain", now.number("RainStrength")},
                   {"held", now.number("HeldLightIntensity")},
                   {"yaw", now.number("camera.yaw")},
                   {"pitch", now.number("camera.pitch")},
                   {"eyeX", now.eye.x},
                   {"eyeY", now.eye.y},
                   {"eyeZ", now.eye.z}});
    }
    return list;
}

} // namespace vpfx::preview
