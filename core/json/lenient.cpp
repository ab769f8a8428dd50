// The dialect that the game's Gson reads.
#include "core/json/json.hpp"
#include "core/text/number.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

#include <charconv>

namespace vpfx::json {

namespace {

struct Stop {};

constexpr std::string_view wordEnders = "{}[]:,;=#/\\ \t\r\n\f";

class LenientReader {
public:
    LenientReader(const Source& file, const Limits& limits) : text_(file.text()), limits_(limits) {
        document_.file = &file;
    }

    Document read() && {
        try {
            if (looksLikeUtf16(text_))
                fail(SyntaxError::Utf16, {0, 0});
            at_ = text_.starts_with(utf8Bom) ? utf8Bom.size() : 0;
            skipSpace();
            Node root = atEnd() ? startNode() : readValue(0);
            const std::size_t extra = text_.find_first_not_of(" \t\r\n", at_);
            if (extra != npos && !root.is(Type::Null))
                remark(SyntaxError::TextAfterRoot, {extra, text_.find_last_not_of(" \t\r\n") + 1});
            document_.root = std::move(root);
        } catch (const Stop&) {
            document_.quirks.clear();
            document_.repeatedKeys.clear();
        }
        return std::move(document_);
    }

private:
    [[nodiscard]] bool atEnd() const { return at_ >= text_.size(); }
    [[nodiscard]] bool next(std::string_view any) const { return !atEnd() && any.find(text_[at_]) != npos; }
    [[nodiscard]] Span here() const { return {at_, atEnd() ? at_ : at_ + codePointAt(text_, at_).length}; }

    void remark(Quirk::Kind kind, Span span) {
        countOddity();
        document_.quirks.push_back({kind, span});
    }

    void remark(SyntaxError::Kind kind, Span span) {
        countOddity();
        document_.errors.push_back({kind, span});
    }

    void countOddity() {
        if (document_.quirks.size() + document_.errors.size() >= 4 * limits_.jsonValues)
            giveUp(&Limits::jsonValues, "this JSON file holds too many comments or mistakes");
    }

    [[noreturn]] void fail(SyntaxError::Kind kind, Span span) {
        // After a guess at a missing comma, a second error is more likely the guess's than the author's.
        if (document_.errors.empty() || document_.errors.back().kind != SyntaxError::MissingComma)
            remark(kind, span);
        else if (kind >= SyntaxError::UnclosedBracket)
            document_.errors.back().kind = SyntaxError::MissingCommaOrBracket;
        throw Stop{};
    }

    [[noreturn]] void giveUp(Limit limit, const char* what) {
        document_.limit = LimitHit{limit, what, {document_.file, here()}};
        throw Stop{};
    }

    void skipSpace() {
        while (!atEnd()) {
            const std::size_t start = at_;
            const std::string_view two = text_.substr(at_, 2);
            if (next(" \t\r\n")) {
                ++at_;
                continue;
            }
            if (two == "/*") {
                at_ = text_.find("*/", at_ + 2);
                if (at_ == npos)
                    fail(SyntaxError::UnclosedComment, {start, start + 2});
                at_ += 2;
            } else if (two == "//" || next("#")) {
                at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
            } else {
                return;
            }
            remark(Quirk::Comment, {start, at_});
        }
    }

    /// Moves to the next token inside a bracket that must still be closed.
    void skipSpaceIn(const Node& open) {
        skipSpace();
        if (atEnd())
            fail(SyntaxError::UnclosedBracket, {open.span.begin, open.span.begin + 1});
    }

    Node startNode() {
        if (++values_ > limits_.jsonValues)
            giveUp(&Limits::jsonValues, "this JSON file holds too many values");
        Node node;
        node.file = document_.file;
        node.span = {at_, at_};
        return node;
    }

    Node readValue(std::size_t depth) {
        Node node = startNode();
        if (next("{[") && depth >= limits_.jsonDepth)
            giveUp(&Limits::jsonDepth, "this JSON is nested too deeply");
        if (next("{")) {
            readObject(node, depth + 1);
        } else if (next("[")) {
            readArray(node, depth + 1);
        } else if (next("\"'")) {
            node.type = Type::String;
            node.text = readString();
        } else {
            readWordValue(node);
        }
        node.span.end = at_;
        return node;
    }

    Span readWord(SyntaxError::Kind ifNone) {
        const Span word{at_, std::min(text_.find_first_of(wordEnders, at_), text_.size())};
        if (word.size() == 0)
            fail(ifNone, here());
        at_ = word.end;
        return word;
    }

    void readWordValue(Node& node) {
        const Span span = readWord(SyntaxError::ExpectedValue);
        const std::string_view word = span.of(text_);
        const std::string folded = lower(word.substr(0, 6));
        if (folded == "true" || folded == "false" || folded == "null") {
            node.type = folded == "null" ? Type::Null : Type::Boolean;
            node.boolean = folded == "true";
            if (word != folded)
                remark(Quirk::KeywordCase, span);
        } else if (const auto number = strictNumber(word)) {
            node.type = Type::Number;
            node.number = *number;
        } else {
            node.type = Type::String;
            node.text = replaceBadBytes(word);
            remark(Quirk::BareWord, span);
        }
    }

