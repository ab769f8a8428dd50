#include "core/port/conditions.hpp"

#include "core/glsl/preprocessor.hpp"
#include "core/port/bundle.hpp"
#include "core/port/text_edits.hpp"
#include "core/port/words.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

bool opensIf(const glsl::Directive& directive) {
    return directive.name == "if" || directive.name == "ifdef" || directive.name == "ifndef";
}

class Settler {
public:
    Settler(std::string_view text, KnownMacros known, const Limits& limits)
        : text_(text), known_(std::move(known)), limits_(limits) {}

    std::string run() && {
        for (const glsl::Directive& directive : directivesOf(text_)) {
            copyUpTo(directive.whole.begin);
            if (opensIf(directive)) {
                open_.push_back({.isDone = !isKept()});
                beginBranch(directive);
            } else if ((directive.name == "elif" || directive.name == "else") && !open_.empty()) {
                beginBranch(directive);
            } else if (directive.name == "endif" && !open_.empty()) {
                open_.back().isWritten ? write(directive, "#endif") : drop(directive);
                open_.pop_back();
            } else if (isKept()) {
                follow(directive);
            }
        }
        copyUpTo(text_.size());
        return std::move(result_);
    }

private:
    struct OpenIf {
        bool isDone;            ///< Whether no later branch can be taken.
        bool isWritten = false; ///< Whether the result has an `#if` for it.
        bool keepsBranch = false;
    };
    /// A condition with what is known put in.
    struct Condition {
        std::string text;
        bool mentionsKnown = false;
    };

    [[nodiscard]] bool isKept() const { return open_.empty() || open_.back().keepsBranch; }

    void copyUpTo(std::size_t end) {
        const std::string_view code = Span{copied_, std::max(copied_, end)}.of(text_);
        copied_ += code.size();
        if (!isKept())
            return;
        TextEdits edits(code);
        for (const glsl::Token& word : glsl::tokenize(code))
            if (const auto macro = known_.find(word.text); macro != known_.end() && macro->second)
                edits.replace(word.spelling(), *macro->second);
        result_ += edits.result();
    }

    void write(const glsl::Directive& directive, std::string_view text) {
        result_ += text;
        copied_ = directive.whole.end;
        // A comment after a directive belongs to it, whichever branch follows.
        const std::string_view rest = Span{copied_, nextLine(text_, copied_)}.of(text_);
        if (contains(rest, "/*") == contains(rest, "*/")) {
            result_ += rest;
            copied_ += rest.size();
        }
    }

    void drop(const glsl::Directive& directive) {
        const std::size_t size = result_.find_last_not_of(" \t") + 1;
        write(directive, "");
        result_.resize(size);
    }

    /// The author may define or undefine a macro of the host's. From there on it is theirs.
    void follow(const glsl::Directive& directive) {
        const auto macro = directive.arguments.empty() ? known_.end() : known_.find(directive.arguments[0].text);
        if (macro == known_.end() || (directive.name != "define" && directive.name != "undef"))
            return;
        const bool changesNothing =
            directive.name == "define" ? macro->second && directive.arguments.size() == 1 : !macro->second;
        if (changesNothing)
            drop(directive);
        else
            known_.erase(macro);
    }

    [[nodiscard]] Condition conditionOf(const glsl::Directive& directive) const {
        const std::vector<glsl::Token>& words = directive.arguments;
        if (directive.name == "else" || words.empty())
            return {"1"};
        if (directive.name.ends_with("def")) {
            const auto macro = known_.find(words[0].text);
            if (macro == known_.end())
                return {std::string(words[0].text)};
            return {macro->second.has_value() == (directive.name == "ifdef") ? "1" : "0", true};
        }
        const Span whole = stretchOf(words, {0, words.size()});
        TextEdits edits(whole.of(text_));
        bool mentionsKnown = false;
        for (std::size_t at = 0; at < words.size(); ++at) {
            const bool isTest = words[at].is("defined");
            const bool isBracketed = isTest && textAt(words, at + 1) == "(";
            const std::size_t name = at + (isTest ? 1 : 0) + (isBracketed ? 1 : 0);
            const std::size_t last = name + (isBracketed ? 1 : 0);
            if (const auto macro = known_.find(textAt(words, name)); macro != known_.end() && last < words.size()) {
                const Span span = stretchOf(words, {at, last + 1});
                edits.replace({span.begin - whole.begin, span.end - whole.begin},
                              isTest ? std::to_string(int{macro->second.has_value()}) : macro->second.value_or("0"));
                mentionsKnown = true;
            }
            at = last;
        }
        return {edits.result(), mentionsKnown};
    }

    /// Nothing if it hangs on a macro of the author's.
    [[nodiscard]] std::optional<bool> outcomeOf(std::span<const glsl::Token> words) const {
        if (!anyOf(words, [](const glsl::Token& word) { return word.kind == glsl::Token::Word; }))
            return glsl::conditionHolds({words.begin(), words.end()}, limits_);
        // One true part decides an `||`, and one false part an `&&`.
        for (const bool decisive : {true, false}) {
            const std::vector<std::span<const glsl::Token>> parts = partsOf(words, decisive ? "||" : "&&");
            if (parts.size() > 1)
                return anyOf(parts, [&](const auto& part) { return outcomeOf(part) == decisive; })
                           ? std::optional(decisive)
                           : std::nullopt;
        }
        return std::nullopt;
    }

