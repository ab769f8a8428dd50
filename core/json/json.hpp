#pragma once

#include "core/archive/limits.hpp"
#include "core/text/source.hpp"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace vpfx::json {

enum class Type { Null, Boolean, Number, String, Array, Object };

/// "a number", "true or false".
std::string_view describe(Type type);

struct Node {
    Type type = Type::Null;
    bool boolean = false;
    bool emptySlot = false; ///< The null that a spare comma makes in an array. The span is that comma.
    double number = 0;
    std::string text;
    std::vector<Node> children; ///< A repeated key keeps its first position and its last value.
    const Source* file = nullptr;
    Span span;
    std::string key; ///< For a member of an object.
    Span keySpan;

    [[nodiscard]] bool is(Type wanted) const { return type == wanted; }
    [[nodiscard]] Place place() const { return {file, span}; }
    [[nodiscard]] Place keyPlace() const { return {file, keySpan}; }
    /// Of its first character, such as an object's brace.
    [[nodiscard]] Place opening() const { return {file, Span{span.begin, span.begin + 1}}; }
    [[nodiscard]] std::string_view raw() const { return span.of(file->text()); }

    /// The member with this key, of any type.
    [[nodiscard]] const Node* find(std::string_view name) const;
    [[nodiscard]] const Node* find(std::string_view name, Type wanted) const;

    /// Those of the member with this key; none if it is absent, or of another type.
    [[nodiscard]] std::span<const Node> childrenOf(std::string_view name, Type wanted) const;

    /// The member with this key, if it is a string that is not blank.
    [[nodiscard]] const Node* string(std::string_view name) const;

    [[nodiscard]] bool isTrue(std::string_view name) const;
};

/// Something that the game reads but standard JSON forbids.
struct Quirk {
    enum Kind { Comment, SingleQuotes, BareWord, Separator, KeywordCase, ControlCharacter, Escape, EmptySlot };
    Kind kind;
    Span span;
};

/// Something that the game refuses.
struct SyntaxError {
    enum Kind {
        // Reading goes on after these.
        TrailingComma,
        MissingComma,
        BadEscape,
        TextAfterRoot,
        // Reading ends at these.
        Utf16,
        UnclosedString,
        UnclosedComment,
        UnclosedBracket,
        ExpectedValue,
        ExpectedKey,
        ExpectedColon,
        ExpectedComma,
        MissingCommaOrBracket, ///< A comma alone would not mend it.
    };
    Kind kind;
    Span span;
};

struct RepeatedKey {
    std::string key;
    Span earlier;
    Span later;
};

struct Document {
    const Source* file = nullptr;
    std::optional<Node> root; ///< Absent after a limit, or an error that reading could not get past.
    std::optional<Node>
        salvaged; ///< After such an error, a guess at the tree: good for finding files, not for judging.
    std::vector<SyntaxError> errors;
    std::vector<Quirk> quirks;
    std::vector<RepeatedKey> repeatedKeys;
    std::optional<LimitHit> limit;

    /// The root, if it is an object.
    [[nodiscard]] const Node* object() const { return root && root->is(Type::Object) ? &*root : nullptr; }

    /// The root, or else the guess at it.
    [[nodiscard]] const Node* tree() const {
        const std::optional<Node>& best = root ? root : salvaged;
        return best ? &*best : nullptr;
    }
    /// The JSON pointer of the innermost member or element that holds this offset.
    [[nodiscard]] std::string pointerAt(std::size_t offset) const;
};

/// Nothing unless the place is in one of these, and that could be read.
std::optional<std::string> pointerTo(const Place& place, std::initializer_list<const Document*> documents);

/// Reads a file as the game does.
Document parse(const Source& file, const Limits& limits);

/// The two readers behind `parse`. simdjson gives nothing unless the text is a standard object or array within limits.
std::optional<Document> parseStandard(const Source& file, const Limits& limits);
Document parseLenient(const Source& file, const Limits& limits);

/// Whatever can be made of broken or half-typed JSON. A string ends with its line, and brackets need not match.
Node salvage(const Source& file, const Limits& limits);

/// For the readers: folds the repeated keys of a finished object.
void foldRepeatedKeys(Node& object, Document& document);

} // namespace vpfx::json
