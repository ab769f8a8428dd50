#include "rules/port/port.hpp"

#include "core/glsl/typing.hpp"
#include "core/text/unicode.hpp"
#include "rules/port/porter.hpp"

namespace vpfx::rules {

std::string Port::advice(std::string_view only) const {
    std::vector<std::string> parts;
    std::vector<std::string> missing;
    for (const auto& [name, becomes] : names)
        if (only.empty() || name == only)
            becomes.empty() ? missing.push_back(quote(name))
                            : parts.push_back(fmt::format("{} {}", quote(name), becomes));
    if (!missing.empty())
        parts.push_back(
            fmt::format("VPFX has nothing like {}, for which the fix puts in a marked stand-in", join(missing, ", ")));
    if (only.empty())
        parts.insert(parts.end(), limits.begin(), limits.end());
    return join(parts, "; ");
}

void Port::offerTo(Finding& finding) const {
    if (finding.said.fix || edits.empty())
        return;
    finding.said.fix = Fix{.title = isWhole ? "port it to VPFX" : "use VPFX's own names",
                           .edits = edits,
                           .safe = false,
                           .unblocks = true,
                           .rewrites = true};
}

std::optional<Port> portOf(const Facts& facts, const Shader& shader) {
    return shader.unit && !shader.unit->limit && !looksLikeUtf16(shader.file.text()) ? Porter(facts, shader).run()
                                                                                     : std::nullopt;
}

void adviseOnStray(Finding& finding, const Facts& facts, const Shader& shader, std::string_view word) {
    const std::optional<Port> port = portOf(facts, shader);
    if (const std::string advice = port ? port->advice(word) : ""; !advice.empty())
        port->offerTo(finding.help("{}{}", advice.starts_with('`') ? "in a VPFX shader, " : "", advice));
}

Porter::Porter(const Facts& facts, const Shader& shader)
    : facts_(facts), shader_(shader), unit_(*shader.unit), lineEnd_(shader.file.source->lineEnd()),
      inputs_(facts.pack, shader) {
    for (const glsl::Token& token : glsl::tokenize(unit_.text)) {
        if (!shader.isAuthors(token))
            continue;
        words_.push_back(token);
        if (token.kind == glsl::Token::Word)
            taken_.emplace(token.text);
    }
}

void Porter::mark(Host host, std::string_view name, std::string becomes, Span where, bool structural) {
    if (anyOf(port_.names, [&](const auto& known) { return known.first == name; }))
        return;
    port_.names.emplace_back(name, std::move(becomes));
    hasStructure_ = hasStructure_ || structural;
    signs_ += host != Host::None ? 1 : 0;
    if (host > port_.host || !port_.place.file) {
        port_.host = host;
        port_.place = shader_.prepared.text().originOf(where).place;
    }
}

void Porter::replace(Span span, std::string text) {
    if (const std::optional<Place> place = shader_.placeOf(span); place && edited_.insert(*place).second) {
        rewritten_[span.begin] = span.end;
        port_.edits.push_back({*place, std::move(text)});
    }
}

void Porter::remove(Span span) {
    const std::size_t count = port_.edits.size();
    replace(span, "");
    if (count == port_.edits.size())
        return;
    Place& place = port_.edits.back().where;
    const Span line = place.file->wholeLineAt(place.span->begin);
    if (trim(line.of(place.file->text())) == trim(place.text()) && line.begin > 0)
        place.span = line;
}

std::string Porter::fresh(std::string name) {
    while (!taken_.insert(name).second)
        name += '2';
    return name;
}

void Porter::addMain() {
    const glsl::Symbol* function = unit_.global("mainImage");
    const glsl::Macro* macro = findIf(unit_.macros, [](const glsl::Macro& one) { return one.name.is("mainImage"); });
    if (unit_.global("main") || shader_.stage != Stage::Fragment ||
        !((function && function->members.size() == 2) || macro)) {
        for (const char* other : {"mainSound", "mainCubemap"})
            if (const glsl::Symbol* entry = unit_.global("main") ? nullptr : unit_.global(other)) {
                mark(Host::Shadertoy, other, "draws no picture", unit_.tokens[entry->token].spelling(), true);
                port_.limits.emplace_back("only the Image tab can be ported");
                ++signs_;
            }
        return;
    }
    mark(Host::Shadertoy, "mainImage", "is called from a new `main`",
         macro ? macro->name.spelling() : unit_.tokens[function->token].spelling(), true);
    port_.place = shader_.originOf(macro ? macro->name : unit_.tokens[function->token]).place;
    ++signs_;
    if (!hasOutput_ && output_.empty())
        header_.push_back(fmt::format("out vec4 {};", output_ = fresh("result")));
    const std::string colour = fresh("shade");
    const std::string position = fresh("pixel");
    // Shadertoy shows no alpha, but keeps a buffer's. Its coordinates are the screen's, whatever the size of the
    // target.
    const Target* target = inputs_.passes.empty() || !inputs_.passes[0]->output
                               ? nullptr
                               : facts_.pack.customTarget(inputs_.passes[0]->output.name());
    const std::string text =
        fmt::format("\nvoid main() {{\n    vec4 {0} = vec4(0.0);\n    vec2 {1} = gl_FragCoord.xy{2};\n    "
                    "mainImage({0}, {1});\n    {3} = {4};\n}}\n",
                    colour, position, target && target->scale() != 1 ? fmt::format(" / {:#g}", target->scale()) : "",
                    output_, target ? colour : fmt::format("vec4(vec3({}), 1.0)", colour));
    const Source& file = *shader_.file.source;
    port_.edits.push_back({pointAt(file, file.text().size()),
                           replaceAll((file.text().ends_with('\n') ? "" : "\n") + text, "\n", lineEnd_)});
}

bool Porter::needsNewerSyntax() const {
    return contains(unit_.text, "\\\n") || contains(unit_.text, "\\\r") ||
           anyOf(unit_.nodes, [](const glsl::Node& node) {
               const bool changingConstant =
                   node.kind == glsl::Node::Variable && node.symbol && node.symbol->storage == glsl::Symbol::Const &&
                   !node.symbol->global && anyNode(node, [](const glsl::Node& part) {
                       return part.kind == glsl::Node::Name
                                  ? !part.symbol || part.symbol->storage != glsl::Symbol::Const
                                  : part.kind == glsl::Node::Call && part.symbol;
                   });
               const bool converts = node.is(glsl::Node::Jump, "return") && !node.children.empty() &&
                                     node[0].type.isWhole() && functionOf(node) &&
                                     functionOf(node)->type.base != node[0].type.base;
               return node.kind == glsl::Node::List || (node.kind == glsl::Node::Field && node[0].type.isScalar()) ||
                      (node.kind == glsl::Node::Length && node[0].type.length == 0) || changingConstant || converts;
           });
}

/// After the comments at the top, which often hold a licence, but before those that belong to the first code.
std::size_t Porter::headerOffset() const {
    const Source& file = *shader_.file.source;
    const std::string_view text = file.text();
    std::size_t begin = text.starts_with(utf8Bom) ? utf8Bom.size() : 0;
    std::size_t end = text.size();
    glsl::Lexer lexer(text);
    lexer.skipTo(begin);
    for (glsl::Token token = lexer.next(); token.kind != glsl::Token::End;) {
        end = token.at;
        if (!token.is("#") || glsl::readDirective(lexer, token).name != "version")
            break;
        begin = nextLine(text, end);
        end = text.size();
    }
    std::size_t offset = begin;
    for (std::size_t line = begin, open = 0; line < end; line = nextLine(text, line)) {
        const std::string_view words = trim(file.lineAt(line).of(text));
        open = words.starts_with("//") && open == 0            ? 0
               : words.rfind("*/") + 1 > words.rfind("/*") + 1 ? 0
               : contains(words, "/*")                         ? 1
                                                               : open;
        if (words.empty() && open == 0)
            offset = nextLine(text, line);
    }
    const std::size_t code = file.lineAt(end).begin;
    const std::string comments = lower(Span{offset, std::max(offset, code)}.of(text));
    const bool isNotice = contains(comments, "licen") || contains(comments, "copyright") || text.substr(end, 1) == "#";
    return code > offset && isNotice && allOf(Span{code, end}.of(text), isSpace) ? code : offset;
}

void Porter::addHeader() {
    const Source& file = *shader_.file.source;
    std::vector<std::string> top;
    const glsl::Directive* version =
        findIf(unit_.directives, [](const glsl::Directive& one) { return one.name == "version"; });
    const int number = version ? glsl::versionNumber(*version) : 0;
    const bool isPlain = version && (version->arguments.size() == 1 ||
                                     (version->arguments.size() == 2 && version->arguments[1].is("core")));
    if (version && (number < facts_.pack.profile.lowestVersion || !isPlain))
        mark(Host::OldGlsl, trim(version->whole.of(unit_.text)), "is `#version 330`", version->whole);
    signs_ += version ? 0 : 1;
    port_.isWhole = signs_ >= 3 || (signs_ >= 2 && hasStructure_);
    if (port_.isWhole || !isPlain || number < facts_.pack.profile.lowestVersion)
        top.emplace_back("#version 330");
    if (port_.isWhole && needsNewerSyntax() && !taken_.contains("GL_ARB_shading_language_420pack"))
        top.emplace_back("#extension GL_ARB_shading_language_420pack : enable");
    if (port_.isWhole && anyOf(unit_.nodes, [](const glsl::Node& node) {
            return node.kind == glsl::Node::Call && !node.symbol &&
                   (node.text.ends_with("2x16") || node.text.ends_with("4x8"));
        }))
        top.emplace_back("#extension GL_ARB_shading_language_packing : enable");

    // These edits are on the file itself, because the prelude is put in after `#version`.
    const std::size_t start = file.text().starts_with(utf8Bom) ? utf8Bom.size() : 0;
    Edit first{{&file, Span{0, top.empty() ? 0 : start}}, top.empty() ? "" : join(top, lineEnd_) + lineEnd_};
    const std::string_view body = file.text().substr(start);
    for (const glsl::Directive& line :
         top.empty() ? std::vector<glsl::Directive>() : glsl::findDirectives(body, {"version", "extension"})) {
        const std::string_view name = line.arguments.empty() ? "" : line.arguments[0].text;
        if (line.name == "extension" && !name.starts_with("GL_OES_") && !name.ends_with("_texture_lod") &&
            !name.ends_with("_gpu_shader4") && !name.ends_with("_draw_buffers"))
            continue;
        const Span whole{start + line.whole.begin, start + line.whole.end};
        const Span around = file.wholeLineAt(whole.begin);
        const Span taken =
            trim(replaceAll(around.of(file.text()), utf8Bom, "")) == trim(whole.of(file.text())) ? around : whole;
        if (taken.begin <= start)
            first.where.span->end = taken.end;
        else
            port_.edits.push_back({{&file, taken}, ""});
    }
    const std::string lines = header_.empty() ? "" : join(header_, lineEnd_) + lineEnd_;
    const std::size_t offset = headerOffset();
    // Two edits cannot begin at one place.
    if (Edit* next = findIf(port_.edits, [&](const Edit& edit) {
            return edit.where.file == &file && edit.where.span->begin == offset;
        }))
        next->text.insert(0, lines);
    else if (offset > first.where.span->end && !lines.empty())
        port_.edits.push_back({pointAt(file, offset), lines + (port_.isWhole ? lineEnd_ : "")});
    else
        first.text += lines;
    if (Edit* next = findIf(port_.edits,
                            [&](const Edit& edit) { return edit.where.file == &file && edit.where.span->begin == 0; }))
        next->text.insert(0, first.text);
    else if (!first.text.empty())
        port_.edits.push_back(first);
}

std::optional<Port> Porter::run() && {
    for (const glsl::Symbol& symbol : unit_.symbols)
        if (symbol.global && symbol.type.base == glsl::Type::Sampler && symbol.name.ends_with(samplerSuffix))
            inputs_.keep(symbol.name);
    for (const glsl::Node* declaration : unit_.top)
        if (declaration->kind == glsl::Node::Declaration)
            portDeclaration(*declaration);
    findRoles();
    takeUndeclared();
    addMain();
    if (port_.names.empty())
        return std::nullopt;
    if (contains(unit_.text, "DRAWBUFFERS:") || contains(unit_.text, "RENDERTARGETS:")) {
        ++signs_;
        port_.host = std::max(port_.host, Host::Iris);
    }
    chooseNewNames();
    portDirectionLookups();
    portWords();
    addHeader();
    std::ranges::move(inputs_.edits(), std::back_inserter(port_.edits));
    return std::move(port_);
}

} // namespace vpfx::rules
