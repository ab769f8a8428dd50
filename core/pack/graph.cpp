#include "core/pack/graph.hpp"

#include "core/profile/names.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"
#include <functional>

namespace vpfx {

std::string Input::samplerName() const {
    return name.text + std::string(samplerSuffix);
}

void ValueBlock::layOut(std::size_t bytesOfThreeNumbers) {
    std::size_t end = 0;
    for (Value& value : values) {
        const std::size_t count = value.numbers.size();
        const std::size_t alignment = sizeof(float) * (count > 2 ? 4 : count);
        value.offset = (end + alignment - 1) / alignment * alignment;
        end = value.offset + (count == 3 ? bytesOfThreeNumbers : sizeof(float) * count);
    }
}

const ValueBlock* Pass::block(std::string_view blockName) const {
    return findIf(valueBlocks(), [&](const ValueBlock& one) { return one.name.text == blockName; });
}

std::string Pass::name() const {
    return label ? label.text : std::to_string(index + 1);
}

std::string Pass::title() const {
    return "pass " + (label ? quote(label.text) : name()) + (effect.empty() ? "" : " of " + quote(effect));
}

void Graph::add(Target target) {
    targetsById_.emplace(target.id.text, targets_.size());
    targets_.push_back(std::move(target));
}

void Graph::add(Texture texture) {
    texturesByName_.emplace(texture.name.text, textures_.size());
    textures_.push_back(std::move(texture));
}

void Graph::setScale(std::string_view target, double scale) {
    if (const auto found = targetsById_.find(target);
        found != targetsById_.end() && targets_[found->second].scale > 0 && targets_[found->second].scale <= 1)
        targets_[found->second].scale = scale;
}

const Pass& Graph::finalPass() const {
    const Pass& last = *std::find_if(passes.rbegin(), passes.rend(), std::mem_fn(&Pass::writesScreen));
    const Target* copied = last.isPlainCopy ? targetMeantBy(last.inputs.front().target) : nullptr;
    const auto maker = std::find_if(passes.rbegin(), passes.rend(), [&](const Pass& pass) {
        return pass.index < last.index && targetMeantBy(pass.output) == copied;
    });
    return copied && maker != passes.rend() && copied->fixedSize == Size{} ? *maker : last;
}

const Target* Graph::target(std::string_view id) const {
    const auto found = targetsById_.find(id);
    return found == targetsById_.end() ? nullptr : &targets_[found->second];
}

const Texture* Graph::texture(std::string_view name) const {
    const auto found = texturesByName_.find(name);
    return found == texturesByName_.end() ? nullptr : &textures_[found->second];
}

const Target* Graph::targetMeantBy(const Reference& reference) const {
    return reference.means(ImageKind::Target) ? &targets_[reference.image->index] : nullptr;
}

} // namespace vpfx
