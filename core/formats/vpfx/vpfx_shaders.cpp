#include "core/formats/vpfx/vpfx_shaders.hpp"

#include "core/formats/vpfx/imports.hpp"
#include "core/formats/vpfx/reader.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

std::optional<Origin> insertPrelude(MappedText& text, const Source& root, const VpfxProfile& profile) {
    for (const std::string_view word : profile.preludeSwitches)
        if (const std::size_t at = text.text().find(word); at != npos)
            return text.originOf({at, at + word.size()});
    const std::size_t version = text.text().find("#version");
    if (version == npos) {
        text = text.replaced({0, 0}, profile.prelude.text, {{&root}, {}, WrittenBy::Prelude});
        return std::nullopt;
    }
    Origin origin = text.originOf({version, std::min(text.text().find_first_of("\r\n", version), text.text().size())});
    origin.writer = WrittenBy::Prelude;
    text.insertAfterLine(version, profile.prelude.text, origin);
    return std::nullopt;
}

class VpfxPreparer : public ShaderPreparer {
public:
    VpfxPreparer(const VpfxPack& pack, const Limits& limits, Substitutions substitutions)
        : includes_(pack.archive, pack.mod, limits, std::move(substitutions)) {}

    Prepared prepare(const Source& root) override {
        Prepared shader;
        shader.expansion = includes_.expand(root);
        shader.loaderFaults = shader.expansion.faults.size();
        if (shader.expansion.limit)
            return shader;
        shader.preludeSwitch = insertPrelude(shader.expansion.text, root, includes_.profile);
        shader.imports = expandImports(shader.expansion, root, includes_);
        shader.expansion.text.insertAfterLine(0, includes_.profile.injectedDefines, {{&root}, {}, WrittenBy::Game});
        return shader;
    }

private:
    IncludeExpander includes_;
};

class VpfxShaders : public ShaderFormat {
public:
    [[nodiscard]] bool isInShaderFolder(std::string_view file) const override {
        return file.starts_with(shadersFolder);
    }

    [[nodiscard]] bool isShaderSource(std::string_view file) const override {
        return isInShaderFolder(file) && (file.ends_with(".vsh") || file.ends_with(".fsh") || file.ends_with(".glsl"));
    }

    [[nodiscard]] std::string fileNamedBy(const Pack& /*pack*/, std::string_view reference,
                                          Stage stage) const override {
        return shaderFileAt(reference.substr(reference.find(':') + 1), stage);
    }

    [[nodiscard]] std::vector<IncludeDirective> includesIn(std::string_view text) const override {
        return findIncludes(text);
    }

    [[nodiscard]] std::string fileIncludedBy(const Pack& /*pack*/, std::string_view includer,
                                             const IncludeDirective& /*include*/,
                                             std::string_view path) const override {
        return resolveInclude(includer, path);
    }

    [[nodiscard]] std::unique_ptr<ShaderPreparer> preparer(const Pack& pack, const Limits& limits,
                                                           Substitutions substitutions) const override {
        return std::make_unique<VpfxPreparer>(asVpfx(pack), limits, std::move(substitutions));
    }
};

} // namespace

const ShaderFormat& vpfxShaders() {
    static const VpfxShaders shaders;
    return shaders;
}

} // namespace vpfx
