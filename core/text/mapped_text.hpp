#pragma once

#include "core/text/source.hpp"
#include "core/text/substitution.hpp"

#include <memory>

namespace vpfx {

/// The directives by which a file came into a shader, innermost first.
struct IncludeLink {
    Place directive;
    std::shared_ptr<const IncludeLink> outer;
};
using IncludeChain = std::shared_ptr<const IncludeLink>;

/// Where a stretch of a prepared shader comes from. `Choice` is a value that the user gave a setting.
enum class WrittenBy { Author, Prelude, Game, Choice };

struct Origin {
    Place place; ///< For text that the author did not write, what it stands in place of.
    IncludeChain chain{};
    WrittenBy writer = WrittenBy::Author;
};

/// Text put together from several files, which knows where each byte came from.
class MappedText {
public:
    [[nodiscard]] const std::string& text() const { return text_; }

    void copy(const Source& file, Span span, const IncludeChain& chain);
    void copy(const Source& file, Span span, const IncludeChain& chain, const Substitutions& substitutions);
    void copy(const MappedText& other, Span span);
    void invent(std::string_view text, const Origin& origin);

    /// The same text, with `span` giving way to invented text.
    [[nodiscard]] MappedText replaced(Span span, std::string_view text, const Origin& origin) const;

    /// Invents whole lines after the line that holds `offset`.
    void insertAfterLine(std::size_t offset, std::string_view lines, const Origin& origin);

    [[nodiscard]] Origin originOf(Span span) const;

    /// Whether the author wrote the byte at this offset.
    [[nodiscard]] bool isAuthors(std::size_t offset) const;

    /// From the first to the last byte that this writer wrote.
    [[nodiscard]] Span spanBy(WrittenBy writer) const;
    /// Where a byte of a file first lies in the text.
    [[nodiscard]] std::optional<std::size_t> offsetOf(const Source& file, std::size_t offset) const;

private:
    struct Piece {
        std::size_t begin;
        Origin origin;
    };

    [[nodiscard]] std::size_t pieceAt(std::size_t offset) const;
    [[nodiscard]] std::size_t endOf(std::size_t piece) const;

    std::string text_;
    std::vector<Piece> pieces_;
};

} // namespace vpfx
