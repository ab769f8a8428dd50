#include "core/port/shader_port.hpp"

#include "core/glsl/functions.hpp"
#include "core/port/bundle.hpp"
#include "core/port/conditions.hpp"
#include "core/port/parameters.hpp"
#include "core/port/shader_porter.hpp"

namespace vpfx::port {

namespace {

/// Older hosts lack functions such as `round` and `inverse`, so their shaders bring their own.
bool redefinesStandard(const glsl::Symbol& symbol, const VpfxProfile& profile) {
    const glsl::StandardFunction* standard = glsl::standardFunction(symbol.name);
    return symbol.kind == glsl::Symbol::Function && symbol.isDeclared() &&
           (has(profile.takenFunctions, symbol.name) ||
            (standard && split(standard->parameters, ',').size() == symbol.members.size() &&
             allOf(symbol.members, [](const glsl::Symbol* parameter) { return !parameter->type.record; })));
}

/// One that GLSL 330 has made part of itself, and that Vulkan's compiler does not know.
bool isOutdatedExtension(std::string_view name) {
    return name.starts_with("GL_OES_") || name.ends_with("_texture_lod") || name.ends_with("_gpu_shader4") ||
           name.ends_with("_draw_buffers") || name.ends_with("_texture_rectangle");
}

/// Which GLSL does by itself only from version 400 on.
bool takesIntAsUint(const glsl::Node& node) {
    const auto mixes = [](const glsl::Type& a, const glsl::Type& b) {
        return a.isWhole() && b.isWhole() && a.base != b.base;
    };
    if (node.kind == glsl::Node::Variable)
        return !node.children.empty() && mixes(node.symbol->type, node[0].type);
    const bool isShift = node.text.starts_with("<<") || node.text.starts_with(">>");
    return (node.kind == glsl::Node::Binary || node.kind == glsl::Node::Assign) && !isShift &&
           mixes(node[0].type, node[1].type);
}

std::string paragraph(const std::vector<std::string>& lines) {
    return lines.empty() ? "" : join(lines, "\n") + '\n';
}

} // namespace

PortedShader portShader(const ShaderJob& job, Notes& notes) {
    return ShaderPorter(job, notes).run();
}

ShaderPorter::ShaderPorter(const ShaderJob& job, Notes& notes)
    : job_(job), shader_(job.shader), words_(job.shader.words), isWhole_(job.source.treatment == PortExtent::Whole),
      notes_(notes), edits_(job.shader.text), result_{job.source.file, isWhole_},
      included_(includedStretches(job.shader.text)) {}

PortedShader ShaderPorter::run() && {
    if (job_.stage == Stage::Fragment) {
        for (const std::string& gap : job_.pass.gaps)
            gapLines_.emplace_back(trim(notes_.mark(gap)));
        ownValues_ = job_.varyings.supplied;
        portOutputs();
        portDiscards();
    }
    findValueUses();
    for (const Declaration& declaration : shader_.declarations)
        portDeclaration(declaration);
    result_.top = portDirectives();
    portReads();
    result_.footer = job_.stage == Stage::Fragment ? fragmentMain() : vertexMain();
    portWords();
    result_.header = header();
    result_.body = isWhole_ ? withoutEmptyBranches(edits_.result()) : edits_.result();
    return std::move(result_);
}

void ShaderPorter::explain(std::string_view name, std::string becomes) {
    auto& names = notes_.names[job_.source.file];
    constexpr std::size_t mostNames = 200;
    if (names.size() < mostNames && !anyOf(names, [&](const auto& known) { return known.first == name; }))
        names.emplace_back(name, std::move(becomes));
}

std::string ShaderPorter::fresh(std::string name) {
    while (shader_.spells(name) || job_.values.contains(name) || !made_.insert(name).second)
        name += '2';
    return name;
}

bool ShaderPorter::isForeignName(std::size_t word) const {
    return words_[word].kind == glsl::Token::Word && !edits_.covers(words_[word].at) &&
           shader_.roleOf(word).isForeign && !leftAlone_.contains(words_[word].text);
}

void ShaderPorter::chooseNewNames() {
    std::set<std::string, std::less<>> settings;
    if (!result_.parameters.empty())
        for (const Parameter& parameter : job_.effect.parameters)
            for (const std::string& name : namesOf(parameter, job_.profile))
                settings.insert(name);
    std::set<std::string_view> clashing;
    for (const glsl::Symbol& symbol : shader_.unit().symbols) {
        const bool isOwnGlobal = symbol.global && shader_.isAuthors(&symbol);
        if (redefinesStandard(symbol, job_.profile) || (isOwnGlobal && settings.contains(symbol.name)))
            clashing.insert(symbol.name);
    }
    std::set<std::string_view> macros;
    for (const glsl::Macro& macro : shader_.unit().macros)
        macros.insert(macro.name.text);
    for (const std::string_view name : shader_.ownNames()) {
        // A macro may have a keyword's name, and `sample` is a keyword only in later versions.
        const bool isTaken = isWhole_ && !macros.contains(name)
                                 ? isTakenName(name, job_.profile) && !name.starts_with("gl_")
                                 : job_.profile.prelude.names.contains(name);
        if (isTaken || introduced_.contains(name) || clashing.contains(name))
            ownNames_.emplace(name, fresh(ownNameFor(name)));
    }
}

void ShaderPorter::portWords() {
    for (std::size_t at = 0; at < words_.size(); ++at) {
        const glsl::Token& word = words_[at];
        const HostName* known = word.kind == glsl::Token::Word ? hostName(word.text) : nullptr;
        const bool isCall = textAt(words_, at + 1) == "(";
        if (!isForeignName(at))
            continue;
        if (const auto name = foreignNames_.find(word.text); name != foreignNames_.end()) {
            edits_.replace(word.spelling(), name->second);
        } else if (const Value* value = valueNamed(word.text); value && isCall == word.is("ftransform")) {
            portValueAt(at, *value);
        } else if (known && known->kind == HostName::Function && (isCall || word.text.starts_with("float"))) {
            edits_.replace(word.spelling(), *introduced_.emplace(known->text).first);
            explain(word.text, "is " + quote(known->text));
        } else if (word.is("saturate") && isCall && made_.emplace(word.text).second) {
            valueLines_.emplace_back("#define saturate(x) clamp(x, 0.0, 1.0)");
            explain(word.text, "is `clamp(x, 0.0, 1.0)`");
        }
    }
    chooseNewNames();
    for (std::size_t at = 0; at < words_.size(); ++at)
        if (const auto name = ownNames_.find(words_[at].text); name != ownNames_.end() && shader_.roleOf(at).isOwn)
            edits_.replace(words_[at].spelling(), name->second);
}

bool ShaderPorter::needsNewerSyntax() const {
    const auto changes = [](const glsl::Node& part) {
        return part.kind == glsl::Node::Name ? !part.symbol || part.symbol->storage != glsl::Symbol::Const
                                             : part.kind == glsl::Node::Call && part.symbol;
    };
    return contains(shader_.text, "\\\n") || anyOf(shader_.unit().nodes, [&](const glsl::Node& node) {
               const bool isChangingConstant = node.kind == glsl::Node::Variable && node.symbol &&
                                               node.symbol->storage == glsl::Symbol::Const && !node.symbol->global &&
                                               anyNode(node, changes);
               const bool converts = node.is(glsl::Node::Jump, "return") && !node.children.empty() &&
                                     node[0].type.isWhole() && functionOf(node) &&
                                     functionOf(node)->type.base != node[0].type.base;
               return node.kind == glsl::Node::List || (node.kind == glsl::Node::Field && node[0].type.isScalar()) ||
                      (node.kind == glsl::Node::Length && node[0].type.length == 0) || isChangingConstant || converts;
           });
}

std::string ShaderPorter::portDirectives() {
    bool keepsVersion = false;
    bool wasNewer = false;
    for (const glsl::Directive& directive : shader_.unit().directives) {
        const std::vector<glsl::Token>& words = directive.arguments;
        if (directive.name == "extension" && isWhole_ && isOutdatedExtension(textAt(words, 0)))
            edits_.remove(directive.whole);
        if (directive.name != "version")
            continue;
        const int number = glsl::versionNumber(directive);
        const bool canWork = number >= job_.profile.lowestVersion && (words.size() == 1 || textAt(words, 1) == "core");
        wasNewer = number >= job_.profile.firstVersionWithSample;
        keepsVersion = canWork && !isWhole_;
        if (!canWork)
            explain(directive.whole.of(shader_.text), "is `#version 330`");
        if (!keepsVersion)
            edits_.remove(directive.whole);
    }
    std::string top = keepsVersion ? "" : "#version 330\n";
    const auto callsAny = [&](std::initializer_list<std::string_view> names) {
        return anyOf(names, [&](std::string_view name) { return shader_.undeclared().contains(name); });
    };
    const auto enable = [&](std::string_view extension, bool isNeeded) {
        if (isWhole_ && isNeeded && !shader_.spells(extension))
            top += fmt::format("#extension {} : enable\n", extension);
    };
    enable("GL_ARB_shading_language_420pack", wasNewer || needsNewerSyntax());

    enable("GL_ARB_shading_language_packing", anyOf(shader_.undeclared(), [](const auto& name) {
               return name.first.ends_with("2x16") || name.first.ends_with("4x8");
           }));
    enable("GL_ARB_gpu_shader5", anyOf(shader_.unit().nodes, takesIntAsUint) ||
                                     callsAny({"fma", "frexp", "ldexp", "bitCount", "bitfieldExtract", "bitfieldInsert",
                                               "bitfieldReverse", "findLSB", "findMSB"}));
    return top;
}

std::string ShaderPorter::header() {
    const std::string functions = readDefinitions();
    const std::string includes = result_.parameters.empty() ? "" : fmt::format("#include \"{}\"\n", settingsFile);
    const std::string interface = samplerDeclarations() + varyingDeclarations() + paragraph(outputLines_);
    std::vector<std::string> parts{paragraph(gapLines_), includes, interface, paragraph(valueLines_), functions};
    std::erase(parts, "");
    return join(parts, isWhole_ ? "\n" : "");
}

} // namespace vpfx::port
