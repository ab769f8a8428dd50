#include "core/glsl/preprocessor.hpp"
#include "core/glsl/directive_follower.hpp"
#include "core/text/strings.hpp"
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace vpfx::glsl {

namespace {

using Tokens = std::vector<Token>;

/// The compiler defines a macro for each extension that it knows, but none of those for OpenGL ES and WebGL.
bool isCompilersMacro(std::string_view name) {
    constexpr auto absent = std::to_array<std::string_view>(
        {"GL_ES", "GL_es_profile", "GL_compatibility_profile", "GL_EXT_shader_texture_lod", "GL_EXT_frag_depth",
         "GL_EXT_draw_buffers", "GL_EXT_gpu_shader4", "GL_EXT_gpu_shader5"});
    return name.starts_with("GL_") && !name.starts_with("GL_OES_") && !has(absent, name);
}

/// Outside a condition, a name such as `GL_LINEAR` is the author's own. An extension's name is still the compiler's.
bool isExtensionsMacro(std::string_view name) {
    constexpr auto vendors = std::to_array<std::string_view>(
        {"GL_ARB_", "GL_EXT_", "GL_KHR_", "GL_NV_", "GL_AMD_", "GL_GOOGLE_", "GL_core_"});
    return isCompilersMacro(name) && anyOf(vendors, [&](std::string_view vendor) { return name.starts_with(vendor); });
}

} // namespace

class Preprocessor {
public:
    Preprocessor(Unit& unit, Span prelude, const Profile& profile, const Limits& limits, const ForcedBranches& forced)
        : unit_(unit), prelude_(prelude), profile_(profile), limits_(limits), forced_(forced), lexer_(unit.text),
          ahead_(lexer_.next()) {}

    void run() {
        unit_.tokens.reserve(std::min(unit_.text.size() / 4, limits_.shaderTokens));
        Input input{{}, true};
        expand(input, unit_.tokens);
        unit_.tokens.push_back(ahead_);
    }

private:
    friend class glsl::DirectiveFollower;

    struct Frame {
        Tokens tokens;
        const Macro* macro = nullptr;
        std::size_t at = 0;
    };
    struct Input {
        std::vector<Frame> frames;
        bool thenText = false;
    };
    /// An `#if` whose `#endif` is still to come.
    struct OpenIf {
        std::size_t branch; ///< Its present one.
        bool done;          ///< Whether no later one can be on.
    };

    [[nodiscard]] bool active() const { return open_.empty() || unit_.branches[open_.back().branch].isOn; }

    void spend(std::size_t tokens) {
        unit_.work += tokens;
        if (unit_.work > limits_.shaderTokens)
            throw PastLimit{&Limits::shaderTokens, "this shader is too long once its macros are expanded"};
    }

    Token nextOfText() {
        while (ahead_.kind != Token::End) {
            if (ahead_.at >= prelude_.begin && ahead_.at < prelude_.end) {
                unit_.hasPrelude = active();
                lexer_.skipTo(prelude_.end);
                ahead_ = lexer_.next();
            } else if (ahead_.is("#")) {
                obey(readDirective(lexer_, ahead_));
            } else if (const Token token = std::exchange(ahead_, lexer_.next()); active()) {
                started_ = true;
                spend(1);
                return token;
            }
        }
        return ahead_;
    }

    Token take(Input& input) {
        for (; !input.frames.empty(); input.frames.pop_back()) {
            Frame& frame = input.frames.back();
            if (frame.at < frame.tokens.size())
                return frame.tokens[frame.at++];
            busy_.erase(frame.macro);
        }
        return input.thenText ? nextOfText() : Token{};
    }

    [[nodiscard]] bool isBuiltinMacro(std::string_view name) const {
        if (!unit_.hasPrelude || name.size() < 6)
            return false;
        const auto found = profile_.prelude.names.find(name);
        return found != profile_.prelude.names.end() && found->second == Prelude::Kind::Macro &&
               !macros_.contains(name);
    }

    const Macro* use(const Token& name) {
        const auto found = macros_.find(name.text);
        if (found == macros_.end() || !found->second)
            return nullptr;
        if (!name.pasted)
            unit_.macroUses.push_back({name.spelling(), found->second});
        return found->second;
    }

    bool isDefined(const Token& name) {
        return use(name) || isBuiltinMacro(name.text) || name.is("VULKAN") || isCompilersMacro(name.text);
    }

    void define(const Directive& directive) {
        const Tokens& words = directive.arguments;
        Macro& macro = unit_.macros.emplace_back(Macro{words[0], directive.whole});
        macro.replacesBuiltin = isBuiltinMacro(words[0].text);
        macro.takesArguments = words.size() > 1 && words[1].is("(") && words[1].at == words[0].spelling().end;
        auto word = words.begin() + 1;
        while (macro.takesArguments && word != words.end() && !(word++)->is(")"))
            if (word[-1].kind == Token::Word)
                macro.parameters.push_back(word[-1].text);
        macro.body.assign(word, words.end());
        macros_[words[0].text] = &macro;
    }

    bool holds(const Directive& directive) {
        const Tokens& words = directive.arguments;
        if (directive.name.ends_with("def"))
            return !words.empty() && isDefined(words[0]) == (directive.name == "ifdef");
        Tokens tested;
        for (std::size_t at = 0; at < words.size(); ++at) {
            Token& token = tested.emplace_back(words[at]);
            const bool bracketed = at + 2 < words.size() && words[at + 1].is("(");
            if (token.is("defined") && at + 1 < words.size()) {
                token = {isDefined(words[at + (bracketed ? 2 : 1)]) ? "1" : "0", Token::Number};
                at += bracketed ? 3 : 1;
            } else if (token.is("VULKAN")) {
                token = {"100", Token::Number};
            } else if (token.text.starts_with("GL_") && !macros_.contains(token.text)) {
                token = {isDefined(token) ? "1" : "0", Token::Number};
            }
        }
        return conditionHolds(expanded(std::move(tested)), limits_);
    }

    bool isTaken(const Directive& directive) {
        const bool byItself = directive.name == "else" || holds(directive);
        const auto forced = forced_.find(directive.whole.begin);
        return forced == forced_.end() ? byItself : forced->second;
    }

    void beginBranch(const Directive& directive, bool mayBeOn, std::optional<std::size_t> earlier) {
        const bool isOn = mayBeOn && isTaken(directive);
        const auto outer = open_.empty() ? std::nullopt : std::optional(open_.back().branch);
        open_.push_back({unit_.branches.size(), isOn || !mayBeOn});
        unit_.branches.push_back({directive.whole, {directive.whole.end, unit_.text.size()}, isOn, outer, earlier});
    }

    OpenIf endBranch(const Directive& directive) {
        const OpenIf ended = open_.back();
        open_.pop_back();
        unit_.branches[ended.branch].body.end = directive.whole.begin;
        return ended;
    }

    void obey(Directive directive) {
        spend(directive.arguments.size() + 2);
        directive.active = active();
        directive.conditional = !open_.empty();
        directive.first = !std::exchange(started_, true);
        const std::string_view name = directive.name;
        const bool named = active() && !directive.arguments.empty();
        if (name == "if" || name == "ifdef" || name == "ifndef") {
            beginBranch(directive, active(), std::nullopt);
        } else if ((name == "elif" || name == "else") && !open_.empty()) {
            const OpenIf ended = endBranch(directive);
            beginBranch(directive, !ended.done, ended.branch);
        } else if (name == "endif" && !open_.empty()) {
            endBranch(directive);
        } else if (name == "define" && named) {
            define(directive);
        } else if (name == "undef" && named) {
            use(directive.arguments[0]);
            macros_[directive.arguments[0].text] = nullptr;
        } else if (name == "version" && named) {
            version_ = directive.arguments[0].text;
        }
        unit_.directives.push_back(std::move(directive));
    }

    Tokens expanded(Tokens tokens) {
        const Nesting nesting(depth_, limits_);
        Input input{{{std::move(tokens)}}};
        Tokens result;
        expand(input, result);
        return result;
    }

    /// After the `(`. Stretches `name` over the whole use.
    std::vector<Tokens> readArguments(Input& input, Token& name) {
        std::vector<Tokens> arguments(1);
        int open = 0;
        for (Token token = take(input); token.kind != Token::End; token = take(input)) {
            spend(1);
            name.outer.end = std::max(name.outer.end, token.outer.end);
            name.site.end = std::max(name.site.end, token.site.end);
            if (token.is("("))
                ++open;
            else if (token.is(")"))
                --open;
            if (open < 0)
                break;
            if (open == 0 && token.is(","))
                arguments.emplace_back();
            else
                arguments.back().push_back(token);
        }
        return arguments;
    }

    void paste(Token& left, const Token& right) {
        spend(left.text.size() + right.text.size());
        left.text = unit_.pastedWords.emplace_back(std::string(left.text).append(right.text));
        left.pasted = true;
    }

    Tokens substitute(const Macro& macro, const Token& name, const std::vector<Tokens>& arguments) {
        Tokens result;
        for (std::size_t at = 0; at < macro.body.size(); ++at) {
            Token token = macro.body[at];
            if (token.is("##"))
                continue;
            const bool joinsLast = at > 0 && macro.body[at - 1].is("##") && !result.empty();
            const bool joined = joinsLast || (at + 1 < macro.body.size() && macro.body[at + 1].is("##"));
            const auto parameter = static_cast<std::size_t>(
                std::find(macro.parameters.begin(), macro.parameters.end(), token.text) - macro.parameters.begin());
            token.macro = &macro;
            token.site = name.site;
            Tokens part;
            if (parameter >= macro.parameters.size())
                part = {token};
            else if (parameter < arguments.size())
                part = joined ? arguments[parameter] : expanded(arguments[parameter]);
            spend(part.size() + 1);
            if (joinsLast && !part.empty())
                paste(result.back(), part.front());
            result.insert(result.end(), part.begin() + (joinsLast && !part.empty() ? 1 : 0), part.end());
        }
        for (Token& token : result)
            token.outer = name.outer;
        return result;
    }

    /// False if this is no use of a macro after all.
    bool invoke(Input& input, Token name) {
        const auto found = macros_.find(name.text);
        const Macro* macro = found == macros_.end() ? nullptr : found->second;
        if (!macro || busy_.contains(macro))
            return false;
        std::vector<Tokens> arguments;
        if (macro->takesArguments) {
            if (const Token next = take(input); !next.is("(")) {
                if (next.kind != Token::End)
                    input.frames.push_back({{next}});
                return false;
            }
            arguments = readArguments(input, name);
        }
        use(name);
        input.frames.push_back({substitute(*macro, name, arguments), macro});
        busy_.insert(macro);
        return true;
    }

    std::optional<std::string_view> valueOfPredefined(const Token& token) {
        if (token.is("__VERSION__"))
            return version_;
        if (token.is("__FILE__"))
            return "0";
        if (isExtensionsMacro(token.text))
            return "1";
        if (!token.is("__LINE__"))
            return std::nullopt;
        if (token.outer.begin > counted_.offset && token.outer.begin <= unit_.text.size()) {
            const std::string_view between = Span{counted_.offset, token.outer.begin}.of(unit_.text);
            counted_ = {token.outer.begin, counted_.line + std::ranges::count(between, '\n')};
        }
        return unit_.pastedWords.emplace_back(std::to_string(counted_.line));
    }

    void expand(Input& input, Tokens& result) {
        for (Token token = take(input); token.kind != Token::End; token = take(input)) {
            if (token.kind == Token::Word && invoke(input, token))
                continue;
            if (const auto value = token.kind == Token::Word ? valueOfPredefined(token) : std::nullopt) {
                token.text = *value;
                token.kind = Token::Number;
                token.pasted = true;
            }
            token.builtinMacro = token.kind == Token::Word && isBuiltinMacro(token.text);
            result.push_back(token);
        }
    }

    Unit& unit_;
    Span prelude_;
    const Profile& profile_;
    const Limits& limits_;
    const ForcedBranches& forced_;
    Lexer lexer_;
    Token ahead_;
    bool started_ = false;
    std::string_view version_ = "110";
    struct {
        std::size_t offset = 0;
        std::ptrdiff_t line = 1;
    } counted_; ///< How far lines have been counted for `__LINE__`.
    std::vector<OpenIf> open_;
    std::unordered_map<std::string_view, const Macro*> macros_; ///< Null after `#undef`.
    std::unordered_set<const Macro*> busy_;
    std::size_t depth_ = 0;
};

void preprocess(Unit& unit, Span prelude, const Profile& profile, const Limits& limits, const ForcedBranches& forced) {
    Preprocessor(unit, prelude, profile, limits, forced).run();
}

struct DirectiveFollower::State {
    State(const Profile& profile, const Limits& limits) : preprocessor(unit, {}, profile, limits, unforced) {}

    Unit unit;
    ForcedBranches unforced;
    Preprocessor preprocessor;
};

DirectiveFollower::DirectiveFollower(const Profile& profile, const Limits& limits)
    : state_(std::make_unique<State>(profile, limits)) {}

DirectiveFollower::~DirectiveFollower() = default;

std::optional<LimitHit> DirectiveFollower::follow(const Directive& directive) {
    try {
        state_->preprocessor.obey(directive);
        return std::nullopt;
    } catch (const PastLimit& past) {
        return LimitHit{past.limit, past.what};
    }
}

bool DirectiveFollower::isOn() const {
    return state_->preprocessor.active();
}

void takeEveryBranch(Unit& unit, const Limits& limits) {
    std::unordered_set<std::string_view> macros;
    Lexer lexer(unit.text);
    Token next = lexer.next();
    while (next.kind != Token::End) {
        if (++unit.work > limits.shaderTokens)
            throw PastLimit{&Limits::shaderTokens, "this shader is too long"};
        if (next.is("#") && next.startsLine) {
            const Directive& directive = unit.directives.emplace_back(readDirective(lexer, next));
            if (directive.name == "define" && !directive.arguments.empty())
                macros.insert(directive.arguments[0].text);
        } else if (const Token token = std::exchange(next, lexer.next());
                   !token.startsLine || !next.startsLine || !macros.contains(token.text)) {
            unit.tokens.push_back(token);
        }
    }
    unit.tokens.push_back(next);
}

} // namespace vpfx::glsl
