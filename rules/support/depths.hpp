#pragma once

#include "core/glsl/inference.hpp"

#include <map>

namespace vpfx::rules {

/// A value of which one component is `scale` times a depth, plus `offset`.
struct Depth {
    enum Of {
        Scene,
        ShadowMap,
        Point, ///< Its z from the light, as the shadow matrices give it.
    };
    Of of = Scene;
    double scale = 1;
    double offset = 0;
    std::size_t component = 0;
    /// The operation that took it from 0..1 to -1..1, or the other way, if one has.
    const glsl::Node* remappedAt = nullptr;

    [[nodiscard]] bool isRaw() const { return scale == 1 && offset == 0; }
    bool operator==(const Depth& other) const {
        return of == other.of && scale == other.scale && offset == other.offset && component == other.component;
    }
};

/// Follows depths through one shader. Its methods throw OutOfSteps or Cancelled.
class Depths {
public:
    using Samplers = std::map<const glsl::Symbol*, Depth::Of>;

    Depths(glsl::Dataflow& flow, Samplers samplers);
    Depths(const Depths&) = delete;
    Depths& operator=(const Depths&) = delete;

    /// A depth sampler counts as the depth that is read from it.
    std::optional<Depth> of(const glsl::Node& node) { return depths_.of(node); }
    /// Of a scalar that is made of constants and the camera's near and far distances, with those as they usually are.
    std::optional<double> usualValueOf(const glsl::Node& node) { return usual_.of(node); }

private:
    std::optional<Depth> workOut(const glsl::Node& node);
    std::optional<Depth> afterArithmetic(const glsl::Node& node);
    std::optional<Depth> afterMixing(const glsl::Node& node);
    std::optional<Depth> afterSelecting(const glsl::Node& node);
    std::optional<Depth> afterConstructing(const glsl::Node& node);
    std::optional<Depth> afterSettingParts(const glsl::Node& name);
    std::optional<Depth> givenBy(const glsl::Definition& definition);
    /// The constant that meets one component of a depth.
    std::optional<double> constantFor(const glsl::Node& node, std::size_t component);

    glsl::Dataflow& flow_;
    Samplers samplers_;
    glsl::Inference<Depth> depths_;
    glsl::Inference<double> usual_;
};

} // namespace vpfx::rules
