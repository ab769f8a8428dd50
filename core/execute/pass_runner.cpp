#include "core/execute/pass_runner.hpp"

#include "core/text/strings.hpp"

#include <cmath>
#include <cstring>
#include <utility>

namespace vpfx::execute {

/// For a pass that reads its own output, which is drawn into in place.
static std::unique_ptr<Surface> copyOfSampledOutput(const PlannedPass& planned,
                                                    const std::function<Surface&(std::size_t)>& imageAt) {
    if (!planned.reads(planned.output) || !imageAt(planned.output).isSampled())
        return nullptr;
    return std::make_unique<Surface>(imageAt(planned.output));
}

PassRunner::PassRunner(const Compiled& compiled, std::size_t pass, const Uniforms& uniforms,
                       const std::function<Surface&(std::size_t)>& imageAt, Extras extras)
    : planned(compiled.plan->passes[pass]), size(compiled.plan->images[planned.output].sizeOn(uniforms.screen)),
      vertex(compiled.vertexOf(pass), extras.probe),
      fragment(extras.fragment ? *extras.fragment : compiled.fragmentOf(pass), extras.probe),
      outputAsItWas_(copyOfSampledOutput(planned, imageAt)),
      triangle_(runVertexShader(*compiled.plan, uniforms, imageAt)) {
    bind(fragment, *compiled.plan, uniforms, imageAt);
    for (const ExternalReg& external : fragment.program.externals)
        if (external.kind == ExternalReg::Output && external.slot < outputs_.size())
            outputs_[external.slot] = external.reg;
        else if (external.comesFromTriangle())
            inputs_.push_back(inputFor(external));
}

void PassRunner::bind(Machine& machine, const RenderPlan& plan, const Uniforms& uniforms,
                      const std::function<Surface&(std::size_t)>& imageAt) const {
    machine.mostSteps = plan.limits.pixelSteps;
    std::vector<std::string> blocks;
    for (const PlannedBinding& binding : planned.bindings) {
        Surface* image = binding.kind == PlannedBinding::Sampler ? &imageAt(binding.image) : nullptr;
        machine.images.push_back(outputAsItWas_ && image && binding.image == planned.output ? outputAsItWas_.get()
                                                                                            : image);
        machine.filtering.push_back(binding.filtering);
        blocks.push_back(uniforms.bytesOf(binding, plan));
    }
    for (const ExternalReg& external : machine.program.externals) {
        std::uint32_t bits = 0;
        if (external.kind == ExternalReg::Uniform &&
            external.offset + sizeof bits <= blocks.at(external.binding).size()) {
            std::memcpy(&bits, &blocks[external.binding][external.offset], sizeof bits);
            machine.values[external.reg].fill(bits);
        } else if (external.kind == ExternalReg::VertexIndex) {
            machine.values[external.reg] = {{0, 1, 2}};
        }
    }
}

/// The corners are the first three lanes.
Triangle PassRunner::runVertexShader(const RenderPlan& plan, const Uniforms& uniforms,
                                     const std::function<Surface&(std::size_t)>& imageAt) {
    constexpr Mask allCorners = maskOfLane(corners) - 1;
    bind(vertex, plan, uniforms, imageAt);
    vertex.run(allCorners, allCorners);
    for (const ExternalReg& external : vertex.program.externals)
        for (std::size_t corner = 0; external.kind == ExternalReg::Position && corner < corners; ++corner)
            if (const std::uint32_t mark = vertex.tagAt(external.reg, corner); tag::isUndefined(mark))
                vertex.decide(corner, mark); // which pixels are drawn at all
    return {position(), size, plan.geometry};
}

Triangle::Position PassRunner::position() const {
    Triangle::Position result{};
    for (const ExternalReg& external : vertex.program.externals)
        for (std::size_t corner = 0; external.kind == ExternalReg::Position && corner < corners; ++corner)
            result.at(external.slot)[corner] = vertex.numberAt(external.reg, corner);
    return result;
}

PassRunner::Input PassRunner::inputFor(const ExternalReg& external) const {
    if (external.kind == ExternalReg::FrontFacing)
        return {.external = external, .bits = triangle_.facesFront ? 1U : 0U};
    if (external.kind == ExternalReg::FragCoord)
        return {external,
                std::array{Plane{1, 0, 0.5}, Plane{0, 1, 0.5}, triangle_.depth, triangle_.inverseW}.at(external.slot)};
    const ExternalReg* source = findIf(vertex.program.externals, [&](const ExternalReg& one) {
        return one.kind == ExternalReg::Output && one.slot == external.slot;
    });
    if (!source)
        return {external};
    const Row& given = vertex.values[source->reg];
    Input input{.external = external, .bits = given[0], .tag = vertex.tagAt(source->reg, 0)};
    if (external.kind == ExternalReg::Flat)
        return input;
    Triangle::Corners values{};
    for (std::size_t corner = 0; corner < corners; ++corner) {
        values[corner] =
            numberFrom(given[corner], Scalar::Float) * (external.kind == ExternalReg::Linear ? triangle_.w[corner] : 1);
        input.tag = std::max(input.tag, vertex.tagAt(source->reg, corner));
    }
    if (given[1] == given[0] && given[2] == given[0])
        return input;
    input.plane = triangle_.planeOf(values);
    if (fragment.probe) { // each component by another amount, so that their errors do not cancel
        const double largest = std::max({std::abs(values[0]), std::abs(values[1]), std::abs(values[2])});
        input.plane->c += fragment.probe->varyingError * largest * (external.slot % 2 == 0 ? 1 : 1.4);
    }
    return input;
}

bool PassRunner::vertexPassesOn(std::uint32_t key) const {
    const auto hasKey = [&](std::uint32_t mark) { return tag::keyOf(mark) == key; };
    return anyOf(std::span(vertex.decided).first(corners), hasKey) ||
           anyOf(inputs_, [&](const Input& input) { return hasKey(input.tag); });
}

void PassRunner::interpolate(const Input& input, const Tile& tile) {
    Row& row = fragment.values[input.external.reg];
    // The plane is passed by value, so that the loops run in vector registers.
    const auto at = [&](const Plane plane, std::size_t lane) {
        return plane.at(static_cast<std::int32_t>(tile.x[lane]), static_cast<std::int32_t>(tile.y[lane]));
    };
    const Plane plane = input.plane.value_or(Plane());
    const bool hasPerspective = input.external.kind == ExternalReg::Smooth && triangle_.w != Triangle::Corners{1, 1, 1};
    if (!input.plane)
        row.fill(input.bits);
    else if (!hasPerspective)
        for (std::size_t lane = 0; lane < lanes; ++lane)
            row[lane] = std::bit_cast<std::uint32_t>(static_cast<float>(at(plane, lane)));
    else
        for (std::size_t lane = 0; lane < lanes; ++lane)
            row[lane] =
                std::bit_cast<std::uint32_t>(static_cast<float>(at(plane, lane) / at(triangle_.inverseW, lane)));
    fragment.tagged[input.external.reg] = input.tag != 0;
    if (input.tag != 0)
        for (std::uint32_t lane = 0; lane < lanes; ++lane)
            fragment.tags[input.external.reg][lane] = tag::keyOf(input.tag) | tag::at(tag::siteOf(input.tag), lane);
}

/// If nothing that it is given varies, what the last tile left in its registers holds for this one too.
void PassRunner::runFragmentShader(Mask running, Mask real) {
    const auto pixels = static_cast<std::uint64_t>(std::popcount(real));
    if (real != 0 && (real & ~lastEvenRun_.real) == 0) {
        fragment.steps += lastEvenRun_.stepsEach * pixels;
        fragment.reads += lastEvenRun_.readsEach * pixels;
        return;
    }
    const std::uint64_t stepsBefore = fragment.steps;
    const std::uint64_t readsBefore = fragment.reads;
    fragment.run(running, real);
    const bool varies = anyOf(inputs_, [](const Input& input) { return input.plane.has_value(); });
    const bool isEven = !varies && pixels != 0 && !fragment.probe && !fragment.observer;
    lastEvenRun_ = {};
    if (isEven)
        lastEvenRun_ = {real, (fragment.steps - stepsBefore) / pixels, (fragment.reads - readsBefore) / pixels};
}

float PassRunner::output(std::size_t channel, std::size_t lane) const {
    return fragment.numberAt(outputs_[channel], lane);
}

/// Fills in the texels, and whether any of them may need a tag.
void PassRunner::roundOutputs() {
    constexpr std::uint32_t opaque = 0xFF000000U;
    constexpr std::uint32_t exponentBits = 0x7F800000U;
    shaded_.texels.fill(outputs_[3] == 0 ? opaque : 0);
    std::uint32_t anyNotFinite = 0;
    for (std::uint32_t channel = 0; channel < outputs_.size(); ++channel) {
        const Row values = fragment.values[outputs_[channel]];
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const auto value = std::bit_cast<float>(values[lane]);
            const float belowOne = value < 1 ? value : 1;
            const float level = (value > 0 ? belowOne : 0) * 255 + 0x1p23F; // rounds to even, into the lowest bits
            shaded_.texels[lane] |= (std::bit_cast<std::uint32_t>(level) & 255U) << 8 * channel;
            anyNotFinite |= (values[lane] & exponentBits) == exponentBits ? 1 : 0;
        }
    }
    shaded_.tagged = anyNotFinite != 0 || (fragment.guessed | vertex.guessed) != 0 ||
                     anyOf(outputs_, [&](Reg reg) { return reg == 0 || fragment.tagged[reg]; });
}

