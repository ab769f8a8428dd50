#pragma once

#include "core/render/frame.hpp"
#include "core/shader/link.hpp"
#include "core/shader/shaders.hpp"

namespace vpfx {

// A pack reduced to what a device needs. It crosses to the render worker, which knows nothing of packs.

struct PlannedImage {
    enum Kind { Main, SceneColor, SceneDepth, ShadowDepth, LightVolume, Target, TargetDepth, Texture };
    Kind kind = Main;
    Size size;
    bool linear = true;
    bool repeat = false;
    Image texture{};

    [[nodiscard]] bool isDepth() const { return kind == SceneDepth || kind == ShadowDepth || kind == TargetDepth; }
    void fields(auto& io) { io(kind, size, linear, repeat, texture); }
};

/// Its position in its pass's list is its binding number.
struct PlannedBinding {
    enum Kind { Sampler, Builtins, Globals, Constants };
    Kind kind = Sampler;
    std::size_t image = 0;
    std::string bytes{}; ///< For a block. Each frame's values replace the start of Builtins and Globals.

    void fields(auto& io) { io(kind, image, bytes); }
};

struct PlannedPass {
    Spirv vertex;
    Spirv fragment;
    std::vector<PlannedBinding> bindings;
    std::size_t output = 0;
    std::size_t components = 4; ///< Of the stored output.
    bool canDiscard = false;

    void fields(auto& io) { io(vertex, fragment, bindings, output, components, canDiscard); }
};

struct RenderPlan {
    std::vector<PlannedImage> images; ///< The first is the screen.
    std::vector<PlannedPass> passes;
    Spirv solidFragment; ///< Tells a discarded pixel from one that the triangle missed.
    std::string device;
    double timeout = 0;
    bool keepPassImages = false;

    [[nodiscard]] bool uses(PlannedImage::Kind kind) const;
    void fields(auto& io) { io(images, passes, solidFragment, device, timeout, keepPassImages); }
};

struct FrameInputs {
    Image colour;
    std::vector<float> depth;
    std::vector<float> shadow;
    Image lightVolume;
    std::string builtins;
    std::string globals;

    void fields(auto& io) { io(colour, depth, shadow, lightVolume, builtins, globals); }
};

/// For a pack without errors.
RenderPlan planRender(const LinkedPack& pack, Size screen);

} // namespace vpfx
