#include "core/port/declarations.hpp"

#include "core/port/text_edits.hpp"
#include "core/text/strings.hpp"

#include <array>
#include <charconv>

namespace vpfx::port {

namespace {

class DeclarationReader {
public:
    DeclarationReader(std::string_view text, std::span<const glsl::Token> words, std::size_t first)
        : text_(text), words_(words), first_(first), at_(first) {}

    std::optional<Declaration> read() {
        if (!readQualifiers())
            return std::nullopt;
        if (next(1) == "{") {
            found_.block = next();
            at_ += 2;
            while (!accept("}"))
                if (!readVariables())
                    return std::nullopt;
            found_.hasInstanceName = next() != ";";
            at_ += found_.hasInstanceName ? 1U : 0U;
            if (!accept(";"))
                return std::nullopt;
        } else if (!readVariables()) {
            return std::nullopt;
        }
        found_.whole = stretchOf(words_, {first_, at_});
        return found_;
    }

private:
    [[nodiscard]] std::string_view next(std::size_t ahead = 0) const { return textAt(words_, at_ + ahead); }
    [[nodiscard]] bool atWord() const { return at_ < words_.size() && words_[at_].kind == glsl::Token::Word; }

    bool accept(std::string_view text) {
        const bool isThere = next() == text;
        at_ += isThere ? 1U : 0U;
        return isThere;
    }

    void readLayout(const Bracketed& layout) {
        for (const Span& item : layout.arguments) {
            const std::string_view digits = words_[item.end - 1].text;
            int location = 0;
            if (words_[item.begin].is("location") &&
                std::from_chars(digits.data(), digits.data() + digits.size(), location).ec == std::errc())
                found_.location = location;
        }
        at_ = layout.closing;
    }

    /// Whether they name a storage.
    bool readQualifiers() {
        constexpr auto storages = std::to_array<std::string_view>({"uniform", "attribute", "varying", "in", "out"});
        constexpr auto others =
            std::to_array<std::string_view>({"flat", "smooth", "noperspective", "centroid", "invariant"});
        for (;; ++at_) {
            const auto storage = static_cast<std::size_t>(std::ranges::find(storages, next()) - storages.begin());
            const std::optional<Bracketed> layout = next() == "layout" ? bracketedAt(words_, at_ + 1) : std::nullopt;
            if (storage < storages.size()) {
                found_.storage = static_cast<Declaration::Storage>(storage);
                found_.keyword = words_[at_];
            } else if (layout) {
                readLayout(*layout);
            } else if (!has(others, next()) && !isPrecision(next())) {
                return !found_.keyword.text.empty();
            }
            found_.isFlat = found_.isFlat || next() == "flat";
        }
    }

    std::string_view readBrackets() {
        const std::optional<Bracketed> brackets = next() == "[" ? bracketedAt(words_, at_) : std::nullopt;
        if (!brackets)
            return {};
        const Span span = stretchOf(words_, {at_, brackets->closing + 1});
        at_ = brackets->closing + 1;
        return span.of(text_);
    }

    std::string_view readInitialiser() {
        const std::size_t begin = at_;
        for (int open = 0; at_ < words_.size() && next() != ";" && (open > 0 || next() != ","); ++at_) {
            requireShortExpression(at_ - begin);
            open += int{next() == "(" || next() == "{"} - int{next() == ")" || next() == "}"};
        }
        return at_ == begin ? std::string_view() : stretchOf(words_, {begin, at_}).of(text_);
    }

    /// From the type to the `;`.
    bool readVariables() {
        while (isPrecision(next()))
            ++at_;
        if (!atWord())
            return false;
        const std::string_view type = words_[at_++].text;
        const std::string_view typesBrackets = readBrackets();
        do {
            if (!atWord())
                return false;
            Declaration::Variable& variable = found_.variables.emplace_back(Declaration::Variable{type, words_[at_++]});
            variable.brackets = next() == "[" ? readBrackets() : typesBrackets;
            if (accept("="))
                variable.initialiser = readInitialiser();
        } while (accept(","));
        return accept(";");
    }

    std::string_view text_;
    std::span<const glsl::Token> words_;
    std::size_t first_;
    std::size_t at_;
    Declaration found_{};
};

} // namespace

std::vector<Declaration> declarationsIn(std::string_view text, std::span<const glsl::Token> words) {
    std::vector<Declaration> found;
    bool inDirective = false;
    bool startsStatement = true;
    for (std::size_t at = 0; at < words.size(); ++at) {
        const glsl::Token& word = words[at];
        if (word.startsLine)
            inDirective = word.is("#");
        if (inDirective || (!found.empty() && word.at < found.back().whole.end))
            continue;
        // After a macro that stands by itself there is no `;`, but a parameter is never a uniform.
        const bool mayDeclare = startsStatement || (word.startsLine && word.is("uniform"));
        std::optional<Declaration> declaration = mayDeclare ? DeclarationReader(text, words, at).read() : std::nullopt;
        startsStatement = declaration || word.is(";") || word.is("}");
        if (declaration)
            found.push_back(std::move(*declaration));
    }
    return found;
}

bool isPrecision(std::string_view word) {
    return word == "highp" || word == "mediump" || word == "lowp";
}

bool isSamplerType(std::string_view type) {
    return anyOf(std::array{"sampler", "isampler", "usampler", "image", "iimage", "uimage"},
                 [&](const char* start) { return type.starts_with(start); });
}

} // namespace vpfx::port