std::uint32_t PassRunner::tagOfOutput(std::size_t channel, std::uint32_t lane) const {
    const auto atOutput = [&](Fault fault) {
        return tag::of(tag::Grave, fault) | tag::at(fragment.program.outputSite, lane);
    };
    if (hasLane(fragment.guessed, lane) || vertex.guessed != 0)
        return standInTag | tag::at(0, lane);
    if (outputs_[channel] == 0)
        return atOutput(Fault::Unset);
    const std::uint32_t mark = fragment.tagAt(outputs_[channel], lane);
    const float value = output(channel, lane);
    if (mark == 0 && !std::isfinite(value)) // by an overflow, which is not followed
        return atOutput(std::isinf(value) ? Fault::Infinite : Fault::NotANumber);
    return tag::isInfinite(mark) ? mark | tag::Grave : mark;
}

void PassRunner::blameBranches() {
    if (!std::exchange(shaded_.tagged, true))
        shaded_.tags = {};
    for (Row& channel : shaded_.tags)
        for (std::size_t lane = 0; lane < lanes; ++lane)
            channel[lane] = std::max(channel[lane], fragment.decided[lane]);
}

const Shaded& PassRunner::shade(const Tile& tile) {
    shaded_.inside = tile.lanesWithin(size);
    const Mask real = shaded_.covered = shaded_.inside & triangle_.cover(tile);
    // All four lanes of a block run if any of them is a pixel.
    constexpr Mask firstOfEachBlock = 0x1111111111111111U;
    const Mask blocks = (real | real >> 1U | real >> 2U | real >> 3U) & firstOfEachBlock;
    for (const Input& input : inputs_)
        interpolate(input, tile);
    runFragmentShader(blocks * 15, real);
    shaded_.written = fragment.kept & real;
    roundOutputs();
    shaded_.notFinite = 0;
    for (std::size_t channel = 0; shaded_.tagged && channel < outputs_.size(); ++channel) {
        for (std::uint32_t lane = 0; lane < lanes; ++lane) {
            shaded_.tags[channel][lane] = tagOfOutput(channel, lane);
            if (!std::isfinite(output(channel, lane)))
                shaded_.notFinite |= maskOfLane(lane) & shaded_.written;
        }
    }
    return shaded_;
}

} // namespace vpfx::execute
