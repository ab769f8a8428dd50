#pragma once

#include "core/engine/facts.hpp"

namespace vpfx::assist {

/// A shader that no pass uses, read but not compiled.
Shader readAlone(const PackText& text, const Entry& file);

/// The shader's own unit, and then its text read again with other branches of `#if` on, until each has been on in one.
/// It stops at `branch-readings`, or once `shader-tokens` have been read again.
std::vector<std::shared_ptr<const glsl::Unit>> readEveryBranch(const PackText& text, const Shader& shader);

/// Whether a branch that has the word is off in all of these readings of the shader.
bool hasUnreadSpelling(const Shader& shader, std::span<const std::shared_ptr<const glsl::Unit>> readings,
                       std::string_view word);

/// For a word that is declared more than once, so that a branch may hide one declaration with another. Of the branches
/// that spell it, each is off while the others are on, and on while they are off. Nothing if there are too many.
std::optional<std::vector<std::shared_ptr<const glsl::Unit>>>
readEachBranchApart(const PackText& text, const Shader& shader, std::string_view word);

/// The stretches of a file that `#if` switches off in each shader that has them, without white space at their ends.
std::vector<Span> switchedOffIn(const std::vector<const Shader*>& shaders, const Source& file);

} // namespace vpfx::assist
