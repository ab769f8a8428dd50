#pragma once

#include "core/archive/archive.hpp"
#include "core/json/json.hpp"
#include "core/runtime/format.hpp"
#include "core/runtime/load_order.hpp"
#include "core/runtime/profile.hpp"

#include <array>
#include <map>
#include <vector>

namespace vpfx {

// What a pack's JSON says, wrong types included. A node pointer is null where the field is absent, blank or of the
// wrong type; `Pack::objects` has the fields as they were written.

enum class Stage { Vertex, Fragment };

inline std::string_view extensionOf(Stage stage) {
    return stage == Stage::Vertex ? ".vsh" : ".fsh";
}
/// Any file but a `.vsh` is read as a fragment shader.
inline Stage stageOf(std::string_view file) {
    return file.ends_with(".vsh") ? Stage::Vertex : Stage::Fragment;
}
inline std::string_view nameOf(Stage stage) {
    return stage == Stage::Vertex ? "vertex" : "fragment";
}

/// A JSON value where the game expects an object of a known shape.
struct KnownObject {
    Shape shape;
    const json::Node* node;
    LoadOrder order;

    [[nodiscard]] LoadOrder orderOf(std::string_view key) const;
};

struct Texture {
    const json::Node* node;
    const json::Node* path;
    const Entry* file;
    LoadOrder order;

    [[nodiscard]] const std::string& name() const { return node->key; }

    /// `filter` or `wrap` in lower case; empty for the default.
    [[nodiscard]] std::string option(std::string_view key) const;
};

struct Target {
    const json::Node* node;
    LoadOrder meaning;

    [[nodiscard]] const std::string& id() const { return node->key; }
    [[nodiscard]] double scale() const;
    [[nodiscard]] bool keepsPixels() const;
};

/// A use of a target's or a texture's name.
struct Reference {
    const json::Node* node = nullptr;
    bool known = false;
    std::string meant{}; ///< The name itself if it is known, else a known one like it, else empty.

    explicit operator bool() const { return node != nullptr; }
    [[nodiscard]] const std::string& name() const { return node->text; }
};

struct Input {
    const json::Node* node;
    const json::Node* sampler;
    Reference target;
    Reference texture;
    bool depthFlag;
    LoadOrder shape;
    LoadOrder meaning;

    /// Whether it names exactly one thing, and that thing exists.
    [[nodiscard]] bool resolves() const { return bool(target) != bool(texture) && (target.known || texture.known); }
    [[nodiscard]] std::string samplerName() const { return sampler->text + std::string(samplerSuffix); }
};

struct ShaderReference {
    Stage stage;
    const json::Node* node = nullptr;
    std::string space{};
    std::string path{};
    bool wellFormed = false;
    const Entry* file = nullptr;

    [[nodiscard]] std::string fileName() const { return "shaders/" + path + std::string(extensionOf(stage)); }
};

struct Pass {
    std::size_t index;
    const json::Node* node;
    std::array<ShaderReference, 2> shaders;
    const json::Node* inputList;
    std::vector<Input> inputs;
    Reference output;
    LoadOrder meaning;

    [[nodiscard]] const ShaderReference& shader(Stage stage) const { return shaders[static_cast<std::size_t>(stage)]; }

    /// Its id, else its label, else nothing.
    [[nodiscard]] const json::Node* identity() const;

    /// Its identity, else its number.
    [[nodiscard]] std::string name() const;

    /// "pass `blur`", or "pass 3".
    [[nodiscard]] std::string title() const;
    [[nodiscard]] Place place() const { return (identity() ? identity() : node)->place(); }
};

class Pack {
public:
    Pack(Archive files, const Profile& game, const Limits& limits);
    Pack(const Pack&) = delete;
    Pack& operator=(const Pack&) = delete;

    const Profile& profile;
    Archive archive;
    std::optional<LimitHit> limit;
    json::Document manifestJson;
    const Entry* graphFile = nullptr; ///< The one most likely meant, if the manifest does not lead to one.
    json::Document graphJson;
    std::vector<KnownObject> objects;

    const json::Node* manifest = nullptr;
    const json::Node* id = nullptr;
    const json::Node* entry = nullptr;
    const json::Node* capabilities = nullptr;
    std::vector<Texture> textures;
    bool texturesKnown = false; ///< False if a broken manifest may hide some.

    const json::Node* targetList = nullptr;
    const json::Node* passList = nullptr;
    std::vector<Target> targets;
    std::vector<Pass> passes;
    std::vector<ShaderReference> salvagedShaders; ///< Those that a graph with a syntax error seems to name.

    [[nodiscard]] const Target* target(std::string_view name) const;
    [[nodiscard]] const Texture* texture(std::string_view name) const;

    /// The target, if it is declared and is not a built-in name.
    [[nodiscard]] const Target* customTarget(std::string_view name) const;

    [[nodiscard]] LoadOrder manifestOrder(std::string_view key) const { return objects.front().orderOf(key); }

    /// Whether the game reads this file.
    [[nodiscard]] bool uses(std::string_view name) const;

private:
    void salvageShaders(const json::Node& node);
    void readManifest(const Limits& limits);
    void readGraph(const Limits& limits);
    void readPass(const json::Node& node);
    [[nodiscard]] const Entry* findGraph() const;
    [[nodiscard]] ShaderReference readShader(const json::Node* name, Stage stage) const;
    Reference referToTarget(const json::Node* name, bool forOutput);
    Reference referToTexture(const json::Node* name);
    bool withinLimit(std::size_t count, std::size_t most, const json::Node& list, std::string_view what);

    std::map<std::string_view, std::size_t> targetIndex_;
    std::map<std::string_view, std::size_t> textureIndex_;
    std::size_t guessesLeft_; ///< Each guess at a mistyped name looks at every name.
};

} // namespace vpfx
