#pragma once

#include "core/engine/rule.hpp"

namespace vpfx::rules {

inline constexpr RuleFormats onlyVpfx{{"vpfx"}};
inline constexpr RuleFormats onlyMinecraft{{"minecraft"}};
/// For a rule that knows something of each.
inline constexpr RuleFormats vpfxAndMinecraft{{"vpfx", "minecraft"}};

// The sample packs that the examples change, and their files.
inline constexpr std::string_view manifestFile = "pack.json";
inline constexpr std::string_view graphFile = "post_effect/main.json";
inline constexpr std::string_view vertexFile = "shaders/screen.vsh";
inline constexpr std::string_view tintFile = "shaders/tint.fsh";
inline constexpr std::string_view finishFile = "shaders/finish.fsh";
inline constexpr std::string_view toneFile = "shaders/lib/tone.glsl";
inline constexpr std::string_view blendFile = "shaders/blend.fsh";
inline constexpr std::string_view gradeFile = "shaders/grade.fsh";

inline constexpr std::string_view metaFile = "pack.mcmeta";
inline constexpr std::string_view effectFile = "assets/minecraft/post_effect/end_of_frame.json";
inline constexpr std::string_view lookFile = "assets/demo/shaders/post/look.fsh";
inline constexpr std::string_view cornersFile = "assets/demo/shaders/post/corners.vsh";

inline Example resourcePack(ExampleEdit mistake, std::vector<ExampleEdit> setup = {}) {
    return {"resource_pack", mistake, std::move(setup)};
}

inline Example onePass(ExampleEdit mistake, std::vector<ExampleEdit> setup = {},
                       std::vector<std::string_view> flags = {}) {
    return {"one_pass", mistake, std::move(setup), std::move(flags)};
}

inline Example twoPass(ExampleEdit mistake, std::vector<ExampleEdit> setup = {},
                       std::vector<std::string_view> flags = {}) {
    return {"two_pass", mistake, std::move(setup), std::move(flags)};
}

inline Example trail(ExampleEdit mistake) {
    return {"trail", mistake};
}

} // namespace vpfx::rules
