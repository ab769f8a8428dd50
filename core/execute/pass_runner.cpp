#include "core/execute/pass_runner.hpp"

#include "core/execute/maths.hpp"
#include "core/text/strings.hpp"

#include <cstring>
#include <utility>

namespace vpfx::execute {

Compiled::Compiled(std::shared_ptr<const RenderPlan> source) : plan(std::move(source)) {
    for (const PlannedPass& pass : plan->passes) {
        vertex.push_back(translate(pass.vertex, sites, plan->limits.programSize));
        fragment.push_back(translate(pass.fragment, sites, plan->limits.programSize));
    }
}

Tile::Tile(std::span<const std::uint32_t> columns, std::span<const std::uint32_t> rows) {
    constexpr std::uint32_t nowhere = 1U << 30U;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        x[lane] = columnOf(lane) < columns.size() ? columns[columnOf(lane)] : nowhere;
        y[lane] = rowOf(lane) < rows.size() ? rows[rowOf(lane)] : nowhere;
    }
}

Tile Tile::at(std::uint32_t left, std::uint32_t bottom) {
    static constexpr std::array<std::uint32_t, Surface::tileSide> steps{0, 1, 2, 3, 4, 5, 6, 7};
    static const Tile corner(steps, steps);
    Tile tile = corner;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        tile.x[lane] += left;
        tile.y[lane] += bottom;
    }
    return tile;
}

PassRunner::PassRunner(const Compiled& compiled, std::size_t pass, const Uniforms& uniforms,
                       std::span<Surface* const> images, const Program* fragmentProgram)
    : planned(compiled.plan->passes[pass]), size(compiled.plan->images[planned.output].sizeOn(uniforms.screen)),
      vertex(compiled.vertex[pass]), fragment(fragmentProgram ? *fragmentProgram : compiled.fragment[pass]) {
    bind(vertex, *compiled.plan, uniforms, images);
    bind(fragment, *compiled.plan, uniforms, images);
    vertex.run(7, 7);
    setUpTriangle();
    for (const Port& port : fragment.program.ports)
        if (port.kind == Port::Output && port.index < outputs_.size())
            outputs_[port.index] = port.reg;
        else if (port.kind >= Port::Smooth && port.kind <= Port::FrontFacing)
            inputs_.push_back(inputFor(port));
}

void PassRunner::bind(Machine& machine, const RenderPlan& plan, const Uniforms& uniforms,
                      std::span<Surface* const> images) const {
    machine.mostSteps = plan.limits.pixelSteps;
    std::vector<std::string> blocks;
    for (const PlannedBinding& binding : planned.bindings) {
        machine.images.push_back(images[binding.image]);
        blocks.push_back(uniforms.bytesOf(binding, plan));
    }
    for (const Port& port : machine.program.ports) {
        std::uint32_t bits = 0;
        if (port.kind == Port::Uniform && port.index + sizeof bits <= blocks.at(port.binding).size()) {
            std::memcpy(&bits, &blocks[port.binding][port.index], sizeof bits);
            machine.values[port.reg].fill(bits);
        } else if (port.kind == Port::VertexIndex) {
            machine.values[port.reg] = {{0, 1, 2}};
        }
    }
}

PassRunner::Plane PassRunner::planeOf(const std::array<double, 3>& corners) const {
    Plane plane;
    for (std::size_t at = 0; at < 3; ++at)
        plane = {plane.a + corners[at] * weights_[at].a, plane.b + corners[at] * weights_[at].b,
                 plane.c + corners[at] * weights_[at].c};
    return plane;
}

