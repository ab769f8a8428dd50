#include "core/formats/vpfx/vpfx_shaders.hpp"

#include "core/formats/vpfx/imports.hpp"
#include "core/formats/vpfx/reader.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

/// Puts whole lines in after the line that holds `offset`.
void insertAfterLine(MappedText& text, std::size_t offset, std::string_view lines, const Origin& origin) {
    const std::size_t at = nextLine(text.text(), offset);
    const bool ended = at == 0 || text.text()[at - 1] == '\n' || text.text()[at - 1] == '\r';
    text = text.replaced({at, at}, (ended ? "" : "\n") + std::string(lines), origin);
}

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
    insertAfterLine(text, version, profile.prelude.text, origin);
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
        insertAfterLine(shader.expansion.text, 0, includes_.profile.injectedDefines, {{&root}, {}, WrittenBy::Game});
        return shader;
    }

private:
    IncludeExpander includes_;
};

std::vector<Slot> outputsInOrder(const Reflection& shader) {
    std::vector<Slot> locations;
    locations.reserve(shader.outputs.size());
    for (const Varying& output : shader.outputs)
        locations.push_back({output.id, static_cast<std::uint32_t>(locations.size())});
    return locations;
}

class VpfxShaders : public ShaderFormat {
public:
    [[nodiscard]] bool isInShaderFolder(std::string_view file) const override {
        return file.starts_with(shadersFolder);
    }

    [[nodiscard]] bool isShaderSource(std::string_view file) const override {
        return isInShaderFolder(file) && (file.ends_with(".vsh") || file.ends_with(".fsh") || file.ends_with(".glsl"));
    }

    [[nodiscard]] std::string fileNamedBy(std::string_view reference, Stage stage) const override {
        return shaderFileAt(reference.substr(reference.find(':') + 1), stage);
    }

    [[nodiscard]] std::vector<IncludeDirective> includesIn(std::string_view text) const override {
        return findIncludes(text);
    }

    [[nodiscard]] std::string fileIncludedBy(std::string_view includer, std::string_view path) const override {
        return resolveInclude(includer, path);
    }

    [[nodiscard]] std::unique_ptr<ShaderPreparer> preparer(const Pack& pack, const Limits& limits,
                                                           Substitutions substitutions) const override {
        return std::make_unique<VpfxPreparer>(asVpfx(pack), limits, std::move(substitutions));
    }

    /// The game numbers the vertex outputs in order, but when it numbers the fragment inputs it counts only those that
    /// the fragment shader declares. So one that is left out shifts those after it.
    [[nodiscard]] StageLink link(const Reflection& vertex, const Reflection& fragment) const override {
        StageLink link{.vertexLocations = outputsInOrder(vertex), .fragmentLocations = outputsInOrder(fragment)};
        for (std::uint32_t meant = 0; meant < vertex.outputs.size(); ++meant) {
            if (const Varying* input = findVarying(fragment.inputs, vertex.outputs[meant].name)) {
                const auto location = static_cast<std::uint32_t>(link.wires.size());
                link.wires.push_back({input, &vertex.outputs[meant], meant, location});
                link.fragmentLocations.push_back({input->id, location});
            }
        }
        for (const Varying& input : fragment.inputs)
            if (!findVarying(vertex.outputs, input.name))
                link.unmatched.push_back(&input);
        return link;
    }
};

} // namespace

const ShaderFormat& vpfxShaders() {
    static const VpfxShaders shaders;
    return shaders;
}

} // namespace vpfx
