#pragma once

#include "core/hosts/minecraft_files.hpp"
#include "core/pack/graph.hpp"
#include "core/port/effect.hpp"
#include "core/port/foreign_shader.hpp"

namespace vpfx::port {

/// What a pass's shaders are given.
struct GivenToPass {
    const Pass* pass = nullptr;                            ///< With its blocks. Null in the older schemas.
    std::vector<std::string> sizes{};                      ///< Of each input.
    std::map<std::string, std::vector<double>> uniforms{}; ///< Those outside any block.
};

/// Puts a post effect of any schema together, pass by pass. Each method may throw Failure.
class MinecraftEffect {
public:
    MinecraftEffect(Collection& files, const std::string& path, const MinecraftFiles& pack, const VpfxProfile& profile);

    Effect effect;

    /// `cleared` is what it holds before it is first drawn. A side of 0 is the screen's.
    void addTarget(const ResourceId& id, Size size, const Picture& cleared, bool lasts);
    [[nodiscard]] bool hasTarget(const ResourceId& id) const { return targets_.contains(id.text()); }

    struct Read {
        ResourceId id;
        bool isTexture;
        bool isDepth;
        bool isLinear;
    };
    void addInput(EffectPass& pass, const std::string& sampler, const Read& read, GivenToPass& given);

    /// The pack's own shaders of these ids, in that folder; or failing those, the game's.
    void addShaders(EffectPass& pass, const ResourceId& vertex, const ResourceId& fragment, std::string_view folder,
                    const GivenToPass& given);
    /// `isClearedFirst` says whether the game clears the target before each pass.
    void addPass(EffectPass pass, const std::string& output, bool isClearedFirst);

    Effect finish() &&;

private:
    struct GameTarget {
        Picture picture; ///< What it holds now.
        Dimensions size{};
    };

    /// Gives its size too.
    std::pair<Picture, std::string> textureAt(const ResourceId& id);
    [[nodiscard]] Picture depthOf(const ResourceId& id) const;
    void addFragmentShader(EffectPass& pass, const ResourceId& id, std::string_view folder, const GivenToPass& given);
    [[nodiscard]] std::optional<ShaderText> shaderOf(const ResourceId& id, Stage stage, std::string_view folder,
                                                     const GivenToPass& given);
    void addBlock(EffectPass& pass, const ForeignShader& shader, const Declaration& block,
                  const GivenToPass& given) const;
    void addValues(EffectPass& pass, const ShaderText& source, const GivenToPass& given) const;
    void makeParameters();

    Collection& files_;
    const std::string& path_;
    const MinecraftFiles& pack_;
    const VpfxProfile& profile_;
    std::map<std::string, GameTarget> targets_; ///< By their ids, each with its namespace.
};

/// An effect in one of the schemas of 1.21.5 and before. Nothing if it has none of them.
std::optional<Effect> readOlderMinecraft(Collection& files, const std::string& path, const VpfxProfile& profile);

} // namespace vpfx::port
