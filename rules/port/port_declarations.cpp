#include "rules/port/porter.hpp"
#include "rules/support/values.hpp"
#include <utility>

namespace vpfx::rules {

namespace {

constexpr std::string_view standInMark = " // vpfx-lint: a stand-in, because VPFX has nothing like it";

glsl::Type typeOf(std::string_view name) {
    return glsl::typeNamed(name).value_or(glsl::Type{});
}

bool soundsLikeCoordinate(std::string_view name) {
    const std::string folded = lower(name);
    return !folded.starts_with("lm") && !contains(folded, "light") &&
           (contains(folded, "coord") || contains(folded, "uv") || folded == "st" || folded == "tc" ||
            folded == "v_st");
}

} // namespace

void Porter::take(const HostName& known, const glsl::Type& declared, Span where) {
    if (known.kind == HostName::Corner && corner_.empty()) {
        corner_ = fresh("corner");
        header_.push_back(fmt::format(
            "vec2 {} = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0; // one triangle covers the screen", corner_));
    }
    const glsl::Type hostType = declared.base != glsl::Type::Unknown && !known.isList
                                    ? declared
                                    : typeOf(known.hostType.empty() ? known.type : known.hostType);
    const Meaning& meaning = meanings_[std::string(known.name)] = {replaceAll(known.text, "$", corner_),
                                                                   typeOf(known.type), hostType, known.isList};
    if (known.kind == HostName::Function)
        introduced_.emplace(known.text);
    mark(known.host, known.name,
         known.kind == HostName::Corner ? "is made from `gl_VertexID`"
         : known.type == "mat4"         ? "is a constant"
                                        : "is " + quote(meaning.text),
         where, known.kind == HostName::Corner);
}

std::string Porter::takeSampler(std::string_view name, const HostName* known, Span where) {
    // Of samplers with names of the author's own, the first is taken for the scene.
    const bool isFirst = !introduced_.contains("the scene") && !anyOf(unit_.symbols, [](const glsl::Symbol& one) {
        return one.name == "colortex0" || one.name == "gcolor";
    });
    const std::string_view capability = known                            ? known->text
                                        : contains(lower(name), "depth") ? "scene_depth"
                                        : name == "shadow"               ? "shadow_depth"
                                        : isFirst                        ? "scene_color"
                                                                         : "";
    if (capability == "scene_color")
        introduced_.emplace("the scene");
    const std::string_view stem = name.starts_with("iChannel") ? name.substr(1)
                                  : name.ends_with(samplerSuffix) && name != samplerSuffix
                                      ? name.substr(0, name.size() - samplerSuffix.size())
                                      : name;
    const std::string sampler = inputs_.samplerFor(capability, upper(stem.substr(0, 1)) + std::string(stem.substr(1)));
    const bool standsIn = capability.empty() && inputs_.isNew(sampler);
    meanings_[std::string(name)] = {sampler};
    mark(known ? known->host : Host::None, name, standsIn ? "" : "is " + quote(sampler), where, known != nullptr);
    const glsl::Symbol* declared = unit_.global(sampler);
    if ((declared && declared->type.base == glsl::Type::Sampler && declared->name != name) ||
        !introduced_.insert(sampler).second)
        return "";
    return fmt::format("uniform sampler2D {};{}", sampler,
                       standsIn ? " // vpfx-lint: a stand-in that reads the scene; give it a texture in the graph"
                                : "");
}

std::vector<const glsl::Symbol*> Porter::vertexOutputs() const {
    const Shader* vertex =
        inputs_.passes.empty() ? nullptr : facts_.shaders.of(inputs_.passes[0]->shader(Stage::Vertex));
    std::vector<const glsl::Symbol*> outputs;
    for (const glsl::Node* declaration : vertex && vertex->unit ? vertex->unit->top : std::vector<const glsl::Node*>())
        for (const glsl::Node* variable : declaration->children)
            if (variable->kind == glsl::Node::Variable &&
                (variable->symbol->storage == glsl::Symbol::Out ||
                 anyOf(
                     std::span(vertex->unit->tokens).subspan(declaration->first, variable->first - declaration->first),
                     [](const glsl::Token& word) { return word.is("varying"); })))
                outputs.push_back(variable->symbol);
    return outputs;
}

std::string Porter::takeCoordinate(std::string_view name, glsl::Type type, Span where) {
    const std::vector<const glsl::Symbol*> outputs = vertexOutputs();
    const auto* output = findIf(outputs, [](const glsl::Symbol* one) { return one->type == typeOf("vec2"); });
    const Shader* vertex =
        inputs_.passes.empty() ? nullptr : facts_.shaders.of(inputs_.passes[0]->shader(Stage::Vertex));
    const bool fromOldVertex = name == "gl_TexCoord" && vertex && contains(vertex->file.text(), "gl_TexCoord");
    const std::string given(fromOldVertex ? "texCoord" : output ? (*output)->name : "");
    meanings_[std::string(name)] = {given.empty() ? "(gl_FragCoord.xy * vpfx_InvViewSize)" : given,
                                    fromOldVertex ? type : typeOf("vec2"), type, name == "gl_TexCoord"};
    mark(name == "gl_TexCoord" || lower(name) == "texcoord" ? Host::OldGlsl : Host::None, name,
         "is " + quote(meanings_[std::string(name)].text), where, name == "gl_TexCoord");
    const glsl::Symbol* declared = unit_.global(given);
    if (given.empty() || (declared && declared->storage == glsl::Symbol::In && declared->name != name) ||
        !introduced_.insert(given).second)
        return "";
    return fmt::format("in {} {};", fromOldVertex ? "vec4" : "vec2", given);
}

std::string Porter::standIn(const glsl::Symbol& variable, const HostName* known) {
    hostSymbols_.erase(&variable);
    mark(known ? known->host : Host::None, variable.name, "", unit_.tokens[variable.token].spelling());
    glsl::Type element = variable.type;
    element.length = 0;
    // One is harmless as a factor, a divisor or a size, and zero as an offset.
    const auto isNamed = [name = lower(variable.name)](const char* part) { return contains(name, part); };
    const bool multiplies =
        element.columns > 1 || (element.length == variable.type.length &&
                                !anyOf(std::array{"offset", "add", "bias", "angle", "pos", "mouse"}, isNamed));
    std::string value = known && known->kind == HostName::Missing
                            ? (typeOf(known->type) == element ? std::string(known->text)
                                                              : fmt::format("{}({})", element.name(), known->text))
                        : multiplies ? replaceAll(zeroOf(element), "0.0", "1.0")
                                     : zeroOf(element);
    if (known && known->kind == HostName::Missing && typeOf(known->type).rows < element.rows)
        value = zeroOf(element);
    if (variable.type.length > 0)
        value =
            fmt::format("{}[]({})", element.name(),
                        join(std::vector(static_cast<std::size_t>(std::min(variable.type.length, 4096)), value), ", "));
    if (value.empty())
        port_.limits.push_back(fmt::format("{} needs a value from you", quote(variable.name)));
    return fmt::format("{}{} {}{};{}", value.empty() ? "" : "const ", variable.type.name(), variable.name,
                       variable.initialiser() ? " = " + unit_.spell(*variable.initialiser())
                       : value.empty()        ? ""
                                              : " = " + value,
                       standInMark);
}

std::optional<std::string> Porter::portUniform(const glsl::Symbol& variable) {
    const Span where = unit_.tokens[variable.token].spelling();
    const HostName* known = hostName(variable.name);
    const bool isUsed = !variable.uses.empty() || std::ranges::count(words_, variable.name, &glsl::Token::text) > 1;
    if (variable.type.base == glsl::Type::Sampler) {
        if (inputs_.keep(variable.name))
            return std::nullopt;
        hostSymbols_.insert(&variable);
        known = known && known->kind == HostName::Picture ? known : nullptr;
        if (unit_.tokens[variable.node->parent->children[0]->first - 1].is("sampler2DShadow"))
            port_.limits.push_back(
                fmt::format("a comparing sampler such as {} cannot be ported: see the shadow recipe in the cookbook",
                            quote(variable.name)));
        if (!isUsed)
            mark(known ? known->host : Host::None, variable.name, "is not used, and goes", where, known != nullptr);
        return isUsed ? takeSampler(variable.name, known, where) : "";
    }
    hostSymbols_.insert(&variable);
    if (const Builtin* builtin = facts_.pack.profile.offers(variable.name); builtin && unit_.hasPrelude) {
        meanings_[std::string(variable.name)] = {std::string(variable.name), typeOf(builtin->type), variable.type};
        mark(variable.name.starts_with("vpfx_") ? Host::None : Host::Iris, variable.name,
             "is built in, and needs no declaration", where);
        signs_ -=
            port_.host == Host::Iris && !hasStructure_ && signs_ > 1 ? 1 : 0; // by themselves these are collisions
        return "";
    }
    if (known && known->kind == HostName::Value && (typeOf(known->type).rows > 1) == (variable.type.rows > 1)) {
        take(*known, variable.type, where);
        return "";
    }
    if (isUsed)
        return standIn(variable, known);
    mark(known ? known->host : Host::None, variable.name, "is not used, and goes", where);
    return "";
}

std::string Porter::portAttribute(const glsl::Symbol& variable) {
    hostSymbols_.insert(&variable);
    const HostName* known = hostName(variable.name);
    const bool isPosition = contains(lower(variable.name), "pos") || contains(lower(variable.name), "vert");
    if ((!known || known->kind != HostName::Corner) &&
        (variable.type.rows < 2 || (!isPosition && !soundsLikeCoordinate(variable.name))))
        return standIn(variable, nullptr);
    const HostName guessed{Host::None, HostName::Corner, variable.name, isPosition ? "($ * 2.0 - 1.0)" : "$", "vec2"};
    take(known && known->kind == HostName::Corner ? *known : guessed, variable.type,
         unit_.tokens[variable.token].spelling());
    return "";
}

std::optional<std::string> Porter::portInput(const glsl::Symbol& variable, bool isVarying) {
    if (shader_.stage == Stage::Vertex)
        return isVarying ? std::nullopt : std::optional(portAttribute(variable));
    const std::vector<const glsl::Symbol*> outputs = vertexOutputs();
    if (inputs_.passes.empty() || anyOf(outputs, [&](const glsl::Symbol* one) {
            return one->name == variable.name && one->type == variable.type;
        }))
        return std::nullopt;
    hostSymbols_.insert(&variable);
    const Span where = unit_.tokens[variable.token].spelling();
    if (const HostName* known = hostName(variable.name); known && known->kind == HostName::Value) {
        take(*known, variable.type, where);
        return "";
    }
    const bool isOnlyOne = std::ranges::count_if(unit_.symbols, [](const glsl::Symbol& one) {
                               return one.global && one.isDeclared() && one.storage == glsl::Symbol::In;
                           }) == 1;
    if (variable.type.isPlain() && variable.type.rows > 1 &&
        (soundsLikeCoordinate(variable.name) || (isOnlyOne && variable.type.rows == 2)))
        return takeCoordinate(variable.name, variable.type, where);
    return variable.uses.empty() ? "" : standIn(variable, nullptr);
}

void Porter::portDeclaration(const glsl::Node& declaration) {
    const std::optional<Span> span = unit_.spanOf(declaration);
    if (declaration.children.empty() || !shader_.placeOf(span) || declaration[0].symbol->type.record)
        return;
    const auto front = std::span(unit_.tokens).subspan(declaration.first, declaration[0].first - declaration.first);
    const glsl::Token* oldWord =
        findIf(front, [](const glsl::Token& word) { return word.is("varying") || word.is("attribute"); });
    const bool isVarying = oldWord && oldWord->is("varying");
    if (oldWord)
        mark(Host::OldGlsl, oldWord->text,
             !isVarying                       ? "is made from `gl_VertexID`"
             : shader_.stage == Stage::Vertex ? "is `out`"
                                              : "is `in`",
             oldWord->spelling(), true);
    std::vector<std::optional<std::string>> lines;
    for (const glsl::Node* node : declaration.children) {
        const glsl::Symbol& variable = *node->symbol;
        std::optional<std::string>& line = lines.emplace_back();
        if (variable.storage == glsl::Symbol::Uniform) {
            line = portUniform(variable);
        } else if (variable.storage == glsl::Symbol::In) {
            line = portInput(variable, isVarying);
        } else if (variable.storage == glsl::Symbol::Out && shader_.stage == Stage::Fragment) {
            if (std::exchange(hasOutput_, true))
                line = fmt::format("{} {}; // vpfx-lint: not stored, because a pass has one output",
                                   variable.type.name(), variable.name);
            else
                output_ = variable.name;
        } else if (variable.name.ends_with("Format") && variable.initialiser() &&
                   variable.initialiser()->kind == glsl::Node::Name && !variable.initialiser()->symbol) {
            mark(Host::Iris, variable.name, "goes, because every target has 8 bits",
                 unit_.tokens[variable.token].spelling());
            line = "";
        }
    }
    const std::string direction = shader_.stage == Stage::Vertex ? "out" : "in";
    if (!anyOf(lines, [](const auto& line) { return line.has_value(); })) {
        if (isVarying)
            replace(oldWord->spelling(), direction);
        return;
    }
    std::vector<std::string> kept;
    for (std::size_t at = 0; at < lines.size(); ++at)
        if (const std::string line = lines[at].value_or(unit_.declarationOf(*declaration[at].symbol) + ';');
            !line.empty())
            kept.push_back(line);
    const std::string_view rest = Span{span->end, nextLine(unit_.text, span->end)}.of(unit_.text);
    const bool hidesRest =
        !kept.empty() && contains(kept.back(), "//") && !trim(rest).empty() && !trim(rest).starts_with("//");
    kept.empty() ? remove(*span) : replace(*span, join(kept, lineEnd_) + (hidesRest ? lineEnd_ : ""));
}

void Porter::takeUndeclared() {
    const auto takeName = [&](std::string_view name, Span where) {
        const HostName* known = hostName(name);
        if (!known || meanings_.contains(name) ||
            anyOf(port_.names, [&](const auto& pair) { return pair.first == name; }))
            return;
        std::string line;
        if (known->kind == HostName::Picture) {
            line = takeSampler(name, known, where);
        } else if (known->kind == HostName::Missing) {
            mark(known->host, name, "", where);
            const bool isHidden = anyOf(unit_.macros, [&](const glsl::Macro& macro) {
                return macro.name.is(name) && macro.whole.begin < where.begin;
            });
            if (!unit_.global(name) || isHidden)
                line = fmt::format("const {} {} = {};{}", known->type, name, known->text, standInMark);
        } else {
            take(*known, {}, where);
        }
        if (!line.empty())
            header_.push_back(line);
    };
    for (const glsl::Node& node : unit_.nodes) {
        const glsl::Token& token = unit_.tokens[node.token];
        if ((node.kind != glsl::Node::Name && node.kind != glsl::Node::Call) ||
            (node.symbol && node.symbol->isDeclared()) || !shader_.isAuthors(token))
            continue;
        if (node.text == "gl_FragColor" || node.text == "gl_FragData") {
            takeOutput(node);
        } else if (node.text == "gl_TexCoord" && !meanings_.contains(node.text) && shader_.stage == Stage::Vertex) {
            meanings_["gl_TexCoord"] = {"texCoord", {}, {}, true};
            introduced_.emplace("texCoord");
            header_.emplace_back("out vec4 texCoord;");
            mark(Host::OldGlsl, node.text, "is `texCoord`", token.spelling(), true);
        } else if (node.text == "gl_TexCoord" && !meanings_.contains(node.text)) {
            header_.push_back(takeCoordinate(node.text, typeOf("vec4"), token.spelling()));
        } else if (node.calls("saturate") && introduced_.emplace("saturate()").second) {
            header_.emplace_back("#define saturate(x) clamp(x, 0.0, 1.0)");
            mark(Host::None, node.text, "is `clamp(x, 0.0, 1.0)`", token.spelling());
        } else {
            takeName(node.text, token.spelling());
        }
    }
    // Code that is switched off is ported too, so that it can be switched on.
    for (std::size_t at = 0; at < words_.size() && !port_.names.empty(); ++at) {
        const HostName* known = words_[at].kind == glsl::Token::Word ? hostName(words_[at].text) : nullptr;
        const auto isOwn = [&](const auto& list, auto name) {
            return anyOf(list, [&](const auto& one) { return name(one) == known->name; });
        };
        if (known && !roles_.contains(words_[at].at) &&
            (known->host == Host::Shadertoy || known->host == Host::OldGlsl) && known->kind != HostName::Picture &&
            !isOwn(unit_.symbols, [](const glsl::Symbol& one) { return one.name; }) &&
            !isOwn(unit_.macros, [](const glsl::Macro& one) { return one.name.text; }))
            takeName(known->name, words_[at].spelling());
    }
}

} // namespace vpfx::rules
