#pragma once

#include "core/port/value_writer.hpp"

namespace vpfx::port {

// The steps of `portShader`, in their order. Each edits the author's text in the draft, and gives back what the new
// text needs round it. The first three rewrite whole statements. Each word that is left then gets one meaning, and
// only the step for that meaning edits it.

/// Gives the lines for the very top: `#version` and extensions.
std::string portVersion(const ShaderJob& job, ShaderDraft& draft);

/// How a fragment shader's colours reach its target.
struct Outputs {
    std::string name{}; ///< Of the one that is stored.
    glsl::Type type = vec4Type;
    /// If the shader has several, they are plain variables: each as a `vec4`, by its number.
    std::map<int, std::string> several{};
    std::string isDiscarded{}; ///< The variable that takes the place of `discard`, if one does.
    std::string declarations{};
};
Outputs portOutputs(const ShaderJob& job, ShaderDraft& draft);

/// Takes out the declarations of what the host supplied, or turns them into constants. Gives the varyings' new ones.
std::string portDeclarations(const ShaderJob& job, ValueWriter& values, ShaderDraft& draft);

/// What a word stands for that comes from outside the shader.
enum class Meaning { None, Read, Picture, Variable, Value, Function };
using Meanings = std::vector<Meaning>; ///< For each of the shader's words.
Meanings meaningsOf(const ShaderJob& job, const ValueWriter& values, const ShaderDraft& draft);

/// Ports each Read and Picture. Gives the code for pictures that go by a number, if any do.
std::string portReads(const ShaderJob& job, const Meanings& meanings, ReadWriter& reads, ShaderDraft& draft);

/// Ports each Variable, Value and Function. Gives the macros that they need.
std::string portForeignNames(const ShaderJob& job, const Meanings& meanings, ValueWriter& values, ShaderDraft& draft);

/// What has to be done before or after the author's `main`.
struct NewMain {
    std::string text{};    ///< Empty if nothing has.
    std::string oldMain{}; ///< The new name of the author's, if it needs one.
    std::string globals{};
    std::string gap{};
};
NewMain newVertexMain(const ShaderJob& job, ValueWriter& values, ShaderDraft& draft);
NewMain newFragmentMain(const ShaderJob& job, const Outputs& outputs, ValueWriter& values, ShaderDraft& draft);

/// Gives the lines that keep `gl_FragCoord` as it is at the pass's own size, whatever scale its target is given later.
/// Empty if neither the author's text nor `newCode` has it, or if there is no place on a target to make it of.
std::string portFragCoord(const ShaderJob& job, std::string_view newCode, ShaderDraft& draft);

/// Renames what the author has called by a name that VPFX, Vulkan or the new code has taken.
void renameOwnNames(const ShaderJob& job, const NewMain& main, bool includesSettings, ShaderDraft& draft);

} // namespace vpfx::port
