#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace vpfx {

/// Byte offsets; `end` is one past the last.
struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;

    [[nodiscard]] std::size_t size() const { return end - begin; }
    [[nodiscard]] std::string_view of(std::string_view text) const { return text.substr(begin, size()); }
    bool operator==(const Span&) const = default;
};

/// Both count from 1; the column is in code points, and a BOM takes none.
struct Position {
    std::size_t line = 0;
    std::size_t column = 0;
};

/// A file of a pack, byte for byte as its author saved it. Any thread may use it.
class Source {
public:
    Source(std::string name, std::string text) : name_(std::move(name)), text_(std::move(text)) {}

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] std::size_t lineNumber(std::size_t offset) const;
    [[nodiscard]] Position position(std::size_t offset) const;

    /// The line that holds `offset`, without its line end.
    [[nodiscard]] Span lineAt(std::size_t offset) const;

    /// `lineAt`, with the line end.
    [[nodiscard]] Span wholeLineAt(std::size_t offset) const;

    /// Where a line, counted from 1, begins; the end of the text for one past the last.
    [[nodiscard]] std::size_t offsetOfLine(std::size_t line) const;
    /// The line end that the file uses.
    [[nodiscard]] std::string_view lineEnd() const;

private:
    std::string name_;
    std::string text_;
    struct Index {
        std::once_flag made;
        std::vector<std::uint32_t> lineStarts; ///< Half the size, for a file that is nothing but line ends.
        std::mutex mutex;
        std::size_t lastOffset = 0;
        Position last;
    };
    std::shared_ptr<Index> index_ = std::make_shared<Index>();
};

/// A stretch of a file, a whole file (no span), or the pack itself (no file).
struct Place {
    const Source* file = nullptr;
    std::optional<Span> span{};

    [[nodiscard]] std::string_view text() const { return span ? span->of(file->text()) : std::string_view(); }
    bool operator==(const Place&) const = default;
};

/// The offset just past the line end at or after `offset`; LF, CRLF and a lone CR each end a line.
std::size_t nextLine(std::string_view text, std::size_t offset);

} // namespace vpfx
