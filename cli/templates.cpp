#include "cli/templates.hpp"

#include "cli/template_texts.hpp"
#include "core/formats/vpfx/starters.hpp"
#include "core/hosts/readers.hpp"
#include "core/port/writer.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

#include <fmt/format.h>

namespace vpfx::cli {

namespace {

constexpr std::string_view manifestTemplate = R"({{
  "format_version": 1,
  "pack_id": "{}",
  "name": {},
  "version": "0.1.0",
  "entry_post_effect": "post_effect/main.json",
  "capabilities": {{
    "scene_color": true,
    "scene_depth": {},
    "shadow_depth": false,
    "custom_targets": {},
    "compute": false
  }}
}}
)";

constexpr std::string_view passTemplate = R"(    {{
      "id": "{id}",
      "vertex_shader": "{pack}:post/{vertex}",
      "fragment_shader": "{pack}:post/{fragment}",
      "inputs": [
        {inputs}
      ],
      "output": "{output}"
    }})";

constexpr std::string_view sceneInput = R"({"sampler_name": "Scene", "target": "minecraft:scene_color"})";
constexpr std::string_view depthInput =
    R"({"sampler_name": "Depth", "target": "vulkanpostfx:scene_depth", "use_depth_buffer": true})";

struct TemplateShader {
    std::string_view name;
    std::string_view text;
};

struct TemplatePass {
    std::string_view id;
    TemplateShader fragment;
    std::vector<std::string_view> inputs;
    std::string_view output = mainTarget;
    TemplateShader vertex{"fullscreen", fullscreenShader};
};

struct Template {
    std::vector<TemplatePass> passes;
    /// Their namespace is not the pack's id: `depth` or `shadow` in that would force the fallback.
    std::vector<std::string_view> targets{};
    std::map<std::string, std::string> otherFiles{};
};

Template glowTemplate() {
    return {{{"bright", {"bright", brightShader}, {sceneInput}, "glow:bright"},
             {"spread",
              {"spread", spreadShader},
              {R"({"sampler_name": "Bright", "target": "glow:bright"})"},
              "glow:spread"},
             {"glow", {"glow", glowShader}, {sceneInput, R"({"sampler_name": "Spread", "target": "glow:spread"})"}}},
            {R"("glow:bright": {"scale": 0.25})", R"("glow:spread": {"scale": 0.25})"},
            {{"shaders/lib/blur.glsl", std::string(blurInclude)}}};
}

Template trailTemplate() {
    constexpr std::string_view past = R"({"sampler_name": "Past", "target": "trail:past"})";
    constexpr std::string_view now = R"({"sampler_name": "In", "target": "trail:now"})";
    return {{{"keep", {"keep", keepingFragmentShader}, {sceneInput}, "trail:past", {"keep", keepingVertexShader}},
             {"trail", {"trail", trailShader}, {sceneInput, past}, "trail:now"},
             {"store", {"copy", copyingFragmentShader}, {now}, "trail:past"},
             {"show", {"copy", copyingFragmentShader}, {now}}},
            {R"("trail:past": {"persistent": true})", R"("trail:now": {})"}};
}

Template templateNamed(std::string_view name) {
    if (name == "multipass")
        return glowTemplate();
    if (name == "trail")
        return trailTemplate();
    if (name == "depth")
        return {{{"haze", {"haze", hazeShader}, {sceneInput, depthInput}}}};
    if (name == "settings")
        return {
            {{"dream", {"dream", dreamShader}, {sceneInput}}},
            {},
            {{"shaders/settings.glsl", std::string(settingsInclude)}, {"vpfx-lint.toml", std::string(variantsConfig)}}};
    return {{{"tint", {"tint", tintShader}, {sceneInput}}}};
}

/// Whether the mod would pass over a pack with this in its id or name.
bool putsOffTheMod(std::string_view text) {
    return anyOf(vpfxProfile().autoSkipWords, [&](std::string_view word) { return contains(lower(text), word); });
}

std::map<std::string, std::string> lutFiles(const PackName& pack) {
    port::Effect effect = port::neutralTable();
    effect.title = pack.title;
    return port::newPackOf(effect, pack.id, vpfxProfile(), {}).files;
}

} // namespace

PackName::PackName(std::string_view wanted) : title(replaceBadBytes(wanted)) {
    if (isBlank(title) || putsOffTheMod(title) || putsOffTheMod(asPackId(title)))
        title = "My Pack";
    id = asPackId(title);
    if (has(vpfxProfile().unselectableIds, id) || has(vpfxProfile().idsThatBreakFallback, id))
        id = "my_" + id;
}

std::string_view firstStepWith(std::string_view name) {
    if (name == "lut")
        return "Grade a screenshot in an image editor, give textures/lut.png the same colour changes, and save it at "
               "the same size";
    if (name == "trail")
        return "Edit shaders/post/trail.fsh, whose trail shows as you look around in the playing preview";
    if (name == resourcePackTemplate)
        return "Minecraft 26.3 runs its effect all the time, with no mod. Edit tint.fsh, and its values in "
               "end_of_frame.json, both under assets";
    return "Edit the files in shaders/post";
}

std::map<std::string, std::string> templateFiles(std::string_view name, const PackName& pack) {
    if (name == "lut")
        return lutFiles(pack);
    if (name == resourcePackTemplate)
        return {{"pack.mcmeta", fmt::format(resourcePackMeta, jsonString(pack.title))},
                {"assets/minecraft/post_effect/end_of_frame.json", fmt::format(resourcePackEffect, pack.id)},
                {fmt::format("assets/{}/shaders/post/tint.fsh", pack.id), std::string(resourcePackShader)}};
    const Template chosen = templateNamed(name);
    std::map<std::string, std::string> files(chosen.otherFiles.begin(), chosen.otherFiles.end());
    std::vector<std::string> passes;
    bool readsDepth = false;
    for (const TemplatePass& pass : chosen.passes) {
        passes.push_back(fmt::format(passTemplate, fmt::arg("id", pass.id), fmt::arg("pack", pack.id),
                                     fmt::arg("vertex", pass.vertex.name), fmt::arg("fragment", pass.fragment.name),
                                     fmt::arg("inputs", join(pass.inputs, ",\n        ")),
                                     fmt::arg("output", pass.output)));
        files[fmt::format("shaders/post/{}.vsh", pass.vertex.name)] = pass.vertex.text;
        files[fmt::format("shaders/post/{}.fsh", pass.fragment.name)] = pass.fragment.text;
        readsDepth = readsDepth || has(pass.inputs, depthInput);
    }
    const std::string targets =
        chosen.targets.empty() ? "{}" : fmt::format("{{\n    {}\n  }}", join(chosen.targets, ",\n    "));
    files["pack.json"] =
        fmt::format(manifestTemplate, pack.id, jsonString(pack.title), readsDepth, !chosen.targets.empty());
    files["post_effect/main.json"] =
        fmt::format("{{\n  \"targets\": {},\n  \"passes\": [\n{}\n  ]\n}}\n", targets, join(passes, ",\n"));
    return files;
}

} // namespace vpfx::cli
