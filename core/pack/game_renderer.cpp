#include "core/pack/game_renderer.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace vpfx {

std::uint32_t clearTexelOf(const std::array<double, 4>& channels) {
    std::uint32_t texel = 0;
    for (std::size_t at = 0; at < channels.size(); ++at) {
        const float level = std::floor(static_cast<float>(std::clamp(channels.at(at), -1e6, 1e6)) * 255);
        texel |= (static_cast<std::uint32_t>(static_cast<std::int32_t>(level)) & 255U) << 8 * at;
    }
    return texel;
}

void readScreenAsDrawn(Graph& graph) {
    bool isDrawn = false;
    for (Pass& pass : graph.passes) {
        for (Input& input : pass.inputs)
            if (isDrawn && input.reads == ImageId{ImageKind::SceneColor})
                input.reads = ImageId{ImageKind::Screen};
        isDrawn = isDrawn || pass.writesScreen();
    }
}

void skipUnneededPasses(Graph& graph) {
    std::set<ImageId> needed;
    for (auto pass = graph.passes.rbegin(); pass != graph.passes.rend(); ++pass) {
        const Target* target = graph.targetMeantBy(pass->output);
        pass->isRun = !target || target->keepsPixels() || needed.contains(*pass->output.image);
        for (const Input& input : pass->inputs)
            if (pass->isRun && input.target.image)
                needed.insert(*input.target.image);
    }
}

} // namespace vpfx
