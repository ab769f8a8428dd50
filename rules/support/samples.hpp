#pragma once

#include "core/engine/rule.hpp"

namespace vpfx::rules {

inline constexpr RuleFormats onlyVpfx{"vpfx"};

// The sample packs that the examples change, and their files.
inline constexpr std::string_view manifestFile = "pack.json";
inline constexpr std::string_view graphFile = "post_effect/main.json";
inline constexpr std::string_view vertexFile = "shaders/screen.vsh";
inline constexpr std::string_view tintFile = "shaders/tint.fsh";
inline constexpr std::string_view finishFile = "shaders/finish.fsh";
inline constexpr std::string_view toneFile = "shaders/lib/tone.glsl";
inline constexpr std::string_view blendFile = "shaders/blend.fsh";
inline constexpr std::string_view gradeFile = "shaders/grade.fsh";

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
