#pragma once

#include "core/engine/facts.hpp"
#include "core/tuning/graph_values.hpp"

namespace vpfx::assist {

/// What stands at an offset in the manifest or the graph, which may be half typed.
struct GraphWord {
    enum Kind {
        TargetName,
        TextureName,
        Key, ///< Any other.
        Value,
    };
    Kind kind;
    Span span; ///< Inside the quotes, if there are any.
};

/// A place in one of a pack's files, and what stands there.
class Cursor {
public:
    Cursor(const PackText& pack, const Entry& entry, std::size_t where);
    Cursor(const Cursor&) = delete;
    Cursor& operator=(const Cursor&) = delete;

    [[nodiscard]] std::string_view word() const { return wordSpan.of(file.text()); }
    [[nodiscard]] const glsl::Symbol* symbol() const;
    [[nodiscard]] const glsl::Macro* macro() const;
    [[nodiscard]] const Format& format() const { return text.pack.format(); }
    [[nodiscard]] bool isInBraces() const;
    /// Null unless the cursor is in one of those values.
    [[nodiscard]] FilledMember memberOfValueIn(const Pass& pass, const ValueBlock& block) const;
    /// Those that use the shader.
    [[nodiscard]] std::vector<const Pass*> passes() const;
    /// Nothing has been compiled, so it has the inputs but no bindings.
    [[nodiscard]] Link linkOf(const Pass& pass) const { return link(text.pack, text.shaders, pass); }
    /// Those of the passes that hold this file, or else the one that it is by itself.
    [[nodiscard]] std::vector<const Shader*> shadersHere() const;
    /// Those, the other passes', and each `.vsh` and `.fsh` that no pass uses yet.
    [[nodiscard]] std::vector<const Shader*> allShaders() const;
    /// Whether no pass has the file, by itself or through an include.
    [[nodiscard]] bool isAlone() const { return alone_.has_value(); }

    const PackText& text;
    const Source& file;
    const std::size_t offset;
    Span wordSpan{};
    std::optional<GraphWord> inGraph; ///< In the manifest too.
    const Shader* shader = nullptr;   ///< The first that holds the file.
    std::size_t wordInShader = 0;     ///< Where the word begins in that shader's text.

private:
    void findShader(const Entry& entry);

    std::optional<Shader> alone_;      ///< For a file that no pass uses.
    mutable std::deque<Shader> spare_; ///< The other such files, once they are asked for.
};

/// "at scale 0.5", or "of 256 by the screen's height".
std::string sizeInWords(const Pack& pack, const Target& target);

/// A JSON string or key without its quotes, if it has any.
Place insideQuotes(const Place& quoted);

/// Where the author spelled a token.
std::optional<Place> spellingOf(const Shader& shader, const glsl::Token& token);

} // namespace vpfx::assist
