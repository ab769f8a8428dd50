#pragma once

#include "core/convert/picture_layouts.hpp"
#include "core/convert/shader_writer.hpp"
#include "core/engine/facts.hpp"

namespace vpfx::port {

/// Where an export goes.
struct ExportTarget {
    const minecraft::Game& game;
    std::string effect; ///< Its id.
    std::string space;  ///< The namespace of its other files.
};

/// A VPFX pack's graph, fitted to the game's own renderer. Its shaders are still to be named.
struct ExportedGraph {
    /// One of the pack's own passes.
    struct Origin {
        const Link* link;
        double scale = 1; ///< Of the corner that it draws.
        PictureLayouts layouts{};
        std::map<std::string, std::string, std::less<>> gaps{}; ///< By the name of the sampler that each is about.
    };

    /// The pack must have linked.
    ExportedGraph(const Facts& pack, const ExportTarget& target);

    /// A pass with no fragment shader and no origin shows its input `In`, made opaque.
    Graph graph;
    std::map<std::size_t, Origin> origins; ///< By the passes' new numbers.
    ResourceFiles textures;
};

} // namespace vpfx::port
