#pragma once

#include "core/execute/compiled.hpp"
#include "core/execute/machine.hpp"
#include "core/execute/triangle.hpp"
#include <memory>

namespace vpfx::execute {

/// One pass in one frame: its triangle, and a machine to shade it with.
class PassRunner {
public:
    static constexpr std::size_t corners = 3;

    /// What is not as the plan has it.
    struct Extras {
        const Program* fragment;
        const Probe* probe; ///< For both stages.
    };

    /// It runs the vertex shader. `imageAt` gives an image of the plan.
    PassRunner(const Compiled& compiled, std::size_t pass, const Uniforms& uniforms,
               const std::function<Surface&(std::size_t)>& imageAt, Extras extras = {});

    const Shaded& shade(const Tile& tile);
    /// Gives the last tile's pixels the tags that decided their branches too.
    void blameBranches();
    /// Of the last tile, before it was stored.
    [[nodiscard]] float output(std::size_t channel, std::size_t lane) const;
    /// Of the triangle's corners.
    [[nodiscard]] Triangle::Position position() const;
    [[nodiscard]] bool isCulled() const { return triangle_.isCulled; }
    /// Whether the vertex shader gave the fragment shader or the triangle a value with this tag.
    [[nodiscard]] bool vertexPassesOn(std::uint32_t key) const;

    const PlannedPass& planned;
    const Size size;
    Machine vertex;
    Machine fragment;

private:
    struct Input {
        ExternalReg external;
        std::optional<Plane> plane{}; ///< If it varies.
        std::uint32_t bits = 0;       ///< If not.
        std::uint32_t tag = 0;
    };

    /// A run of a shader that gives every pixel the same, as one that measures the scene's light does.
    struct EvenRun {
        Mask real = 0;
        std::uint64_t stepsEach = 0;
        std::uint64_t readsEach = 0;
    };

    void bind(Machine& machine, const RenderPlan& plan, const Uniforms& uniforms,
              const std::function<Surface&(std::size_t)>& imageAt) const;
    Triangle runVertexShader(const RenderPlan& plan, const Uniforms& uniforms,
                             const std::function<Surface&(std::size_t)>& imageAt);
    [[nodiscard]] Input inputFor(const ExternalReg& external) const;
    void interpolate(const Input& input, const Tile& tile);
    void runFragmentShader(Mask running, Mask real);
    void roundOutputs();
    [[nodiscard]] std::uint32_t tagOfOutput(std::size_t channel, std::uint32_t lane) const;

    std::unique_ptr<Surface> outputAsItWas_;
    const Triangle triangle_;
    std::vector<Input> inputs_;
    std::array<Reg, 4> outputs_{}; ///< 0 for a channel that the shader does not have.
    EvenRun lastEvenRun_;
    Shaded shaded_;
};

} // namespace vpfx::execute
