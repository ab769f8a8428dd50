#pragma once

#include "core/shader/shaders.hpp"
#include "core/shader/textures.hpp"

namespace vpfx {

/// What the game gives one sampler or block.
struct Binding {
    enum Source { FromInput, Builtins, Globals, FromFallback, NoInput, Unsuppliable };

    const Shader* shader;
    const Resource* resource;
    Source source;
    const Input* input; ///< The one of the sampler's name, whatever the sampler's type.
};

/// How the game connects one fragment input. It numbers the vertex outputs in order, but counts only those that the
/// fragment shader declares when it numbers the inputs.
struct Wire {
    const Varying* input;
    const Varying* namesake; ///< The vertex output that the author meant.
    std::uint32_t meantLocation;
    std::uint32_t location;
};

/// What comes of linking a pass, as far as its shaders compiled. The rules judge this.
struct Link {
    const Pass* pass;
    const Shader* vertex; ///< Null unless it compiled.
    const Shader* fragment;
    std::map<std::string, const Input*, std::less<>> inputs{}; ///< By the name of the sampler that each feeds.
    bool soundInputs = false;                                  ///< Whether each input has a usable name of its own.
    std::vector<Binding> bindings{};
    std::vector<Wire> wires{};
    std::vector<const Varying*> unmatched{}; ///< Fragment inputs that no vertex output is named like.

    /// Null if no input feeds a sampler of this name.
    [[nodiscard]] const Input* inputFor(std::string_view sampler) const;
    /// The inputs that no sampler or block is named after.
    [[nodiscard]] std::vector<const Input*> spareInputs() const;
};

Link link(const Shaders& shaders, const Pass& pass);

/// Passes in which all is connected, and which a device can therefore draw.
class LinkedPack {
public:
    /// Nothing if any pass did not link.
    static std::optional<LinkedPack> of(const Pack& pack, const Textures& textures, std::span<const Link> links);

    const Pack& pack;
    std::span<const Link> passes;

private:
    LinkedPack(const Pack& source, std::span<const Link> links) : pack(source), passes(links) {}
};

const Varying* findVarying(const std::vector<Varying>& varyings, std::string_view name);

} // namespace vpfx
