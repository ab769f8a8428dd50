#pragma once

#include "core/assist/cursor.hpp"
#include "tests/support/packs.hpp"

namespace vpfx::test {

/// A sample with one text replaced by another, in which `|` is the cursor.
struct Typed {
    Typed(std::string_view file, std::string_view old, std::string_view typed, const Files& start = Files::twoPass());

    /// Of the completions.
    [[nodiscard]] Words labels() const;
    [[nodiscard]] Files renamed(const std::string& name) const;
    /// Why it cannot be renamed; empty if it can.
    [[nodiscard]] std::string refusal(const std::string& name = "fresh") const;

    Files files;
    std::unique_ptr<PackText> text;
    assist::Cursor cursor;
};

/// Fails the test if the fix cannot be made.
Files withFix(const Files& files, const LocatedFix& fix);

} // namespace vpfx::test
