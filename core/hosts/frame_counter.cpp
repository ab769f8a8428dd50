#include "core/hosts/frame_counter.hpp"

namespace vpfx::port {

namespace {

constexpr std::string_view countingShader = R"(#version 330
uniform sampler2D count;
out vec4 result;

// Counts the frames since the effect was switched on, in three channels. An alpha of 128 tells a count from whatever
// the target held at first.
void main() {
    ivec4 last = ivec4(texture(count, vec2(0.5)) * 255.0 + 0.5);
    int frame = last.a == 128 ? last.r + last.g * 256 + last.b * 65536 + 1 : 0;
    result = vec4(frame & 255, (frame >> 8) & 255, (frame >> 16) & 255, 128) / 255.0;
}
)";

} // namespace

EffectPass addFrameCounter(Effect& effect, const std::string& name, EffectPass common) {
    const std::string picture = "framesSinceStart";
    const std::size_t counter = effect.lastWriters[picture] = effect.passes.size();
    effect.passes.push_back({.name = "frame_count",
                             .fragment = {"shaders/frame_count.fsh", std::string(countingShader)},
                             .size = {{1, 1}, {1, 1}},
                             .pictures = {{"count", Picture::earlier(picture)}}});
    common.pictures[picture] = Picture::drawnBy(counter);
    common.values[name] = {Expression::of("int(dot(floor(#0(vec2(0.5)).rgb * 255.0 + 0.5), vec3(1.0, 256.0, 65536.0)))",
                                          {{Expression::PictureRead, picture}}),
                           intType};
    return common;
}

} // namespace vpfx::port
