#pragma once

#include "core/text/source.hpp"
#include "core/tuning/value.hpp"

namespace vpfx {

/// One line that makes a constant a setting, such as `#define QUALITY 1 // [0 1 2] How many steps`.
struct SettingMark {
    Place name;
    ValueKind kind;
    /// What another value replaces. For a Switch that is the `//` before it, or the point where one would go.
    Span valueSpan;
    std::string value;                 ///< As `valueAs` gives it.
    std::vector<std::string> values{}; ///< As they are listed.
    std::string label{};
    /// For a number in the graph, whose `name` is the number itself: what its setting is called.
    std::string valueName{};

    [[nodiscard]] std::string_view settingName() const { return valueName.empty() ? name.text() : valueName; }

    /// What stands in `valueSpan` for a value that `valueAs` gave.
    [[nodiscard]] std::string textFor(std::string_view other) const;
};

/// A line that was likely meant as a mark, but is none.
struct FailedMark {
    Place name;
    std::string advice;
};

struct Marks {
    std::vector<SettingMark> sound;
    std::vector<FailedMark> failed;
};

/// Whatever `#if` surrounds them. A block comment hides one.
Marks findMarks(const Source& file);

} // namespace vpfx
