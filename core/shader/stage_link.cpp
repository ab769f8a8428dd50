#include "core/shader/stage_link.hpp"

#include "core/text/strings.hpp"

namespace vpfx {

namespace {

std::vector<Slot> outputsInOrder(const Reflection& shader) {
    std::vector<Slot> locations;
    locations.reserve(shader.outputs.size());
    for (const Varying& output : shader.outputs)
        locations.push_back({output.id, static_cast<std::uint32_t>(locations.size())});
    return locations;
}

std::vector<Slot> outputsAsCompiled(const Reflection& shader) {
    std::vector<Slot> locations;
    locations.reserve(shader.outputs.size());
    for (const Varying& output : shader.outputs)
        locations.push_back({output.id, output.location});
    return locations;
}

/// The game numbers the vertex outputs in order, but when it numbers the fragment inputs it counts only those that the
/// fragment shader declares. So one that is left out shifts those after it.
StageLink linkByOrder(const Reflection& vertex, const Reflection& fragment) {
    StageLink link{.vertexLocations = outputsInOrder(vertex), .fragmentLocations = outputsInOrder(fragment)};
    for (std::uint32_t meant = 0; meant < vertex.outputs.size(); ++meant) {
        if (const Varying* input = findVarying(fragment.inputs, vertex.outputs[meant].name)) {
            const auto location = static_cast<std::uint32_t>(link.wires.size());
            link.wires.push_back({input, &vertex.outputs[meant], meant, location});
            link.fragmentLocations.push_back({input->id, location});
        }
    }
    for (const Varying& input : fragment.inputs)
        if (!findVarying(vertex.outputs, input.name))
            link.unmatched.push_back(&input);
    return link;
}

/// An input that is never read needs no output.
StageLink linkByName(const Reflection& vertex, const Reflection& fragment) {
    StageLink link{.fragmentLocations = outputsAsCompiled(fragment)};
    std::uint32_t next = 0;
    for (const Varying& output : vertex.outputs) {
        link.vertexLocations.push_back({output.id, next});
        if (const Varying* input = findVarying(fragment.inputs, output.name)) {
            link.wires.push_back({input, &output, next, next});
            link.fragmentLocations.push_back({input->id, next});
        }
        next += output.slots;
    }
    for (const Varying& input : fragment.inputs) {
        if (findVarying(vertex.outputs, input.name))
            continue;
        if (input.used)
            link.unmatched.push_back(&input);
        link.fragmentLocations.push_back({input.id, next});
        next += input.slots;
    }
    return link;
}

/// Each element of an array counts as one location, even if it is a matrix.
StageLink linkByLocation(const Reflection& vertex, const Reflection& fragment) {
    StageLink link{.vertexLocations = outputsAsCompiled(vertex), .fragmentLocations = outputsAsCompiled(fragment)};
    for (const Varying& input : fragment.inputs) {
        link.fragmentLocations.push_back({input.id, input.location});
        for (std::uint32_t location = input.location; location - input.location < input.elements;) {
            const Varying* output = findIf(vertex.outputs, [&](const Varying& one) {
                return location >= one.location && location - one.location < one.elements;
            });
            if (!output) {
                link.unmatched.push_back(&input);
                break;
            }
            link.wires.push_back({&input, output, location, location});
            location = output->location + output->elements;
        }
    }
    return link;
}

} // namespace

StageLink linkStages(const Reflection& vertex, const Reflection& fragment, Wiring wiring) {
    switch (wiring) {
    case Wiring::ByName: return linkByName(vertex, fragment);
    case Wiring::ByLocation: return linkByLocation(vertex, fragment);
    case Wiring::ByOrder: break;
    }
    return linkByOrder(vertex, fragment);
}

const Varying* storedOutputOf(const Reflection& fragment, const Profile& profile) {
    return findIf(fragment.outputs,
                  [&](const Varying& output) { return profile.wiring == Wiring::ByOrder || output.location == 0; });
}

} // namespace vpfx
