#pragma once

#include <string_view>

namespace vpfx {

enum class Stage { Vertex, Fragment };

inline std::string_view extensionOf(Stage stage) {
    return stage == Stage::Vertex ? ".vsh" : ".fsh";
}
/// Any file but a `.vsh` is read as a fragment shader.
inline Stage stageOf(std::string_view file) {
    return file.ends_with(".vsh") ? Stage::Vertex : Stage::Fragment;
}
inline std::string_view nameOf(Stage stage) {
    return stage == Stage::Vertex ? "vertex" : "fragment";
}

} // namespace vpfx