    std::optional<char32_t> readUnicodeEscape() {
        const std::string_view digits = text_.substr(std::min(at_ + 2, text_.size()), 4);
        unsigned value = 0;
        if (text_.substr(at_, 2) != "\\u" || digits.size() != 4 ||
            std::from_chars(digits.data(), digits.data() + 4, value, 16).ptr != digits.data() + 4)
            return std::nullopt;
        at_ += 6;
        return value;
    }

    void readEscape(std::string& result) {
        constexpr std::string_view letters = "\"\\/bfnrt'\n";
        constexpr std::string_view meanings = "\"\\/\b\f\n\r\t'\n";
        if (const auto unit = readUnicodeEscape()) {
            const std::size_t after = at_;
            const char32_t low = *unit >> 10U == 0x36 ? readUnicodeEscape().value_or(0) : 0;
            if (low >> 10U == 0x37)
                return appendUtf8(result, 0x10000 + ((*unit & 0x3FFU) << 10U) + (low & 0x3FFU));
            at_ = after;
            return appendUtf8(result, *unit >> 11U == 0x1B ? replacementCharacter : *unit);
        }
        const std::size_t start = at_++;
        if (!next(letters)) {
            result += '\\';
            return remark(SyntaxError::BadEscape, {start, here().end});
        }
        if (next("'\n"))
            remark(Quirk::Escape, {start, at_ + 1});
        result += meanings[letters.find(text_[at_++])];
    }

    std::string readString() {
        const std::size_t start = at_++;
        std::string result;
        std::size_t control = npos;
        while (!atEnd() && text_[at_] != text_[start]) {
            if (text_[at_] == '\\') {
                readEscape(result);
                continue;
            }
            if (control == npos && static_cast<unsigned char>(text_[at_]) < ' ')
                control = at_;
            result += text_[at_++];
        }
        // A string that swallowed a line end and is followed by a word has lost its closing quote.
        if (atEnd() || (control != npos && at_ + 1 < text_.size() && wordEnders.find(text_[at_ + 1]) == npos))
            fail(SyntaxError::UnclosedString, {start, std::min(control, at_)});
        ++at_;
        if (text_[start] == '\'')
            remark(Quirk::SingleQuotes, {start, at_});
        if (control != npos)
            remark(Quirk::ControlCharacter, {control, control + 1});
        return replaceBadBytes(result);
    }

    Span takeComma() {
        const Span comma = here();
        if (next(";"))
            remark(Quirk::Separator, comma);
        ++at_;
        return comma;
    }

    void guessComma(const Node& before, std::string_view starters) {
        if (!next(starters) || at_ == before.span.end)
            fail(SyntaxError::ExpectedComma, here());
        remark(SyntaxError::MissingComma, {before.span.end, before.span.end});
    }

    Node readMember(const Node& object, std::size_t depth) {
        const bool quoted = next("\"'");
        const std::size_t start = at_;
        std::string key = quoted ? readString() : replaceBadBytes(readWord(SyntaxError::ExpectedKey).of(text_));
        const Span keySpan{start, at_};
        if (!quoted)
            remark(Quirk::BareWord, keySpan);
        skipSpaceIn(object);
        if (!next(":="))
            fail(SyntaxError::ExpectedColon, keySpan);
        const Span colon{at_, at_ + (text_.substr(at_, 2) == "=>" ? 2 : 1)};
        if (next("="))
            remark(Quirk::Separator, colon);
        at_ = colon.end;
        skipSpaceIn(object);
        Node member = readValue(depth);
        member.key = std::move(key);
        member.keySpan = keySpan;
        return member;
    }

    void readObject(Node& node, std::size_t depth) {
        node.type = Type::Object;
        ++at_;
        for (skipSpaceIn(node); !next("}");) {
            node.children.push_back(readMember(node, depth));
            skipSpaceIn(node);
            if (next(",;")) {
                const Span comma = takeComma();
                skipSpaceIn(node);
                if (next("}"))
                    remark(SyntaxError::TrailingComma, comma);
            } else if (!next("}")) {
                guessComma(node.children.back(), "\"");
            }
        }
        ++at_;
        foldRepeatedKeys(node, document_);
    }

    void addEmptySlot(Node& array, Span comma) {
        Node& slot = array.children.emplace_back(startNode());
        slot.emptySlot = true;
        slot.span = comma;
        remark(Quirk::EmptySlot, comma);
    }

    void readArray(Node& node, std::size_t depth) {
        node.type = Type::Array;
        ++at_;
        for (skipSpaceIn(node); !next("]");) {
            if (next(",;"))
                addEmptySlot(node, here());
            else
                node.children.push_back(readValue(depth));
            skipSpaceIn(node);
            if (next(",;")) {
                const Span comma = takeComma();
                skipSpaceIn(node);
                if (next("]"))
                    addEmptySlot(node, comma);
            } else if (!next("]")) {
                guessComma(node.children.back(), "\"{-0123456789");
            }
        }
        ++at_;
    }

    std::string_view text_;
    const Limits& limits_;
    std::size_t at_ = 0;
    std::size_t values_ = 0;
    Document document_;
};

} // namespace

Document parseLenient(const Source& file, const Limits& limits) {
    return LenientReader(file, limits).read();
}

} // namespace vpfx::json
