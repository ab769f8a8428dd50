#pragma once

#include "core/formats/vpfx/vpfx_pack.hpp"

namespace vpfx {

/// Reads a pack's two JSON files into its graph, as the mod does.
class VpfxReader {
public:
    VpfxReader(VpfxPack& pack, const Limits& limits)
        : pack_(pack), graph_(pack.graph), limits_(limits), guessesLeft_(limits.guesses) {}

    void read();

private:
    enum class Use { Read, Write };

    void readManifest();
    void readTexture(const json::Node& node);
    [[nodiscard]] const Entry* findGraph() const;
    void readGraph();
    void readTarget(const json::Node& node);
    void readPass(const json::Node& node);
    Input readInput(const json::Node& node);
    [[nodiscard]] ShaderReference readShader(const json::Node* name, Stage stage) const;
    void salvageShaders(const json::Node& node);

    Reference referToTarget(const json::Node* name, Use use);
    Reference referToTexture(const json::Node* name);
    /// These give the known name that a mistyped one likely means, or nothing.
    std::string guessTarget(const std::string& typed, Use use);
    std::string guessTexture(const std::string& typed);

    void addPart(const KnownObject& object, const LoadOrder& meaning);
    bool withinLimit(std::size_t count, std::size_t most, const json::Node& list, std::string_view what);

    VpfxPack& pack_;
    Graph& graph_;
    const Limits& limits_;
    std::size_t guessesLeft_; ///< Each guess at a mistyped name looks at every name.
};

/// `shaders/post/blur.fsh` for `post/blur`.
std::string shaderFileAt(std::string_view path, Stage stage);

} // namespace vpfx
