#pragma once

#include "core/execute/compiled.hpp"
#include "tests/support/program.hpp"

namespace vpfx::test {

/// A pack of one pass. The statements, on line 8, change the colour `c`, and may use `uv` and the depth `d`.
Files effectOf(std::string_view statements, std::string_view declarations = "");

/// With `--deep`.
Config deeply();

/// Such as "U103 U104?", where a note has the question mark.
std::string gradesOf(const PackReport& report);

/// The text that a place covers.
std::string textAt(const Files& files, const Location& where);

Files filesOf(const Archive& archive);

/// The pack after `--fix`.
Files fixedFiles(const Files& files, const Config& config, Safety allowed = Safety::Safe);

/// The programs of the built-in device. Fails the test if the pack does not link.
std::unique_ptr<execute::Compiled> compiledOf(const Files& files);

/// A small frame of the built-in device. Fails the test if the pack cannot be drawn.
Frame frameOf(const Files& files, std::string_view scene);

/// Fails the test unless a second `--fix` has nothing to do and, if the pack could be drawn before, it looks the same
/// afterwards in fine weather and in rain, with no more undefined pixels. Says whether anything was fixed.
bool checkSafeFixes(const Files& files, const Config& config);

} // namespace vpfx::test
