#include "rules/support/capabilities.hpp"
#include "core/render/frame.hpp"
#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

void checkCapability(const Facts& facts, Sink& out, std::string_view capability) {
    const VpfxPack& pack = vpfxOf(facts);
    const Node* field = pack.capabilities ? pack.capabilities->find(capability, Type::Boolean) : nullptr;
    if (!field)
        return;
    if (field->boolean && runtimeLacks(facts, capability)) {
        const auto& all = pack.mod.capabilities;
        out.add(field->place(), "the pack asks for `{}`, which the game's runtime lacks", capability)
            .stopsLoader(LoadOrder(loader::Capabilities, std::find(all.begin(), all.end(), capability) - all.begin()))
            .cause(lackCause(capability))
            .help("set it to false{}", capability == "compute" ? "; a pack can only use vertex and fragment shaders"
                                                               : ", and remove the passes that need it");
    } else if (facts.rendering &&
               anyOf(facts.rendering->lacks, [&](ImageKind kind) { return capabilityFor(kind) == capability; }) &&
               (field->boolean || pack.usage.capabilities.contains(capability))) {
        out.add(field->place(), "the pack needs `{}`, which {} cannot give", capability, facts.rendering->device)
            .inGame("the pack cannot run on this device")
            .replaces(Code::R101)
            .help("choose another device with --device, or a smaller --size");
    }
}

} // namespace vpfx::rules
