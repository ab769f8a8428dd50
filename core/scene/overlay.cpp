#include "core/scene/overlay.hpp"

#include <algorithm>
#include <cmath>

namespace vpfx {

namespace {

Values blend(Values from, const Values& to, double weight) {
    for (std::size_t at = 0; at < std::min(from.size(), to.size()); ++at)
        from[at] = std::lerp(from[at], to[at], weight);
    return from;
}

} // namespace

Overlay::Overlay(std::vector<Layer> layers) {
    std::stable_sort(layers.begin(), layers.end(),
                     [](const Layer& a, const Layer& b) { return a.priority < b.priority; });
    for (const Layer& layer : layers) {
        if (layer.weight <= 0) // a layer that is not there must not leave its value underneath the next
            continue;
        for (const auto& [name, value] : layer.values) {
            const auto [field, first] = fields_.try_emplace(name, Blended{value, layer.weight});
            if (!first)
                field->second = {blend(field->second.value, value, layer.weight),
                                 std::lerp(field->second.weight, 1.0, layer.weight)};
        }
    }
}

Values Overlay::over(std::string_view field, Values base) const {
    const auto found = fields_.find(field);
    return found == fields_.end() ? std::move(base) : blend(std::move(base), found->second.value, found->second.weight);
}

} // namespace vpfx
