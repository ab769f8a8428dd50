#include "core/scene/layers.hpp"

#include "core/scene/world.hpp"
#include "core/text/strings.hpp"

#include <span>

namespace vpfx {

const std::vector<std::pair<std::string_view, Layer>>& builtinLayers() {
    // The colours of the sky and the fog follow from the sun and the rain, so these layers mix freely.
    static const auto layers = [] {
        const Layer cave{
            {{"camera.position", {caveView.x, caveView.y, caveView.z}}, {"FogColor", {0.02, 0.02, 0.03, 1}}}};
        const Layer torch{{{"HeldLightEnabled", {1}},
                           {"HeldLightIntensity", {0.9}},
                           {"HeldLightRadius", {0.95}},
                           {"HeldLightColor", {1, 0.62, 0.28}}}};
        const auto with = [](Layer layer, const Layer& more) {
            layer.values.insert(more.values.begin(), more.values.end());
            return layer;
        };
        const auto screen = [](double width, double height) { return Layer{{{"screen.size", {width, height}}}}; };
        const Layer black = with({{{"world.cover", {1}}}}, cave);
        return std::vector<std::pair<std::string_view, Layer>>{
            {"noon", {{{"SunAngle", {0.25}}}}},
            {"sunset", {{{"SunAngle", {0.478}}}}},
            {"night", {{{"SunAngle", {0.94}}}}},
            {"rain", {{{"RainStrength", {1}}, {"FogEnd", {220}}}}},
            {"cave", cave},
            {"torch", torch},
            {"black", black},
            {"black_torch", with(with({{{"Time", {47.3}}, {"SunAngle", {0.7}}}}, black), torch)},
            {"white", {{{"world.cover", {1}}, {"world.colour", {1, 1, 1}}}}},
            {"sky",
             {{{"camera.position", {usualView.x, 130, usualView.z}}, {"camera.pitch", {-62}}, {"Time", {611.7}}}}},
            {"first_frame", {{{"Time", {1.0 / 60}}, {"DeltaTime", {0.25}}}}},
            {"dawn", {{{"Time", {7.3}}, {"SunAngle", {0.015}}, {"camera.yaw", {-70}}, {"camera.pitch", {21}}}}},
            {"old_world", {{{"Time", {36000}}, {"GameTime", {3e7}}}}},
            {"far", {{{"world.origin", {-2'400'000, 0, 1'700'000}}, {"Time", {1853.9}}}}},
            {"odd", {{{"screen.size", {855, 481}}, {"Time", {22.9}}}}},
            {"hd", with({{{"SunAngle", {0.46}}, {"camera.yaw", {-90}}}}, screen(1920, 1080))},
            {"ultrawide", screen(3440, 1440)},
            {"4k", screen(3840, 2160)},
            {"5k", screen(5120, 2880)},
            {"tall", screen(960, 1080)},
            {"no_menu_blur", {{{"MenuBlurRadius", {0}}}}},
            {"no_glint", {{{"GlintAlpha", {0}}}}},
            {colourChartScene, {{{"world.cover", {1}}, {"world.chart", {1}}}}},
            {layersScene, {{{"world.layers", {1}}}}},
        };
    }();
    return layers;
}

const Layer* builtinLayer(std::string_view name) {
    const auto* found = findIf(builtinLayers(), [&](const auto& layer) { return layer.first == name; });
    return found ? &found->second : nullptr;
}

bool isUnusualScene(std::string_view name) {
    return anyOf(std::span(builtinLayers()).subspan(everydayScenes),
                 [&](const auto& layer) { return layer.first == name; });
}

std::string_view optionAtZeroIn(std::string_view scene) {
    const bool isOfOption = scene != colourChartScene && scene != layersScene &&
                            anyOf(std::span(builtinLayers()).subspan(scenesForEveryPack),
                                  [&](const auto& layer) { return layer.first == scene; });
    return isOfOption ? std::string_view(builtinLayer(scene)->values.begin()->first) : "";
}

Size screenOf(const std::vector<Layer>& layers, Size usual) {
    const Values size =
        Overlay(layers).over("screen.size", {static_cast<double>(usual.width), static_cast<double>(usual.height)});
    const auto side = [](double length) { return static_cast<std::uint32_t>(std::clamp(length, 1.0, 65536.0)); };
    return {side(size[0]), side(size[1])};
}

} // namespace vpfx
