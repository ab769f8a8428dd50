#include "rules/minecraft/version_signs.hpp"

#include "core/shader/shader.hpp"

namespace vpfx::rules {

namespace {

class SignFinder {
public:
    SignFinder(const Shader& shader, const minecraft::Game& game) : shader_(shader), unit_(*shader.unit), game_(game) {}

    std::vector<VersionSign> run() && {
        findImports();
        if (game_.isCompiledByDriver)
            findForOpenGl();
        else
            findAttributes();
        if (isRefused()) {
            findVersions();
            findLooseUniforms();
        }
        if (isRefused() && !game_.assignsLocations) {
            findLocations();
            findWord("gl_VertexID", "gl_VertexIndex", "is gone from 26.3 on");
            findWord("gl_InstanceID", "gl_InstanceIndex", "is gone from 26.3 on");
        }
        return std::move(signs_);
    }

private:
    [[nodiscard]] bool isRefused() const {
        return !shader_.errors.empty() || shader_.unknownCode ||
               anyOf(shader_.prepared.imports,
                     [](const ImportDirective& found) { return found.state == ImportDirective::OfOtherGame; });
    }

    void findImports() {
        for (const ImportDirective& found : shader_.prepared.imports) {
            if (found.state != ImportDirective::OfOtherGame)
                continue;
            const std::optional<ResourceId> id = minecraft::idOfFile(found.target, minecraft::includesFolder, "");
            const std::string help =
                id ? fmt::format("write `#{} <{}>`", game_.includeDirective, printable(id->text()))
                   : "move the file to shaders/include, and write `#include <namespace:file.glsl>`";
            signs_.push_back(
                {found.directive,
                 game_.assignsLocations ? "`#include` works only from 26.3 on" : "`#moj_import` is gone from 26.3 on",
                 help});
        }
    }

    void findVersions() {
        constexpr auto olderVersions = std::to_array({110, 120, 130});
        for (const glsl::Directive& directive : unit_.directives) {
            if (directive.name != "version" || !directive.active)
                continue;
            const Origin origin = shader_.prepared.text().originOf(directive.whole);
            if (origin.chain)
                signs_.push_back(
                    {origin, "an include may not have a `#version` from 26.3 on", "remove the line", "", true});
            else if (has(olderVersions, glsl::versionNumber(directive)))
                signs_.push_back({origin, "this version of GLSL is older than 140", "write `#version 330`", "", true,
                                  game_.isCompiledByDriver ? "some drivers take it, and others refuse the pass" : "",
                                  game_.isCompiledByDriver ? Severity::Warning : Severity::Error});
        }
    }

    void findLooseUniforms() {
        for (const glsl::Symbol& symbol : unit_.symbols)
            if (symbol.kind == glsl::Symbol::Variable && symbol.global && symbol.isDeclared() && !symbol.owner &&
                symbol.storage == glsl::Symbol::Uniform && symbol.type.base >= glsl::Type::Bool &&
                !game_.isCompiledByDriver)
                signs_.push_back({shader_.originOf(symbol),
                                  fmt::format("the uniform {} is outside a block, which only OpenGL to 26.2 takes",
                                              quote(symbol.name)),
                                  adviceOnUniform(symbol.name), symbol.name});
    }

    [[nodiscard]] std::string adviceOnUniform(std::string_view name) const {
        if (const Builtin* builtin = game_.findBuiltin(name); builtin && builtin->kind == Builtin::Value)
            return fmt::format("write `{}` in its place", game_.advised.globalsImport);
        if (name == "OutSize" || name == "InSize")
            return "write `layout(std140) uniform SamplerInfo { vec2 OutSize; vec2 InSize; };` in its place";
        return "make it a `const`; or put it in a block, and give that its values under the pass's `uniforms`";
    }

