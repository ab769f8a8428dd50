#pragma once

#include "rules/support/common.hpp"

namespace vpfx::rules {

// Fixes for the everyday errors of the compiler.

/// For a name that is not declared, in all of the function in which the compiler met it.
void offerMeantName(Finding& finding, const Shader& shader, const CompileError& error, const std::string& meant);

/// For a sampler that is not declared. Each pass of the shader that has no input for it gets one.
void offerSampler(Finding& finding, const Facts& facts, const Shader& shader, const CompileError& error);

/// Takes in the block `Globals`, under the lines that must open a shader.
void offerGlobals(Finding& finding, const Shader& shader, const Profile& game);

/// It is safe unless an operator may be what is missing.
void offerSemicolon(Finding& finding, const Shader& shader, const glsl::SyntaxError& error);

} // namespace vpfx::rules
