#include "core/formats/vpfx/fallback.hpp"

#include "core/pack/game_renderer.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

std::uint32_t clearColourIn(const json::Node& target) {
    std::array<double, 4> channels{};
    if (const json::Node* list = target.find("clear_color", json::Type::Array))
        for (std::size_t at = 0; at < std::min(channels.size(), list->children.size()); ++at)
            channels.at(at) = list->children[at].number;
    return clearTexelOf(channels);
}

bool readsShadowMap(const Pass& pass) {
    return anyOf(pass.inputs, [](const Input& input) { return input.target.means(ImageKind::ShadowDepth); });
}

} // namespace

std::string_view fallbackWord(const Pack& pack, const Input& input) {
    if (!input.resolves() || !input.target || !pack.customTarget(input.target.text))
        return {};
    const auto* word = findIf(asVpfx(pack.profile).fallbackTargetWords,
                              [&](std::string_view one) { return contains(input.target.text, one); });
    return word ? *word : "";
}

bool hasUpperCaseName(const Pass& pass) {
    return pass.label && anyOf(pass.label.text, isUpper);
}

bool graphForcesFallback(const VpfxPack& pack) {
    return anyOf(pack.graph.passes, [&](const Pass& pass) {
        return hasUpperCaseName(pass) ||
               anyOf(pass.inputs, [&](const Input& input) { return !fallbackWord(pack, input).empty(); });
    });
}

void moveToFallback(VpfxPack& pack) {
    Graph& graph = pack.graph;
    graph.cullsClockwise = true;
    for (Target& target : graph.targetsToEdit()) {
        const json::Node& node = *pack.jsonOf(target).node;
        target.clearColour = clearColourIn(node);
        target.framesBack = node.isTrue("persistent") ? 1 : target.framesBack;
    }
    for (Pass& pass : graph.passes) {
        for (Input& input : pass.inputs) {
            const bool isSmoothed = pack.jsonOf(input).node->isTrue("bilinear");
            input.filtering = {.linear = isSmoothed || (input.texture && input.filtering.linear)};
            if (input.reads == ImageId{ImageKind::SceneColor})
                input.target.image = ImageId{ImageKind::Screen};
        }
    }
    readScreenAsDrawn(graph);
    skipUnneededPasses(graph);
    pack.drawnAs = "it is forced onto the mod's fallback back end, and is drawn as it would be there";
    if (anyOf(graph.passes, readsShadowMap)) {
        for (Pass& pass : graph.passes)
            pass.isRun = false;
        pack.drawnAs = "it is forced onto the mod's fallback back end, which skips a pack that reads the shadow map";
    }
}

} // namespace vpfx
