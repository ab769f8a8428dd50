#pragma once

#include "core/formats/minecraft/game_shaders.hpp"
#include "core/formats/minecraft/resource_pack.hpp"

namespace vpfx::minecraft {

/// Reads an effect's JSON into its pack's graph, as the game does.
class EffectReader {
public:
    EffectReader(ResourcePack& pack, const Limits& limits)
        : pack_(pack), graph_(pack.graph), limits_(limits), guessesLeft_(limits.guesses) {}

    void read();

private:
    bool isWithinLimits(const json::Node& root);
    void readTarget(const json::Node& node);
    void readPass(const json::Node& node);
    Input readInput(const json::Node& node);
    ValueBlock readBlock(const json::Node& list);
    ShaderReference readShader(const json::Node* name, Stage stage);
    void salvageShaders(const json::Node& node);
    Reference referToTarget(const json::Node* name);
    Reference referToTexture(const json::Node& name);
    [[nodiscard]] std::optional<ImageId> imageNamed(const std::string& id) const;
    [[nodiscard]] ImageId depthOf(ImageId image) const;
    std::string guessTarget(const ResourceId& typed);
    const Entry* standIn(const std::string& name, GameShader shader, const Place& namedAt);
    void addImpliedPass(const json::Node& root);
    void remember(const json::Node& node) { pack_.parts_.emplace(node.span.begin, &node); }

    ResourcePack& pack_;
    Graph& graph_;
    const Limits& limits_;
    std::map<std::string, std::size_t> targetsById_; ///< With their namespaces.
    std::map<std::string, const Entry*> sharedStandIns_;
    std::size_t guessesLeft_; ///< Each guess at a mistyped name looks at every name.
};

} // namespace vpfx::minecraft
