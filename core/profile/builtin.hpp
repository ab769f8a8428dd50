#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace vpfx {

/// One thing that the game offers a pack. The manual, `explain` and the editor's help all come from these.
struct Builtin {
    enum Kind { Value, Matrix, Function, Target, Texture };

    Kind kind;
    std::string_view name;
    std::string_view type; ///< In GLSL. For a function, its result.
    std::string_view unit;
    std::string_view space;
    std::string_view range;
    std::string_view sentence;
    std::string_view alias{};      ///< A second name for it.
    std::string_view parameters{}; ///< Of a function.

    /// As GLSL would declare it.
    [[nodiscard]] std::string declaration() const;
};

/// As Markdown, without a heading.
std::string describeBuiltin(const Builtin& builtin);

} // namespace vpfx
