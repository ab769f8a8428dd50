#include "core/formats/vpfx/wiring.hpp"

#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx {

namespace {

std::vector<Edit> withCapability(const VpfxPack& pack, const std::string& capability, Edit edit) {
    std::vector<Edit> edits = needCapabilities(pack, {capability});
    edits.push_back(std::move(edit));
    return edits;
}

} // namespace

std::string inputText(const VpfxPack& pack, std::string_view input, const InputSource& source) {
    return fmt::format(R"({{"sampler_name": {}, "{}": {}{}}})", jsonString(input),
                       source.isTexture ? "texture" : "target", jsonString(source.name),
                       capabilityFor(pack, source).ends_with("_depth") ? R"(, "use_depth_buffer": true)" : "");
}

std::string passText(std::string_view id, std::string_view vertex, std::string_view fragment,
                     const std::vector<std::string>& inputs, std::string_view output) {
    return fmt::format(R"({{
  "id": {},
  "vertex_shader": {},
  "fragment_shader": {},
  "inputs": [
    {}
  ],
  "output": {}
}})",
                       jsonString(id), jsonString(vertex), jsonString(fragment), join(inputs, ",\n    "),
                       jsonString(output));
}

std::string capabilityFor(const VpfxPack& pack, const InputSource& source) {
    if (source.isTexture)
        return "";
    const BuiltinImage* builtin = pack.profile.builtinTarget(source.name);
    return std::string(capabilityFor(builtin ? builtin->kind : ImageKind::Target));
}

std::vector<Edit> addInput(const VpfxPack& pack, const Pass& pass, std::string_view input, const InputSource& source) {
    const json::Node* list = pack.inputListOf(pass);
    if (!list)
        return {};
    return withCapability(pack, capabilityFor(pack, source), addElements(*list, {inputText(pack, input, source)}));
}

std::vector<Edit> declareTarget(const VpfxPack& pack, std::string_view id) {
    if (!pack.targetList || !isTargetId(id) || pack.profile.builtinTarget(id))
        return {};
    return withCapability(pack, "custom_targets", addMember(*pack.targetList, {}, id, "{}"));
}

std::vector<Edit> setScale(const VpfxPack& pack, const Target& target, double scale) {
    const json::Node& node = *pack.jsonOf(target).node;
    const std::string number = fmt::format("{}", scale);
    if (!node.is(json::Type::Object))
        return {};
    if (const json::Node* old = node.find("scale"))
        return {{old->place(), number}};
    return {addMember(node, fieldsOf(Shape::Target), "scale", number)};
}

std::vector<Edit> declareTexture(const VpfxPack& pack, std::string_view name, std::string_view path) {
    const std::string texture = fmt::format(R"({{"path": {}}})", jsonString(path));
    const json::Node* list = pack.manifest ? pack.manifest->find("textures") : nullptr;
    if (!pack.manifest || (list && !list->is(json::Type::Object)))
        return {};
    if (list)
        return {addMember(*list, {}, name, texture)};
    return {addMember(*pack.manifest, fieldsOf(Shape::Manifest), "textures",
                      fmt::format(R"({{"{}": {}}})", name, texture))};
}

} // namespace vpfx