    void addAttribute(const Origin& origin, std::string_view name, std::string_view outcome) {
        const std::string help = game_.drawsQuad
                                     ? "work out what you need from `Position`, which is the only one"
                                     : fmt::format("remove it, and make the corner from the vertex's number: `vec2 "
                                                   "corner = vec2({0} & 1, {0} >> 1) * 2.0;`. Or use {1}",
                                                   game_.advised.vertexIndex, quote(game_.triangleShader));
        signs_.push_back({origin,
                          fmt::format("the game gives a pass no attribute {}{}", quote(name),
                                      game_.drawsQuad ? "" : ", nor any other from 1.21.9 on"),
                          help, name, false, outcome});
    }

    void findAttributes() {
        for (const glsl::Symbol* input :
             shader_.stage == Stage::Vertex ? varyingsOf(unit_, Stage::Fragment) : std::vector<const glsl::Symbol*>())
            addAttribute(shader_.originOf(*input), input->name, "");
    }

    void findLocations() {
        constexpr std::string_view extension = "`#extension GL_ARB_separate_shader_objects : require` under `#version`";
        std::vector<const glsl::Symbol*> varyings = varyingsOf(unit_, Stage::Vertex);
        if (shader_.stage == Stage::Fragment)
            std::ranges::copy(varyingsOf(unit_, Stage::Fragment), std::back_inserter(varyings));
        std::ranges::sort(varyings, {}, &glsl::Symbol::token);
        for (const glsl::Symbol* varying : varyings)
            if (!hasLocation(unit_, *varying) && !varying->type.record && !varying->owner &&
                !varying->name.starts_with("gl_"))
                signs_.push_back({shader_.originOf(*varying),
                                  fmt::format("{} has no location, which each `in` and `out` needs from 26.3 on",
                                              quote(varying->name)),
                                  fmt::format("put `layout(location = 0)` before the first `in` and the first `out`, 1 "
                                              "before the next, and so on, and {}",
                                              extension),
                                  varying->name});
        for (const CompileError& error : shader_.errors)
            if (contains(error.entry.token, "location") &&
                (error.says("not supported for this version") || error.says("required extension")))
                signs_.push_back({error.origin, "a location on a varying needs an extension in this version of GLSL",
                                  fmt::format("add {}", extension), "location"});
    }

    void findWord(std::string_view word, std::string_view successor, std::string_view fault) {
        const glsl::Token* token =
            findIf(unit_.tokens, [&](const glsl::Token& one) { return one.is(word) && shader_.isAuthors(one); });
        if (token)
            signs_.push_back({shader_.originOf(*token), fmt::format("`{}` {}", word, fault),
                              fmt::format("write `{}`", successor), word});
    }

    void findForOpenGl() {
        findWord("gl_VertexIndex", "gl_VertexID", "is unknown to OpenGL before 26.3");
        findWord("gl_InstanceIndex", "gl_InstanceID", "is unknown to OpenGL before 26.3");
        for (const OpenGlDeclaration& unfed : shader_.prepared.unfed) {
            const glsl::Symbol* symbol = unit_.global(unfed.name);
            if (!symbol || !anyOf(symbol->uses, [](const glsl::Node* use) { return canRun(*use); }))
                continue;
            if (unfed.kind == OpenGlDeclaration::Attribute)
                addAttribute(unfed.origin, symbol->name, "it is the same at each corner, so nothing is drawn");
            else
                signs_.push_back({unfed.origin,
                                  fmt::format("nothing sets the uniform {}: from 1.21.6 on, values go only into blocks",
                                              quote(unfed.name)),
                                  adviceOnUniform(unfed.name), "", false, "the shader reads 0, with no message",
                                  Severity::Warning});
        }
    }

    const Shader& shader_;
    const glsl::Unit& unit_;
    const minecraft::Game& game_;
    std::vector<VersionSign> signs_;
};

} // namespace

std::vector<VersionSign> versionSignsIn(const Shader& shader, const minecraft::Game& game) {
    return SignFinder(shader, game).run();
}

} // namespace vpfx::rules
