#pragma once

#include "core/port/effect.hpp"

#include <span>

namespace vpfx::port {

// Every key and keyword that the hosts' documents name, and what becomes of it. A reader looks each of its source's up
// here, so that none is passed over in silence.

struct HostWord {
    enum Kind {
        Read,           ///< The reader acts on it.
        Harmless,       ///< It cannot change the picture, or what uses it is listed or refused there.
        Differs,        ///< It changes the host's picture, and not ours.
        ChangesShadows, ///< Likewise, but only where the shadow map is read.
    };
    Kind kind;
    std::string_view patterns; ///< With spaces between them. `#` is a number, and `*` any text.
    std::string_view effect{}; ///< What the host does, as words that follow its name.
    std::string_view usual{};  ///< The value with which it does nothing.

    [[nodiscard]] bool isUsual(std::string_view value) const;
};

enum class WordList {
    Cube,
    IsfHeader,
    IsfInput,
    IsfPass,
    IsfImage,
    LibretroPreset,
    Shadertoy,
    IrisProperty,
    IrisConstant,
    IrisProgram,
    MinecraftEffect
};

/// Null for a word that is not known.
const HostWord* lookUp(WordList list, std::string_view word);

/// Adds a gap, unless the word is known and with this value changes nothing that is lost. `where` names its file.
void listIfLost(WordList list, std::string_view word, std::string_view value, std::string_view where, Effect& effect);

/// Whether a word fits one of these patterns.
bool fitsPatterns(std::string_view patterns, std::string_view word);

} // namespace vpfx::port
