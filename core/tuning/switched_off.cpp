#include "core/tuning/switched_off.hpp"

#include "core/glsl/running_code.hpp"
#include "core/pack/flow.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

bool hasSettings(const Tuning& tuning, const Shader& shader) {
    return anyOf(tuning.settings, [&](const ShaderSetting& setting) {
        return anyOf(setting.marks,
                     [&](const SettingMark& mark) { return shader.prepared.expansion.files.contains(mark.name.file); });
    });
}

std::set<const Input*> switchedOffInputsOf(const Link& link, const Tuning& tuning) {
    if (!link.soundInputs || !link.vertex || !link.fragment)
        return {};
    const std::array shaders{link.vertex, link.fragment};
    // A block of the inputs' sizes reads them all.
    if (!anyOf(shaders, [&](const Shader* shader) { return hasSettings(tuning, *shader); }) ||
        anyOf(shaders, [](const Shader* shader) { return !shader->unit->errors.empty() || shader->unit->limit; }) ||
        anyOf(link.bindings, [](const Binding& binding) { return binding.source == Binding::Sizes; }))
        return {};
    std::set<std::string_view> running = glsl::namesInRunningCode(*link.vertex->unit);
    running.merge(glsl::namesInRunningCode(*link.fragment->unit));
    std::set<const Input*> unread;
    for (const auto& [sampler, input] : link.inputs)
        if (!running.contains(sampler) &&
            (settingMayRead(tuning, *link.vertex, sampler) || settingMayRead(tuning, *link.fragment, sampler)))
            unread.insert(input);
    return unread;
}

} // namespace

bool settingMayRead(const Tuning& tuning, const Shader& shader, std::string_view sampler) {
    const auto isSampler = [&](const glsl::Token& token) { return token.is(sampler); };
    return hasSettings(tuning, shader) && std::ranges::count_if(glsl::tokenize(shader.unit->text), isSampler) > 1;
}

void markSwitchedOff(const Graph& graph, const Tuning& tuning, std::vector<Link>& links) {
    std::set<const Input*> unread;
    for (Link& link : links) {
        link.switchedOffInputs = switchedOffInputsOf(link, tuning);
        unread.insert(link.switchedOffInputs.begin(), link.switchedOffInputs.end());
    }
    if (unread.empty())
        return;
    const std::vector<Fate> fates = fatesOf(
        graph, [&](const Pass& pass) { return links[pass.index].coverage; }, unread);
    for (Link& link : links)
        link.isSwitchedOff = !fates[link.pass->index].reachesScreen;
}

} // namespace vpfx