/// The inverse of the matrix of the corners' x, y and w gives each one's weight at any pixel, with no clipping.
void PassRunner::setUpTriangle() {
    std::array<std::array<double, 3>, 4> position{};
    for (const Port& port : vertex.program.ports) {
        for (std::size_t at = 0; at < 3 && port.kind == Port::Position; ++at) {
            position.at(port.index)[at] = numberFrom(vertex.values[port.reg][at], Scalar::Float);
            if (!vertex.tagged[port.reg] || vertex.tags[port.reg][at] < tag::Slight)
                continue;
            if (!std::exchange(vertex.anyDecided, true))
                vertex.decided.fill(0);
            vertex.decided[at] = std::max(vertex.decided[at], vertex.tags[port.reg][at]);
        }
    }
    w_ = position[3];
    const auto corner = [&](std::size_t at) { return Vec3{position[0][at % 3], position[1][at % 3], w_[at % 3]}; };
    const double volume = dot(corner(0), cross(corner(1), corner(2)));
    facesFront_ = volume > 0;
    for (std::size_t at = 0; at < 3; ++at) {
        const Vec3 row = cross(corner(at + 1), corner(at + 2)) * (1 / volume);
        weights_[at] = {2 * row.x / size.width, 2 * row.y / size.height,
                        row.z - row.x - row.y + row.x / size.width + row.y / size.height};
    }
    depth_ = planeOf(position[2]);
    inverseW_ = planeOf({1, 1, 1});
    const std::array columns{0U, size.width - 1};
    const std::array rows{0U, size.height - 1};
    coversAll_ = (cover(Tile(columns, rows)) & 15U) == 15;
}

PassRunner::Input PassRunner::inputFor(const Port& port) const {
    Input input{port};
    if (port.kind == Port::FrontFacing) {
        input.first = facesFront_ ? 1 : 0;
    } else if (port.kind == Port::FragCoord) {
        input.plane = std::array{Plane{1, 0, 0.5}, Plane{0, 1, 0.5}, depth_, inverseW_}.at(port.index);
        input.varies = true;
    } else if (const Port* source = findIf(vertex.program.ports, [&](const Port& one) {
                   return one.kind == Port::Output && one.index == port.index;
               })) {
        const Row& given = vertex.values[source->reg];
        std::array<double, 3> corners{};
        for (std::size_t at = 0; at < (port.kind == Port::Flat ? 1 : 3); ++at) {
            corners[at] = numberFrom(given[at], Scalar::Float) * (port.kind == Port::Linear ? w_[at] : 1);
            input.tag = std::max(input.tag, vertex.tagged[source->reg] ? vertex.tags[source->reg][at] : 0);
            input.varies = input.varies || given[at] != given[0];
        }
        input.plane = planeOf(corners);
        input.first = given[0];
    }
    return input;
}

Mask PassRunner::cover(const Tile& tile) const {
    constexpr double slack = 1e-12;
    Mask covered = 0;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        const auto at = [&](const Plane& plane) { return plane.at(tile.x[lane], tile.y[lane]); };
        // A pixel exactly on an edge belongs to the triangle if that is a left edge, or a level one at its start.
        const bool within = allOf(weights_, [&](const Plane& edge) {
            return at(edge) > (edge.a > 0 || (edge.a == 0 && edge.b > 0) ? -slack : slack);
        });
        covered |= static_cast<Mask>(within && at(depth_) >= -slack && at(depth_) <= 1 + slack) << lane;
    }
    return covered;
}

void PassRunner::interpolate(const Tile& tile) {
    const bool isFlat = w_ == std::array{1.0, 1.0, 1.0};
    for (const Input& input : inputs_) {
        Row& row = fragment.values[input.port.reg];
        const auto at = [&](const Plane plane, std::size_t lane) {
            return plane.at(static_cast<std::int32_t>(tile.x[lane]), static_cast<std::int32_t>(tile.y[lane]));
        };
        const Plane plane = input.plane;
        if (!input.varies)
            row.fill(input.first);
        else if (isFlat || input.port.kind != Port::Smooth)
            for (std::size_t lane = 0; lane < lanes; ++lane)
                row[lane] = std::bit_cast<std::uint32_t>(static_cast<float>(at(plane, lane)));
        else
            for (std::size_t lane = 0; lane < lanes; ++lane)
                row[lane] = std::bit_cast<std::uint32_t>(static_cast<float>(at(plane, lane) / at(inverseW_, lane)));
        fragment.tagged[input.port.reg] = input.tag != 0;
        for (std::uint32_t lane = 0; input.tag != 0 && lane < lanes; ++lane)
            fragment.tags[input.port.reg][lane] = tag::keyOf(input.tag) | tag::at(tag::siteOf(input.tag), lane);
    }
}

