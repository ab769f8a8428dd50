#include "core/pack/flow.hpp"

#include "core/text/strings.hpp"

namespace vpfx {

namespace {

constexpr ImageId screenImage{ImageKind::Screen};

/// The number of the first pass that writes each image.
using FirstWriters = std::map<ImageId, std::size_t>;

bool hasSoundOutput(const Pass& pass) {
    return pass.output.known && (pass.output.means(ImageKind::Screen) || pass.output.means(ImageKind::Target));
}

/// If not, the input may have been meant to read anything.
bool isSoundRead(const Input& input, const Pass& pass, const FirstWriters& firstWriters) {
    if (!input.target)
        return bool(input.texture);
    if (!input.target.known || !input.target.means(ImageKind::Target))
        return input.target.known;
    const auto writer = firstWriters.find(*input.target.image);
    return input.target.image != pass.output.image && writer != firstWriters.end() && writer->second < pass.index;
}

} // namespace

std::vector<Fate> fatesOf(const Graph& graph, const std::function<bool(const Pass&)>& coversTarget) {
    std::vector<Fate> fates(graph.passes.size());
    if (!allOf(graph.passes, hasSoundOutput))
        return fates;
    FirstWriters firstWriters;
    for (const Pass& pass : graph.passes)
        firstWriters.emplace(*pass.output.image, pass.index);
    const auto hasSoundInputs = [&](const Pass& pass) {
        return !pass.inputs.empty() &&
               allOf(pass.inputs, [&](const Input& input) { return isSoundRead(input, pass, firstWriters); });
    };
    if (!allOf(graph.passes, hasSoundInputs) || !firstWriters.contains(screenImage))
        return fates;

    // Walking backwards: what becomes of each image's present pixels.
    std::map<ImageId, Fate> pending{{screenImage, {true, true}}};
    for (const auto& [image, first] : firstWriters) {
        // Kept pixels show through in the next frame wherever the first writer discards.
        const Target* target = graph.targetMeantBy(graph.passes[first].output);
        const bool kept = target && target->keepsPixels && !coversTarget(graph.passes[first]);
        pending.emplace(image, Fate{kept, kept});
    }
    for (std::size_t index = graph.passes.size(); index-- > 0;) {
        const Pass& pass = graph.passes[index];
        fates[index] = pending[*pass.output.image];
        if (coversTarget(pass))
            pending[*pass.output.image] = {false, false, &pass};
        for (const Input& input : pass.inputs) {
            if (!input.target.means(ImageKind::Target))
                continue;
            pending[*input.target.image].read = true;
            pending[*input.target.image].reachesScreen |= fates[index].reachesScreen;
        }
    }
    return fates;
}

} // namespace vpfx
