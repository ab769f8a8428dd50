#include "core/pack/flow.hpp"

#include "core/text/strings.hpp"

#include <cmath>

namespace vpfx {

namespace {

bool readsUnknown(const Input& input) {
    return input.target ? input.target.meant.empty() : !input.texture;
}

/// Whether the pass may have been meant to read anything, because what it says cannot work.
bool mayReadAnything(const Pack& pack, const Pass& pass, const std::map<std::string_view, std::size_t>& firstWriter) {
    return pass.inputs.empty() || anyOf(pass.inputs, [&](const Input& input) {
               if (readsUnknown(input) || (input.target && !input.target.known))
                   return true;
               if (!pack.customTarget(input.target.meant))
                   return false;
               const auto writer = firstWriter.find(input.target.meant);
               return input.target.meant == pass.output.meant || writer == firstWriter.end() ||
                      writer->second >= pass.index;
           });
}

} // namespace

std::string_view capabilityRead(const Pack& pack, const Input& input) {
    if (const BuiltinTarget* builtin = pack.profile.builtin(input.target.meant))
        return input.depthFlag && !builtin->isDepth() ? "scene_depth" : builtin->capability;
    return pack.target(input.target.meant) ? "custom_targets" : "";
}

Usage usageOf(const Pack& pack) {
    Usage usage;
    usage.targetsCertain = usage.texturesCertain = !pack.passes.empty();
    for (const Pass& pass : pack.passes) {
        usage.targets.insert(pass.output.meant);
        usage.targetsCertain &= !pass.inputs.empty() && !pass.output.meant.empty();
        usage.texturesCertain &= !pass.inputs.empty();
        for (const Input& input : pass.inputs) {
            usage.targets.insert(input.target.meant);
            usage.textures.insert(input.texture.meant);
            usage.targetsCertain &= !readsUnknown(input);
            usage.texturesCertain &= input.texture ? !input.texture.meant.empty() : input.target.known;
            if (const std::string_view capability = capabilityRead(pack, input); !capability.empty())
                usage.capabilities.emplace(capability, input.target.node);
        }
        if (pack.customTarget(pass.output.meant))
            usage.capabilities.emplace("custom_targets", pass.output.node);
    }
    return usage;
}

std::vector<Fate> fatesOf(const Pack& pack, const std::function<bool(const Pass&)>& coversTarget) {
    std::vector<Fate> fates(pack.passes.size());
    std::map<std::string_view, std::size_t> firstWriter;
    for (const Pass& pass : pack.passes)
        firstWriter.emplace(pass.output.meant, pass.index);
    const bool unsure = anyOf(pack.passes, [&](const Pass& pass) {
        return !pass.output.known || (pass.output.meant != mainTarget && !pack.customTarget(pass.output.meant)) ||
               mayReadAnything(pack, pass, firstWriter);
    });
    if (unsure || !firstWriter.contains(mainTarget))
        return fates;

    // Walking backwards: what becomes of each target's present pixels.
    std::map<std::string_view, Fate> pending{{mainTarget, {true, true}}};
    for (const Target& target : pack.targets) {
        // Kept pixels show through next frame wherever the first writer discards.
        const auto writer = firstWriter.find(target.id());
        const bool kept =
            target.keepsPixels() && writer != firstWriter.end() && !coversTarget(pack.passes[writer->second]);
        pending.emplace(target.id(), Fate{kept, kept});
    }
    for (std::size_t index = pack.passes.size(); index-- > 0;) {
        const Pass& pass = pack.passes[index];
        fates[index] = pending[pass.output.meant];
        if (coversTarget(pass))
            pending[pass.output.meant] = {false, false, &pass};
        for (const Input& input : pass.inputs) {
            if (!pack.customTarget(input.target.meant))
                continue;
            pending[input.target.meant].read = true;
            pending[input.target.meant].reachesScreen |= fates[index].reachesScreen;
        }
    }
    return fates;
}

Size scaledSize(Size screen, double scale) {
    const auto side = [&](std::uint32_t full) {
        return static_cast<std::uint32_t>(std::max(1.0, std::round(full * std::min(scale, 1.0))));
    };
    return {side(screen.width), side(screen.height)};
}

std::size_t targetBytes(const Target& target, Size screen) {
    return scaledSize(screen, target.scale()).area() * (target.node->isTrue("use_depth") ? 8 : 4);
}

} // namespace vpfx
