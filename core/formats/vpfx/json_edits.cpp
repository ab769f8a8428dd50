#include "core/formats/vpfx/json_edits.hpp"

#include "core/text/escape.hpp"

#include <algorithm>

namespace vpfx {

using json::Node;
using json::Type;

std::vector<Edit> addShadowMapping(const Node& manifest) {
    const std::string id = jsonString(shadowDepthTarget);
    const Node* mappings = manifest.find("targets");
    if (!mappings)
        return {addMember(manifest, fieldsOf(Shape::Manifest), "targets", "{\"shadow_depth\": " + id + "}")};
    if (!mappings->is(Type::Object) || mappings->find("shadow_depth"))
        return {};
    return {addMember(*mappings, {}, "shadow_depth", id)};
}

std::vector<Edit> needCapabilities(const VpfxPack& pack, const std::set<std::string>& capabilities) {
    std::vector<Edit> edits;
    for (const std::string& capability : capabilities) {
        const Node* flag = pack.capabilities ? pack.capabilities->find(capability, Type::Boolean) : nullptr;
        if (!flag || flag->boolean)
            continue;
        edits.push_back({flag->place(), "true"});
        if (capability == "shadow_depth")
            std::ranges::move(addShadowMapping(*pack.manifest), std::back_inserter(edits));
    }
    return edits;
}

} // namespace vpfx
