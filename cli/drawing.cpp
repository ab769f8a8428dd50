#include "cli/drawing.hpp"

#include "core/config/scene_file.hpp"
#include "core/engine/pack_report.hpp"
#include "core/engine/sites.hpp"
#include "core/scene/layers.hpp"
#include "core/text/number.hpp"
#include "core/text/suggest.hpp"

namespace vpfx::cli {

namespace {

/// One line of a scene file, such as `SunAngle=0.4` or `camera.position=90,70,-30`.
Layer layerOfValue(const std::string& written) {
    const std::size_t sign = written.find('=');
    const std::string field = written.substr(0, sign);
    return parseLayer({"--scene " + written, fmt::format("{}{} = [{}]", contains(field, ".") ? "" : "uniforms.", field,
                                                         written.substr(sign + 1))});
}

Layer layerNamed(Session& session, const std::string& name) {
    if (const Layer* builtin = builtinLayer(name))
        return *builtin;
    if (isFile(toPath(name)))
        return parseLayer(session.workspace.readText(toPath(name)));
    if (contains(name, "=") && !name.ends_with(".toml"))
        return layerOfValue(name);
    std::vector<std::string_view> names;
    for (const auto& layer : builtinLayers())
        names.push_back(layer.first);
    throw Failure("--scene: there is no scene or file called {}; {}", quote(name),
                  didYouMean(nearest(name, names), "use a TOML file, `all`, or one of " + join(names, ", ")));
}

/// NAME, FILE or FIELD=VALUE, then perhaps `:WEIGHT`. The colon of a Windows drive is followed by no number.
Layer layerFrom(Session& session, const std::string& written) {
    const std::size_t colon = written.rfind(':');
    const std::string tail = colon == npos ? "" : written.substr(colon + 1);
    const std::optional<double> weight = strictNumber(tail.starts_with('.') ? '0' + tail : tail);
    const std::string name = weight ? written.substr(0, colon) : written;
    if (weight ? *weight < 0 || *weight > 1 : colon != npos && builtinLayer(written.substr(0, colon)))
        throw Failure("--scene: the weight in {} must be a number from 0 to 1, like rain:0.5", quote(written));
    Layer layer = layerNamed(session, name);
    layer.weight = weight.value_or(1);
    return layer;
}

std::vector<Layer> layersFrom(Session& session) {
    std::vector<Layer> layers;
    for (const std::string& written : session.options.scenes)
        if (written != "all")
            layers.push_back(layerFrom(session, written));
    return layers;
}

/// The shot under the layers, the size and the time of the command line.
Shot withOptions(const Options& options, Shot shot, const std::vector<Layer>& given, Size usualSize) {
    shot.layers.insert(shot.layers.end(), given.begin(), given.end());
    shot.size = parseSize(options.size, screenOf(shot.layers, usualSize));
    shot.time = options.time;
    shot.frame = options.frame.value_or(1) - 1;
    setStart(options, shot);
    for (const std::string& written : options.scenes)
        if (written != "all")
            shot.flags.insert(shot.flags.end(), {"--scene", written});
    if (!options.size.empty())
        shot.flags.insert(shot.flags.end(), {"--size", options.size});
    if (options.time)
        shot.flags.insert(shot.flags.end(), {"--time", fmt::format("{}", *options.time)});
    return shot;
}

/// One shot for each of the first so many.
std::vector<Shot> onBuiltinScenes(Session& session, std::size_t count, Size usualSize) {
    const std::vector<Layer> given = layersFrom(session);
    std::vector<Shot> shots;
    for (const auto& [name, layer] : std::span(builtinLayers()).first(count)) {
        const Shot shot{.name = std::string(name), .layers = {layer}, .flags = {"--scene", std::string(name)}};
        shots.push_back(withOptions(session.options, shot, given, usualSize));
    }
    return shots;
}

} // namespace

void setStart(const Options& options, Shot& shot) {
    shot.warmUp = options.warmUp.value_or(options.frame ? 0 : usualWarmUp);
    shot.start = options.start == nameOf(Start::White) ? Start::White : Start::Black;
}

std::vector<Shot> shotsFrom(Session& session, Size usualSize) {
    if (has(session.options.scenes, "all"))
        return onBuiltinScenes(session, windowScenes, usualSize);
    const std::vector<std::string>& scenes = session.options.scenes;
    return {
        withOptions(session.options, {scenes.empty() ? "noon" : join(scenes, " + ")}, layersFrom(session), usualSize)};
}

std::vector<Shot> scenesToLint(Session& session) {
    const Options& options = session.options;
    if (!options.scenes.empty())
        return shotsFrom(session, usualWindow);
    if (options.size.empty() && !options.time)
        return {};
    std::vector<Shot> shots = onBuiltinScenes(session, builtinLayers().size(), usualWindow);
    if (!options.size.empty()) // at one size, only the first of the screens differs from `noon`
        shots.erase(shots.begin() + windowScenes + 1, shots.begin() + scenesForEveryPack);
    return shots;
}

void openDevice(Session& session, bool mayFallBack) {
    if (session.renderer.isOpen())
        return;
    try {
        session.renderer.open(session.options.device);
    } catch (const Failure& failure) {
        if (!mayFallBack || !session.options.device.empty())
            throw;
        session.tell("drawing on the built-in device, which is slower, because " +
                     replaceAll(failure.what(), ". Or use `--device builtin`", ""));
        session.renderer.open(std::string(builtinDevice));
    }
}

std::size_t passFrom(const Pack& pack, const std::string& wanted) {
    std::vector<std::string> names;
    if (wanted.empty())
        return pack.graph.finalPass().index;
    for (const Pass& pass : pack.graph.passes) {
        names.push_back(pass.name());
        if (passArgument(pack, pass) == wanted || std::to_string(pass.index + 1) == wanted)
            return pass.index;
    }
    if (const auto named = std::ranges::find(names, wanted); named != names.end())
        return static_cast<std::size_t>(named - names.begin());
    throw Failure("--pass: there is no pass {}; {}", quote(wanted),
                  didYouMean(nearest(wanted, names), fmt::format("give a number from 1 to {}, or one of {}",
                                                                 names.size(), shorten(join(names, ", "), 300))));
}

DrawPermission clearToDraw(Session& session, Reporter& reporter, const PackLocation& pack,
                           const AnalysisPointer& analysis, const std::vector<Shot>& scenes) {
    DrawPermission clearance =
        session.checker.clearToDraw(analysis, session.renderer.deviceKind(), scenes, session.turn);
    if (clearance.pack || clearance.analysis->readiness() == Readiness::RuleFailed) // the report says that
        return clearance;
    if (clearance.analysis->report().reaches(Severity::Error))
        session.tell(pack.shown + " was not rendered, because it has errors");
    else
        reporter.trouble(fmt::format("{} cannot be rendered, because {}", pack.shown, clearance.refusal));
    return clearance;
}

} // namespace vpfx::cli
