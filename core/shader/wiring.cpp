#include "core/shader/wiring.hpp"

#include "core/text/strings.hpp"

namespace vpfx {

const Varying* findVarying(const std::vector<Varying>& varyings, std::string_view name) {
    return findIf(varyings, [&](const Varying& varying) { return varying.name == name; });
}

std::vector<Wire> wire(const Reflection& vertex, const Reflection& fragment) {
    std::vector<Wire> wires;
    for (std::uint32_t location = 0; location < vertex.outputs.size(); ++location)
        if (const Varying* input = findVarying(fragment.inputs, vertex.outputs[location].name))
            wires.push_back({input, &vertex.outputs[location], location, static_cast<std::uint32_t>(wires.size())});
    return wires;
}

} // namespace vpfx
