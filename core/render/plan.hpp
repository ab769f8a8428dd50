#pragma once

#include "core/archive/limits.hpp"
#include "core/image/png.hpp"
#include "core/pack/coverage.hpp"
#include "core/scene/shot.hpp"
#include "core/shader/reflection.hpp"
#include "core/shader/site_map.hpp"

namespace vpfx {

// A pack reduced to what a device needs, on a screen of any size. It crosses to the render worker, which knows nothing
// of packs.

/// Where the game leaves a new target undefined, magenta makes a pixel that nothing wrote easy to see.
inline constexpr std::uint32_t unwrittenTexel = 0xFFFF00FFU;

struct PlannedImage {
    ImageKind kind = ImageKind::Screen;
    double scale = 1;
    Size fixedSize{}; ///< A side that is not 0 stands in place of the scale.
    std::string png{};
    std::shared_ptr<const Image> texture{}; ///< The worker decodes it.
    std::size_t framesBack = 0;             ///< As a Target's, but 0 unless a pass can see what an earlier frame left.
    bool isCleared = false;                 ///< Whether a target has a `clearColour`.
    std::uint32_t clearColour = 0;
    WorldLayer layer{};

    [[nodiscard]] bool isScreenShaped() const { return fixedSize == Size{}; }
    [[nodiscard]] bool isColourOfScreen() const { return isScreenShaped() && !isDepth(kind); }
    [[nodiscard]] Size sizeOn(Size screen) const { return sizeOfTarget(screen, scale, fixedSize); }
    /// What each texel of a target holds before the first pass of the first frame. A start from white stands for a
    /// bright picture that was drawn earlier, so a cleared target that is no picture does without.
    [[nodiscard]] std::uint32_t firstTexel(Start start = Start::Black) const;
    bool operator==(const PlannedImage&) const = default;
    void fields(auto& io) { io(kind, scale, fixedSize, png, framesBack, isCleared, clearColour, layer); }
};

/// Its position in its pass's list is its binding number.
struct PlannedBinding {
    enum Kind { Sampler, FrameValues, Constants, Sizes };
    Kind kind = Sampler;
    std::size_t image = 0;
    std::string bytes{};              ///< For a block: as many as it takes.
    std::vector<std::size_t> sized{}; ///< The images whose sizes it holds.
    std::size_t frameBlock = 0;       ///< Among the plan's.
    bool showsEarlierFrames = false;  ///< Its image may hold something that was made of an earlier frame.

    Filtering filtering{};

    void fields(auto& io) { io(kind, image, bytes, sized, frameBlock, showsEarlierFrames, filtering); }
};

/// A shader with its slots numbered. Passes that number them alike share one.
struct PlannedStage {
    Spirv code;
    std::uint32_t shader = 0; ///< As in a Site.
    SiteMap sites;

    void fields(auto& io) { io(code, shader, sites); }
};

struct PlannedPass {
    std::size_t vertex = 0; ///< Among the plan's stages.
    std::size_t fragment = 0;
    std::vector<PlannedBinding> bindings;
    std::size_t output = 0;
    std::size_t components = 4; ///< Of the stored output.
    bool canDiscard = false;
    Coverage coverage = Coverage::Whole;
    bool isSwitchedOff = false;      ///< By a setting, or by the game. It then has shaders that draw nothing.
    bool needsEarlierFrames = false; ///< What its target holds afterwards may depend on one.
    bool feedsLaterFrames = false;   ///< A later frame may depend on what it draws.

    [[nodiscard]] bool reads(std::size_t image) const;

    void fields(auto& io) {
        io(vertex, fragment, bindings, output, components, canDiscard, coverage, isSwitchedOff, needsEarlierFrames,
           feedsLaterFrames);
    }
};

/// How a pass's corners become pixels.
struct Geometry {
    bool isQuad = false; ///< Six vertices: two triangles, which share the first one's first and last corner.
    bool cullsClockwise = false;
};

struct RenderPlan {
    Limits limits;
    Geometry geometry;
    SceneConventions conventions;
    unsigned shadowMapSize = 0;          ///< The game's.
    std::vector<FrameBlock> frameBlocks; ///< Those that a shader declares.
    std::vector<PlannedImage> images;    ///< The first is the screen.
    std::vector<PlannedStage> stages;
    std::vector<PlannedPass> passes;
    Spirv solidFragment;        ///< Tells a discarded pixel from one that the triangle missed.
    std::uint32_t features = 0; ///< A bit for each Feature::Kind that a shader needs.

    [[nodiscard]] bool uses(ImageKind kind) const;
    /// The most `framesBack` of any image.
    [[nodiscard]] std::size_t framesBack() const;
    [[nodiscard]] bool readsEarlierFrames() const { return framesBack() > 0; }
    /// Nothing unless it does.
    [[nodiscard]] std::optional<CountedFrame> frameOf(const Shot& shot) const {
        return readsEarlierFrames() ? std::optional(shot.counted()) : std::nullopt;
    }
    void fields(auto& io) {
        io(limits, geometry, conventions, shadowMapSize, frameBlocks, images, stages, passes, solidFragment, features);
    }
};

/// The plan must outlive them.
SceneValues sceneValuesOf(const Shot& shot, const RenderPlan& plan);

/// The values of one frame's blocks.
class Uniforms {
public:
    explicit Uniforms(const SceneValues& conditions);
    [[nodiscard]] std::string bytesOf(const PlannedBinding& block, const RenderPlan& plan) const;
    /// The four bytes at an offset in one of the plan's blocks; fewer past its end.
    [[nodiscard]] std::string_view wordAt(std::size_t frameBlock, std::size_t offset) const {
        const std::string_view bytes = frameBlocks_[frameBlock];
        return bytes.substr(std::min(offset, bytes.size()), sizeof(float));
    }

    Size screen;

private:
    std::vector<std::string> frameBlocks_;
};

} // namespace vpfx
