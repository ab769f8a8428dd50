#include "core/pack/flow.hpp"

#include "core/text/strings.hpp"

namespace vpfx {

namespace {

constexpr ImageId screenImage{ImageKind::Screen};

/// The number of the first pass that writes each image.
using FirstWriters = std::map<ImageId, std::size_t>;

bool hasSoundOutput(const Pass& pass) {
    return pass.output.known && (pass.output.means(ImageKind::Screen) || pass.output.means(ImageKind::Target) ||
                                 pass.output.means(ImageKind::Layer));
}

/// If not, the input may have been meant to read anything.
bool isSoundRead(const Graph& graph, const Input& input, const Pass& pass, const FirstWriters& firstWriters) {
    if (!input.target)
        return bool(input.texture);
    if (!input.target.known || !input.target.means(ImageKind::Target))
        return input.target.known;
    if (graph.targetMeantBy(input.target)->clearColour)
        return true;
    const auto writer = firstWriters.find(*input.target.image);
    return input.target.image != pass.output.image && writer != firstWriters.end() && writer->second < pass.index;
}

/// What becomes of each image's present pixels.
using PendingFates = std::map<ImageId, Fate>;

/// Walks one frame from its last pass to its first.
void walkBack(const Graph& graph, const std::function<Coverage(const Pass&)>& coverageOf,
              const std::set<const Input*>& unread, PendingFates& pending, std::vector<Fate>& fates) {
    for (std::size_t index = graph.passes.size(); index-- > 0;) {
        const Pass& pass = graph.passes[index];
        fates[index] = pending[*pass.output.image];
        // A pass into a target that is kept may well have no triangle on purpose.
        const Target* target = graph.targetMeantBy(pass.output);
        const Coverage coverage = coverageOf(pass);
        if (coverage == Coverage::Whole || (coverage == Coverage::Unknown && !(target && target->keepsPixels())))
            pending[*pass.output.image] = {false, false, &pass};
        for (const Input& input : pass.inputs) {
            // A name that stands for the scene shows nothing that a pass drew. A target's depth counts as the target.
            const bool showsOutput =
                input.target.means(ImageKind::Target) || (input.target && input.reads == input.target.image);
            if (!showsOutput || !input.target.image || unread.contains(&input))
                continue;
            pending[*input.target.image].read = true;
            pending[*input.target.image].reachesScreen |= fates[index].reachesScreen;
        }
    }
}

} // namespace

std::vector<Fate> fatesOf(const Graph& graph, const std::function<Coverage(const Pass&)>& coverageOf,
                          const std::set<const Input*>& unread) {
    std::vector<Fate> fates(graph.passes.size());
    if (!allOf(graph.passes, hasSoundOutput))
        return fates;
    FirstWriters firstWriters;
    for (const Pass& pass : graph.passes)
        firstWriters.emplace(*pass.output.image, pass.index);
    const auto hasSoundInputs = [&](const Pass& pass) {
        return pass.areInputsKnown &&
               allOf(pass.inputs, [&](const Input& input) { return isSoundRead(graph, input, pass, firstWriters); });
    };
    if (!allOf(graph.passes, hasSoundInputs) || !firstWriters.contains(screenImage))
        return fates;

    PendingFates atEnd{{screenImage, {true, true}}};
    for (const auto& [image, first] : firstWriters)
        atEnd.emplace(image, Fate{false, false});
    // What a kept target holds at the end of a frame meets the fate of what it holds at the start of the next.
    for (bool isSettled = false; !isSettled;) {
        PendingFates atStart = atEnd;
        walkBack(graph, coverageOf, unread, atStart, fates);
        isSettled = true;
        for (auto& [image, fate] : atEnd) {
            if (image.kind != ImageKind::Target || !graph.targets()[image.index].keepsPixels())
                continue;
            const Fate& later = atStart[image];
            isSettled = isSettled && later.read == fate.read && later.reachesScreen == fate.reachesScreen;
            fate = {later.reachesScreen, later.read};
        }
    }
    return fates;
}

} // namespace vpfx
