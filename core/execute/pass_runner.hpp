#pragma once

#include "core/execute/machine.hpp"
#include "core/execute/translate.hpp"

namespace vpfx::execute {

/// The programs of a plan's passes.
struct Compiled {
    /// Throws CannotRun.
    explicit Compiled(std::shared_ptr<const RenderPlan> source);

    std::shared_ptr<const RenderPlan> plan;
    Sites sites;
    std::vector<Program> vertex;
    std::vector<Program> fragment;
};

/// The pixels of the lanes. Some may lie past the target's edge.
struct Tile {
    /// Of these 8 columns and 8 rows, which come in neighbouring pairs.
    Tile(std::span<const std::uint32_t> columns, std::span<const std::uint32_t> rows);
    static Tile at(std::uint32_t left, std::uint32_t bottom);

    static constexpr std::size_t columnOf(std::size_t lane) { return (lane >> 1U & 6U) | (lane & 1U); }
    static constexpr std::size_t rowOf(std::size_t lane) { return (lane >> 3U & 6U) | (lane >> 1U & 1U); }

    Row x;
    Row y;
};

/// What a pass made of one tile.
struct Shaded {
    Mask inside = 0;  ///< The target.
    Mask covered = 0; ///< By the triangle.
    Mask written = 0;
    Mask notFinite = 0;
    bool tagged = false;
    Row texels{};
    std::array<Row, 4> tags{}; ///< If `tagged`.
};

/// Puts the written pixels into the target, with their tags if it keeps any.
void storeTile(const Tile& tile, const Shaded& shaded, Surface& target);

/// One pass in one frame: its triangle, and a machine to shade it with.
class PassRunner {
public:
    /// `images` are the plan's. It runs the vertex shader.
    PassRunner(const Compiled& compiled, std::size_t pass, const Uniforms& uniforms, std::span<Surface* const> images,
               const Program* fragmentProgram = nullptr);

    const Shaded& shade(const Tile& tile);
    /// Gives the last tile's pixels the tags that decided their branches too.
    void blameBranches();
    /// Of the last tile, before it was stored.
    [[nodiscard]] float output(std::size_t channel, std::size_t lane) const;

    const PlannedPass& planned;
    const Size size;
    Machine vertex;
    Machine fragment;

private:
    /// A value across the target: a x + b y + c.
    struct Plane {
        double a = 0;
        double b = 0;
        double c = 0;
        [[nodiscard]] double at(double x, double y) const { return a * x + b * y + c; }
    };
    struct Input {
        Port port;
        Plane plane{};
        std::uint32_t first = 0; ///< The first vertex's bits.
        std::uint32_t tag = 0;
        bool varies = false;
    };

    void bind(Machine& machine, const RenderPlan& plan, const Uniforms& uniforms,
              std::span<Surface* const> images) const;
    void setUpTriangle();
    [[nodiscard]] Plane planeOf(const std::array<double, 3>& corners) const;
    [[nodiscard]] Input inputFor(const Port& port) const;
    [[nodiscard]] Mask cover(const Tile& tile) const;
    void interpolate(const Tile& tile);
    void store();

    std::array<Plane, 3> weights_{}; ///< Of the vertices, divided by w.
    std::array<double, 3> w_{};
    Plane depth_{};
    Plane inverseW_{};
    bool facesFront_ = false;
    bool coversAll_ = false;
    std::vector<Input> inputs_;
    std::array<Reg, 4> outputs_{};
    Shaded shaded_;
};

} // namespace vpfx::execute
