#include "cli/preview/tried_values.hpp"

#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx::preview {

namespace {

const Variant* variantCalled(const std::string& name, const std::vector<Variant>& variants) {
    return findIf(variants, [&](const Variant& variant) { return variant.name == name; });
}

bool canHave(const Tuning& tuning, const std::string& name, const std::string& value) {
    const ShaderSetting* setting = tuning.find(name);
    return setting && !setting->markAgainst(value);
}

std::vector<std::string> writtenValuesOf(const ShaderSetting& setting) {
    std::vector<std::string> values;
    values.reserve(setting.marks.size());
    for (const SettingMark& mark : setting.marks)
        values.push_back(mark.value);
    return values;
}

} // namespace

TriedValues::TriedValues(const Config& first)
    : variant_(first.variant ? first.variant->name : ""), effect_(first.wanted.firstEffect) {
    for (const Choice& choice : first.choices)
        values_[choice.name] = {choice.value};
}

void TriedValues::set(const Choice& choice, const Tuning& written, const Archive& files) {
    if (choice.value.empty()) {
        values_.erase(choice.name);
        return;
    }
    written.check(choice, files);
    values_[choice.name] = {choice.value, writtenValuesOf(*written.find(choice.name))};
}

void TriedValues::chooseVariant(const std::string& name, const std::vector<Variant>& variants) {
    if (!name.empty() && !variantCalled(name, variants))
        throw Failure("there is no variant {} any more. Choose another", quote(name));
    variant_ = name;
}

void TriedValues::chooseEffect(const std::string& id, const Tuning& written) {
    for (const ShaderSetting& setting : written.graphValues)
        values_.erase(setting.name);
    effect_ = id;
}

void TriedValues::clear() {
    variant_.clear();
    values_.clear();
}

std::string TriedValues::follow(const Tuning& written, const Config& config) {
    std::vector<std::string> remarks;
    const Variant* variant = variantCalled(variant_, config.variants);
    const auto fits = [&](const Choice& choice) { return canHave(written, choice.name, choice.value); };
    if (!variant_.empty() && !(variant && allOf(variant->choices, fits))) {
        remarks.push_back(fmt::format("The variant {} {}, so it is no longer shown.", quote(variant_),
                                      variant ? "does not fit the settings any more" : "is gone"));
        variant_.clear();
    }
    std::map<std::string, Tried> kept;
    for (const auto& [name, tried] : values_) {
        if (!canHave(written, name, tried.value)) {
            remarks.push_back(fmt::format("{} is no longer a setting that can be {}.", quote(name), tried.value));
            continue;
        }
        const std::vector<std::string> now = writtenValuesOf(*written.find(name));
        if (tried.written.empty() || tried.written == now)
            kept[name] = {tried.value, now};
        else
            remarks.push_back(fmt::format("You edited {}, so that now counts, and not {}.", quote(name), tried.value));
    }
    values_ = std::move(kept);
    return join(remarks, " ");
}

void TriedValues::applyTo(Config& config) const {
    if (const Variant* variant = variantCalled(variant_, config.variants))
        config.variant = *variant;
    config.choices = values();
    config.triesOtherValues = !config.variant;
}

Choices TriedValues::values() const {
    Choices choices;
    for (const auto& [name, tried] : values_)
        choices.push_back({name, tried.value, "the page"});
    return choices;
}

} // namespace vpfx::preview