float PassRunner::output(std::size_t channel, std::size_t lane) const {
    return std::bit_cast<float>(fragment.values[outputs_[channel]][lane]);
}

void PassRunner::store() {
    shaded_.texels.fill(outputs_[3] == 0 ? 0xFF000000U : 0);
    std::uint32_t odd = 0;
    for (std::uint32_t channel = 0; channel < 4; ++channel) {
        const Row values = fragment.values[outputs_[channel]];
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const auto value = std::bit_cast<float>(values[lane]);
            const float level = (value > 0 ? (value < 1 ? value : 1) : 0) * 255 + 0x1p23F; // rounds to even
            shaded_.texels[lane] |= (std::bit_cast<std::uint32_t>(level) & 255U) << 8 * channel;
            odd |= (values[lane] & 0x7F800000U) == 0x7F800000U ? 1 : 0;
        }
    }
    shaded_.notFinite = 0;
    shaded_.tagged = odd != 0 || anyOf(outputs_, [&](Reg reg) { return reg == 0 || fragment.tagged[reg]; });
    const std::uint32_t site = fragment.program.outputSite;
    for (std::size_t channel = 0; shaded_.tagged && channel < 4; ++channel) {
        const Reg reg = outputs_[channel];
        for (std::uint32_t lane = 0; lane < lanes; ++lane) {
            std::uint32_t mark = reg == 0               ? tag::of(tag::Grave, Fault::Unset) | tag::at(site, lane)
                                 : fragment.tagged[reg] ? fragment.tags[reg][lane]
                                                        : 0;
            const float value = output(channel, lane);
            shaded_.notFinite |= static_cast<Mask>(!std::isfinite(value)) << lane;
            if (mark == 0 && !std::isfinite(value)) // by overflow, which is not followed
                mark =
                    tag::of(tag::Grave, std::isinf(value) ? Fault::Infinite : Fault::NotANumber) | tag::at(site, lane);
            shaded_.tags[channel][lane] = mark != 0 && mark < tag::Slight ? mark | tag::Grave : mark;
        }
    }
    shaded_.notFinite &= shaded_.written;
}

void PassRunner::blameBranches() {
    if (!std::exchange(shaded_.tagged, true))
        shaded_.tags = {};
    for (Row& channel : shaded_.tags)
        for (std::size_t lane = 0; lane < lanes; ++lane)
            channel[lane] = std::max(channel[lane], fragment.decided[lane]);
}

const Shaded& PassRunner::shade(const Tile& tile) {
    shaded_.inside = ~Mask{0};
    if (tile.x.back() >= size.width || tile.y.back() >= size.height)
        for (std::size_t lane = 0; lane < lanes; ++lane)
            shaded_.inside &= ~(static_cast<Mask>(tile.x[lane] >= size.width || tile.y[lane] >= size.height) << lane);
    const Mask real = shaded_.covered = coversAll_ ? shaded_.inside : shaded_.inside & cover(tile);
    const Mask blocks = (real | real >> 1U | real >> 2U | real >> 3U) & 0x1111111111111111U;
    interpolate(tile);
    fragment.run(blocks * 15, real);
    shaded_.written = fragment.kept & real;
    store();
    return shaded_;
}

void storeTile(const Tile& tile, const Shaded& shaded, Surface& target) {
    eachLane(shaded.written, [&](std::size_t lane) {
        const std::uint32_t index = target.indexOf(tile.x[lane], tile.y[lane]);
        target.texels[index] = shaded.texels[lane];
        if (index < target.tags.size())
            for (std::size_t channel = 0; channel < 4; ++channel)
                target.tags[index][channel] = shaded.tagged ? shaded.tags[channel][lane] : 0;
    });
}

} // namespace vpfx::execute