    static std::vector<std::span<const glsl::Token>> partsOf(std::span<const glsl::Token> words,
                                                             std::string_view sign) {
        std::vector<std::span<const glsl::Token>> parts;
        std::size_t begin = 0;
        int open = 0;
        for (std::size_t at = 0; at < words.size(); ++at) {
            open += int{words[at].is("(")} - int{words[at].is(")")};
            if (open == 0 && words[at].is(sign)) {
                parts.push_back(words.subspan(begin, at - begin));
                begin = at + 1;
            }
        }
        parts.push_back(words.subspan(begin));
        return parts;
    }

    void beginBranch(const glsl::Directive& directive) {
        OpenIf& chain = open_.back();
        const Condition condition = conditionOf(directive);
        std::optional<bool> outcome;
        if (chain.isDone)
            outcome = false;
        else if (condition.mentionsKnown || directive.name == "else")
            outcome = outcomeOf(glsl::tokenize(condition.text));
        chain.keepsBranch = outcome != false;
        chain.isDone = chain.isDone || outcome == true;
        if (!outcome) {
            const bool staysAsWritten = !condition.mentionsKnown && chain.isWritten != opensIf(directive);
            write(directive, staysAsWritten ? std::string(directive.whole.of(text_))
                                            : fmt::format("#{} {}", chain.isWritten ? "elif" : "if", condition.text));
            chain.isWritten = true;
        } else if (*outcome && chain.isWritten) {
            write(directive, "#else");
        } else {
            drop(directive);
        }
    }

    std::string_view text_;
    KnownMacros known_;
    const Limits& limits_;
    std::vector<OpenIf> open_;
    std::size_t copied_ = 0;
    std::string result_;
};

} // namespace

KnownMacros macrosOfOpenGl(std::string_view text) {
    const std::vector<glsl::Directive> versions = glsl::findDirectives(text, {"version"});
    const int version = versions.empty() ? 110 : glsl::versionNumber(versions[0]);
    const std::string_view profile = versions.empty() ? "" : textAt(versions[0].arguments, 1);
    const bool isEs = version == 100 || profile == "es";
    const auto definedIf = [](bool holds) { return holds ? std::optional<std::string>("1") : std::nullopt; };
    return {{"GL_ES", definedIf(isEs)},
            {"GL_core_profile", definedIf(version >= 150 && (profile.empty() || profile == "core"))},
            {"GL_compatibility_profile", definedIf(profile == "compatibility")},
            {"GL_FRAGMENT_PRECISION_HIGH", "1"},
            {"GL_SPIRV", std::nullopt},
            {"VULKAN", std::nullopt},
            {"__VERSION__", std::to_string(version)}};
}

KnownMacros macrosOfShadertoy() {
    KnownMacros macros = macrosOfOpenGl("#version 300 es");
    macros["HW_PERFORMANCE"] = "1";
    return macros;
}

std::string settle(std::string_view text, KnownMacros known, const Limits& limits) {
    try {
        return Settler(text, std::move(known), limits).run();
    } catch (const glsl::PastLimit& past) {
        refuseAt(past.limit, past.what, limits);
    }
}

std::string withoutEmptyBranches(std::string text) {
    struct OpenIf {
        std::size_t begin;
        bool isEmpty = true;
    };
    std::vector<OpenIf> open;
    std::vector<Span> empty;
    std::size_t seen = 0;
    for (const glsl::Directive& directive : directivesOf(text)) {
        const bool isBranch = opensIf(directive) || has(std::array{"elif", "else", "endif"}, directive.name);
        if (!open.empty() && (!isBranch || !trim(Span{seen, directive.whole.begin}.of(text)).empty()))
            open.back().isEmpty = false;
        seen = directive.whole.end;
        if (opensIf(directive))
            open.push_back({directive.whole.begin});
        if (directive.name != "endif" || open.empty())
            continue;
        const OpenIf ended = open.back();
        open.pop_back();
        if (ended.isEmpty) {
            while (!empty.empty() && empty.back().begin > ended.begin)
                empty.pop_back();
            empty.push_back({ended.begin, directive.whole.end});
        } else if (!open.empty()) {
            open.back().isEmpty = false;
        }
    }
    TextEdits edits(text);
    for (const Span span : empty)
        edits.remove(span);
    text = edits.result();

    std::string result;
    bool followsBlank = true;
    for (const std::string_view line : split(text, '\n')) {
        const bool isBlank = trim(line).empty();
        if (!isBlank || !followsBlank)
            result.append(isBlank ? "" : line).append("\n");
        followsBlank = isBlank;
    }
    if (result.ends_with("\n\n"))
        result.pop_back();
    return result;
}

} // namespace vpfx::port
