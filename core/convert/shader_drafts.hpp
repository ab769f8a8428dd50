#pragma once

#include "core/port/declarations.hpp"
#include "core/port/text_edits.hpp"
#include "core/shader/link.hpp"

#include <map>
#include <string>
#include <vector>

namespace vpfx::port {

/// A shader's file or an include, and the edits that are being made in it. They must suit each of its users.
struct FileDraft {
    /// Throws Failure past a limit.
    FileDraft(const Source& file, const Limits& limits);

    const Source& source;
    const Declarations declarations;
    const std::vector<glsl::Token> words; ///< All of them, switched off or not.
    TextEdits edits;
    std::vector<const Shader*> users{}; ///< The shaders whose text it is part of.

    void insert(std::size_t offset, std::string text) { edits.replace({offset, offset}, std::move(text)); }
    /// Wherever no earlier edit has taken the word away.
    void rename(std::string_view word, const std::string& newWord);
    /// Puts text at the end of the line that has this word.
    void appendToLine(const glsl::Token& word, std::string text);
};

/// The text of each file by its name, with LF line ends.
using ShaderTexts = std::map<std::string, std::string>;

/// The files of some passes' shaders, while they are converted. A shader of the game's has none.
class ShaderDrafts {
public:
    /// Both shaders of each pass must have compiled. Throws Failure past a limit.
    ShaderDrafts(std::vector<const Link*> links, const Limits& limits);

    const std::vector<const Link*> passes;
    std::vector<const Shader*> shaders; ///< One for each file that a pass names.
    std::map<std::string, FileDraft> files;

    /// Its own, and all that it takes in, by their names.
    [[nodiscard]] std::vector<FileDraft*> filesOf(const Shader& shader);
    /// Throws Failure if two edits overlap.
    [[nodiscard]] ShaderTexts texts() const;
};

/// The uniform block of this name that a compiled shader declares; null if it has none.
const Resource* blockOf(const Shader& shader, std::string_view name);
/// Of either of a pass's shaders.
const Resource* blockOf(const Link& link, std::string_view name);

} // namespace vpfx::port
