#pragma once

#include "core/text/source.hpp"

#include <span>
#include <string>
#include <variant>
#include <vector>

namespace vpfx::port {

/// Edits of one text. They may be made in any order. One edit may lie inside another only where
/// that keeps the old text, and is then made there. Any other overlap is an error.
class TextEdits {
public:
    /// New text, or a stretch of the old that is kept.
    using Part = std::variant<std::string, Span>;

    explicit TextEdits(std::string_view text) : text_(text), isReplaced_(text.size() + 1) {}

    void replace(Span span, std::string text) { rewrite(span, {std::move(text)}); }
    /// The stretches that it keeps must lie inside `span`. They may be moved or repeated.
    void rewrite(Span span, std::vector<Part> parts);
    /// With its lines, if nothing else is on them.
    void remove(Span span);

    /// Whether an edit takes away the character at this offset.
    [[nodiscard]] bool replaces(std::size_t offset) const { return isReplaced_[offset]; }
    /// Throws Failure if two edits overlap.
    [[nodiscard]] std::string result() const;

private:
    struct Change {
        Span span;
        std::vector<Part> parts;
        bool isMade = false;
        bool operator==(const Change&) const = default;
    };
    void write(Span span, std::span<Change> changes, std::string& result) const;

    std::string_view text_;
    std::vector<Change> changes_;
    std::vector<bool> isReplaced_;
};

} // namespace vpfx::port
