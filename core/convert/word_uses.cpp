#include "core/convert/word_uses.hpp"

#include "core/port/words.hpp"

#include <algorithm>

namespace vpfx::port {

namespace {

using Words = std::span<const glsl::Token>;

Words withoutBrackets(Words words) {
    while (words.size() > 2 && words.front().is("(") && words.back().is(")"))
        words = words.subspan(1, words.size() - 2);
    return words;
}

/// Follows the brackets of the code, or of one directive.
class ListFollower {
public:
    explicit ListFollower(std::vector<ListItem>& items, const glsl::Token* macro = nullptr)
        : items_(items), macro_(macro) {}

    void follow(const glsl::Token& word) {
        const bool closes = word.is(")") || word.is("]") || word.is("}");
        if (!open_.empty() && (closes || word.is(","))) {
            endItem();
            ++open_.back().position;
            if (closes)
                open_.pop_back();
        }
        if (!open_.empty() && !open_.back().first && !word.is(","))
            open_.back().first = &word;
        if (word.is("(") || word.is("[") || word.is("{")) {
            const bool isCall = word.is("(") && last_ && last_->kind == glsl::Token::Word &&
                                (last_ != macro_ || last_->spelling().end == word.at);
            open_.push_back({isCall ? last_ : nullptr});
        }
        last_ = &word;
    }

    /// No item reaches across a directive, and each branch of an `#if` goes on from where that stood.
    void followDirective(std::string_view name) {
        if (!open_.empty())
            endItem();
        if (name == "if" || name == "ifdef" || name == "ifndef")
            atConditions_.push_back({open_.size(), open_.empty() ? OpenList() : open_.back()});
        else if (!atConditions_.empty() && (name == "else" || name == "elif"))
            goBackTo(atConditions_.back());
        else if (!atConditions_.empty() && name == "endif")
            atConditions_.pop_back();
    }

private:
    struct OpenList {
        const glsl::Token* callee = nullptr; ///< Null for brackets that follow no word.
        std::size_t position = 0;
        const glsl::Token* first = nullptr; ///< Of the item that is being read, once it has a word.
    };

    /// Where the follower stands.
    struct Position {
        std::size_t depth;
        OpenList innermost;
    };

    void goBackTo(const Position& earlier) {
        open_.resize(earlier.depth);
        if (!open_.empty())
            open_.back() = earlier.innermost;
    }

    void endItem() {
        OpenList& list = open_.back();
        if (list.callee && list.first)
            items_.push_back({list.callee, list.position, {list.first, last_ + 1}, list.callee == macro_, macro_});
        list.first = nullptr;
    }

    std::vector<ListItem>& items_;
    const glsl::Token* macro_;
    const glsl::Token* last_ = nullptr;
    std::vector<OpenList> open_;
    std::vector<Position> atConditions_; ///< At each `#if` that has not ended.
};

void readDirectiveInto(WordUses& uses, Words line) {
    if (line.size() < 3)
        return;
    if (line[1].is("undef"))
        uses.secondNames.push_back({line.data(), &line[2], nullptr});
    if (!line[1].is("define"))
        return;
    const bool takesArguments = textAt(line, 3) == "(" && line[3].at == line[2].spelling().end;
    if (const Words body = withoutBrackets(line.subspan(3));
        !takesArguments && body.size() == 1 && body[0].kind == glsl::Token::Word)
        uses.secondNames.push_back({line.data(), &line[2], body.data()});
    ListFollower lists(uses.items, &line[2]);
    for (const glsl::Token& word : line.subspan(2))
        lists.follow(word);
}

} // namespace

Words ListItem::bareWords() const {
    return withoutBrackets(words);
}

WordUses::WordUses(Words tokens) {
    ListFollower lists(items);
    for (auto word = tokens.begin(); word != tokens.end();) {
        if (word->is("#") && word->startsLine) {
            const auto end =
                std::find_if(word + 1, tokens.end(), [](const glsl::Token& one) { return one.startsLine; });
            lists.followDirective(textAt({word, end}, 1));
            readDirectiveInto(*this, {word, end});
            word = end;
        } else {
            lists.follow(*word++);
        }
    }
}

} // namespace vpfx::port
