#include "core/glsl/functions.hpp"
#include "rules/port/porter.hpp"

namespace vpfx::rules {

namespace {

/// Older hosts lack functions such as `round` and `inverse`, so their shaders bring their own.
bool redefinesStandard(const glsl::Symbol& symbol, const Profile& profile) {
    const glsl::StandardFunction* standard = glsl::standardFunction(symbol.name);
    return symbol.kind == glsl::Symbol::Function &&
           (has(profile.takenFunctions, symbol.name) ||
            (standard && split(standard->parameters, ',').size() == symbol.members.size() &&
             allOf(symbol.members, [](const glsl::Symbol* parameter) { return !parameter->type.record; })));
}

} // namespace

void Porter::findRoles() {
    const auto give = [&](std::uint32_t token, Role role) {
        if (!unit_.tokens[token].pasted)
            roles_[unit_.tokens[token].at] |= role;
    };
    const auto roleOf = [&](const glsl::Symbol* symbol) {
        return symbol && symbol->isDeclared() && !hostSymbols_.contains(symbol) ? Own : Foreign;
    };
    for (std::uint32_t token = 0; token + 1 < unit_.tokens.size(); ++token)
        give(token, Read);
    for (const glsl::Symbol& symbol : unit_.symbols)
        if (symbol.isDeclared())
            give(symbol.token, roleOf(&symbol));
    for (const glsl::Mention& mention : unit_.mentions)
        give(mention.token, roleOf(mention.symbol));
    for (const glsl::Node& node : unit_.nodes)
        if (node.kind == glsl::Node::Name || node.kind == glsl::Node::Call ||
            (node.kind == glsl::Node::Field && node.symbol))
            give(node.token, roleOf(node.symbol));
    for (const glsl::MacroUse& use : unit_.macroUses)
        roles_[use.spelling.begin] = shader_.isAuthors(use.macro->name) ? Own : Read;
    for (const glsl::Macro& macro : unit_.macros) {
        roles_[macro.name.at] = Own;
        for (auto word = std::ranges::lower_bound(words_, macro.name.at + 1, {}, &glsl::Token::at);
             word != words_.end() && word->at < macro.whole.end; ++word)
            if (has(macro.parameters, word->text))
                roles_[word->at] = Read;
    }
}

void Porter::takeOutput(const glsl::Node& name) {
    const bool isIndexed = name.text == "gl_FragData" && name.parent && name.parent->kind == glsl::Node::Index;
    const double index = isIndexed && (*name.parent)[1].value ? (*(*name.parent)[1].value)[0] : 0;
    if (output_.empty())
        header_.push_back(fmt::format("out vec4 {};", output_ = fresh("result")));
    mark(Host::OldGlsl, name.text, fmt::format("is an `out vec4` of your own, such as `{}`", output_),
         unit_.tokens[name.token].spelling(), true);
    meanings_[std::string(name.text)] = {output_, {}, {}, name.text == "gl_FragData"};
    if (const std::optional<Span> span = index != 0 ? unit_.spanOf(*name.parent) : std::nullopt) {
        const std::string spare = fmt::format("unusedOutput{:g}", index);
        if (introduced_.insert(spare).second) {
            header_.push_back(fmt::format("vec4 {}; // vpfx-lint: not stored, because a pass has one output", spare));
            port_.limits.push_back(
                fmt::format("`gl_FragData[{:g}]` cannot be ported, because a pass has one output", index));
        }
        replace(*span, spare);
    }
}

void Porter::chooseNewNames() {
    const Profile& profile = facts_.pack.profile;
    const auto consider = [&](std::string_view name, bool redefines, bool isMacro) {
        const bool clashes = introduced_.contains(name) || profile.prelude.names.contains(name) ||
                             (!isMacro && (glsl::isReserved(name) || (name == "sample" && signs_ > 1) || redefines));
        if (clashes && !newNames_.contains(name)) {
            const std::string_view stem = name.starts_with("vpfx_") ? name.substr(5) : name;
            newNames_.emplace(name, fresh("my" + upper(stem.substr(0, 1)) + std::string(stem.substr(1))));
        }
    };
    for (const glsl::Symbol& symbol : unit_.symbols) {
        const bool isInterface = symbol.global &&
                                 (symbol.storage == glsl::Symbol::In || symbol.storage == glsl::Symbol::Uniform) &&
                                 introduced_.contains(symbol.name);
        if (symbol.isDeclared() && !hostSymbols_.contains(&symbol) && shader_.isAuthors(unit_.tokens[symbol.token]) &&
            !isInterface && !(symbol.kind == glsl::Symbol::Member && introduced_.contains(symbol.name)))
            consider(symbol.name, redefinesStandard(symbol, profile), false);
    }
    for (const glsl::Macro& macro : unit_.macros)
        if (shader_.isAuthors(macro.name))
            consider(macro.name.text, false, true);

    // Where one spelling in a macro means the author's variable in one use and the host's in another, the name stays.
    for (const glsl::Token& word : words_) {
        const auto role = roles_.find(word.at);
        const auto meaning = meanings_.find(word.text);
        if (role == roles_.end() || (role->second & (Own | Foreign)) != (Own | Foreign) || meaning == meanings_.end() ||
            meaning->second.type.base == glsl::Type::Unknown)
            continue;
        const Meaning& given = meaning->second;
        const std::string type = given.hostType.name();
        header_.push_back(fmt::format(
            "{} {} = {};", type, word.text,
            given.type == given.hostType
                ? given.text
                : fmt::format("{}({}{})", type, given.text, given.hostType.rows > given.type.rows ? ", 1.0" : "")));
        meanings_.erase(meaning);
    }
}

/// Shadertoy's channels can be cube maps, which VPFX does not have.
void Porter::portDirectionLookups() {
    std::string helper;
    for (const glsl::Node& call : unit_.nodes) {
        if (call.kind != glsl::Node::Call || call.symbol ||
            !has(std::array{"texture", "textureLod", "textureCube"}, call.text) || call.children.size() < 2 ||
            call[1].type.rows != 3 || !meanings_.contains(call[0].text))
            continue;
        if (helper.empty()) {
            header_.push_back(
                fmt::format("vec2 {}(vec3 d) {{ return vec2(atan(d.x, d.z + 1e-9) / 6.2831853, atan(d.y, length(d.xz) "
                            "+ 1e-9) / 3.1415927) + 0.5; }} // vpfx-lint: a stand-in for a cube map",
                            helper = fresh("panorama")));
            port_.limits.emplace_back(
                "a cube map or a volume cannot be ported, so the fix reads a flat picture in its place");
        }
        // By the comma and the bracket, which no other edit touches.
        const glsl::Token& comma = unit_.tokens[call[1].first - 1];
        const glsl::Token& after = unit_.tokens[call[1].last + 1];
        const bool spaced = unit_.text[comma.at + 1] == ' ';
        replace({comma.at, comma.at + (spaced ? 2U : 1U)}, ", " + helper + '(');
        replace(after.spelling(), ')' + std::string(after.text));
    }
}

std::size_t Porter::portForeignWord(std::size_t at, const Meaning& meaning) {
    const auto wordAt = [&](std::size_t index) { return index < words_.size() ? words_[index].text : ""; };
    std::size_t last = at;
    if (meaning.isList && wordAt(at + 1) == "[")
        for (std::size_t open = 0; ++last < words_.size() - 1 &&
                                   (open += wordAt(last) == "[" ? 1 : 0, open -= wordAt(last) == "]" ? 1 : 0) > 0;) {
        }
    if (wordAt(at) == "ftransform" && wordAt(at + 2) == ")")
        last += 2;
    std::string text = meaning.text;
    const std::string_view swizzle = wordAt(last + 1) == "." ? wordAt(last + 2) : "";
    const bool fits = !swizzle.empty() && meaning.type.base == meaning.hostType.base &&
                      allOf(swizzle, [&](char letter) { return glsl::componentOf(letter) < meaning.type.rows; });
    if (fits && meaning.type.rows == 2 && meaning.hostType.rows > 2 && (swizzle == "xy" || swizzle == "st")) {
        last += 2;
    } else if (!fits && meaning.type != meaning.hostType) {
        const int more = meaning.hostType.rows - meaning.type.rows;
        const bool isSize = text == "vpfx_ViewSize";
        text = fmt::format("{}({}{})", meaning.hostType.name(),
                           text.starts_with('(') ? text.substr(1, text.size() - 2) : text,
                           more == 2                          ? ", 0.0, 1.0"
                           : more != 1                        ? ""
                           : isSize || meaning.type.rows == 3 ? ", 1.0"
                                                              : ", 0.0");
    }
    if (text != words_[at].text)
        replace({words_[at].at, words_[last].spelling().end}, text);
    return last;
}

void Porter::portWords() {
    std::set<std::string_view> own;
    std::set<std::string_view> members;
    for (const glsl::Symbol& symbol : unit_.symbols)
        if (symbol.isDeclared() && !hostSymbols_.contains(&symbol))
            (symbol.kind == glsl::Symbol::Member ? members : own).insert(symbol.name);
    for (const glsl::Macro& macro : unit_.macros)
        own.insert(macro.name.text);
    for (std::size_t at = 0; at < words_.size(); ++at) {
        const glsl::Token& word = words_[at];
        const auto done = rewritten_.upper_bound(word.at);
        if (word.kind != glsl::Token::Word || (done != rewritten_.begin() && std::prev(done)->second > word.at))
            continue;
        const auto known = roles_.find(word.at);
        const bool isField = at > 0 && words_[at - 1].is(".");
        const auto meaning = meanings_.find(word.text);
        // What was never read, in an unused macro or behind an `#if`, goes by its name alone.
        const unsigned role =
            isField                 ? (members.contains(word.text) ? Own : Read)
            : known != roles_.end() ? static_cast<Role>(known->second)
            : own.contains(word.text) && !(meaning != meanings_.end() && facts_.pack.profile.offers(word.text))
                ? Own
                : Foreign;
        if (const auto name = newNames_.find(word.text); (role & Own) != 0 && name != newNames_.end())
            replace(word.spelling(), name->second);
        else if ((role & Foreign) != 0 && meaning != meanings_.end())
            at = portForeignWord(at, meaning->second);
        else if (const HostName* type = role == Read && word.text.starts_with("float") ? hostName(word.text) : nullptr)
            replace(word.spelling(), std::string(type->text));
    }
}

} // namespace vpfx::rules
