#pragma once

#include "core/pack/coverage.hpp"
#include "core/shader/shaders.hpp"
#include "core/shader/stage_link.hpp"
#include "core/shader/textures.hpp"

namespace vpfx {

/// What the game gives one sampler or block.
struct Binding {
    enum Source {
        FromInput,
        FromFrame,    ///< One of the profile's `frameBlocks`.
        Sizes,        ///< The profile's `sizesBlock`.
        FromPass,     ///< One of the pass's own `blocks`.
        Idle,         ///< The game has nothing for it, and needs nothing, since it is never read.
        Unknown,      ///< One of the profile's `unknownBlocks`.
        NoInput,      ///< A sampler that no input is named after.
        Unsuppliable, ///< The game has nothing for it.
    };

    const Shader* shader;
    const Resource* resource;
    Source source;
    const Input* input; ///< The one of the sampler's name, whatever the sampler's type.

    [[nodiscard]] bool isSupplied() const { return source < Unknown; }
};

/// What comes of linking a pass, as far as its shaders compiled. The rules judge this.
struct Link {
    const Pass* pass;
    const Shader* vertex; ///< Null unless it compiled.
    const Shader* fragment;
    std::map<std::string, const Input*, std::less<>> inputs{}; ///< By the name of the sampler that each feeds.
    bool soundInputs = false;                                  ///< Whether each input has a usable name of its own.
    std::vector<Binding> bindings{};
    StageLink stages{}; ///< Empty unless both compiled.
    Coverage coverage = Coverage::Part;
    // With the settings' values as they are. What is shipped has neither such inputs nor such passes.
    std::set<const Input*> switchedOffInputs{};
    bool isSwitchedOff = false;

    /// Null if no input feeds a sampler of this name.
    [[nodiscard]] const Input* inputFor(std::string_view sampler) const;
    /// The inputs that no sampler or block is named after.
    [[nodiscard]] std::vector<const Input*> spareInputs() const;
};

Link link(const Pack& pack, const Shaders& shaders, const Pass& pass);

/// Passes in which all is connected, and which a device can therefore draw.
class LinkedPack {
public:
    /// Nothing if any pass did not link.
    static std::optional<LinkedPack> of(const Pack& pack, const Textures& textures, std::span<const Link> links);

    const Pack& pack;
    const Textures& textures;
    std::span<const Link> passes;

private:
    LinkedPack(const Pack& source, const Textures& decoded, std::span<const Link> links)
        : pack(source), textures(decoded), passes(links) {}
};

} // namespace vpfx
