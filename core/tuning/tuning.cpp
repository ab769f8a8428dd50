#include "core/tuning/tuning.hpp"

#include "core/glsl/branches.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"
#include "core/text/suggest.hpp"
#include "core/text/unicode.hpp"

namespace vpfx {

namespace {

std::string lineOf(const Place& place) {
    return fmt::format("{}:{}", place.file->name(), place.file->lineNumber(place.span.value_or(Span{}).begin));
}

/// An include may have any name.
std::set<std::string> includedFiles(const Pack& pack) {
    const ShaderFormat& format = pack.format().shaders();
    std::set<std::string> names;
    for (const auto& [name, entry] : pack.archive.entries)
        if (format.isInShaderFolder(name))
            for (const IncludeDirective& include : format.includesIn(entry.text()))
                names.insert(format.fileIncludedBy(pack, name, include, include.path.of(entry.text())));
    return names;
}

bool isInUse(const SettingMark& mark, const Shader& shader) {
    const std::optional<std::size_t> offset =
        shader.prepared.text().offsetOf(*mark.name.file, mark.name.span.value_or(Span{}).begin);
    return offset && !glsl::isSwitchedOff(*shader.unit, *offset);
}

} // namespace

std::vector<std::string> ShaderSetting::values() const {
    std::vector<std::string> all;
    std::set<std::string_view> seen;
    for (const SettingMark& mark : marks)
        for (const std::string& value : mark.values)
            if (seen.insert(value).second)
                all.push_back(value);
    return all;
}

std::vector<const SettingMark*> ShaderSetting::marksInUse(const Shaders& shaders) const {
    std::vector<const SettingMark*> inUse;
    for (const SettingMark& mark : marks)
        if (!mark.valueName.empty() || anyOf(shaders.used, [&](const Shader& shader) { return isInUse(mark, shader); }))
            inUse.push_back(&mark);
    return inUse;
}

const SettingMark* ShaderSetting::markAgainst(std::string_view value) const {
    return findIf(marks, [&](const SettingMark& mark) { return !valueAs(mark.kind, value); });
}

std::string spelledOut(const Choices& choices) {
    std::vector<std::string> parts;
    parts.reserve(choices.size());
    for (const Choice& choice : choices)
        parts.push_back(choice.name + '=' + choice.value);
    return join(parts, ", ");
}

Tuning::Tuning(const Pack& pack) : format_(pack.format().shaders()) {
    const Archive& files = pack.archive;
    const ShaderFormat& format = format_;
    std::optional<std::set<std::string>> included;
    for (const auto& [name, entry] : files.entries) {
        Marks marks = format.isInShaderFolder(name) ? findMarks(*entry.source) : Marks();
        if (marks.sound.empty() && marks.failed.empty())
            continue;
        if (!format.isShaderSource(name) && !included)
            included = includedFiles(pack);
        if (!format.isShaderSource(name) && !included->contains(name))
            continue;
        for (SettingMark& mark : marks.sound) {
            const auto [known, isNew] = byName_.try_emplace(std::string(mark.name.text()), settings.size());
            if (isNew)
                settings.push_back({known->first, {}});
            settings[known->second].marks.push_back(std::move(mark));
        }
        std::ranges::move(marks.failed, std::back_inserter(failedMarks));
    }
}

Tuning Tuning::unchosen() const {
    Tuning plain = *this;

    plain.chosen_.clear();
    return plain;
}

void Tuning::choose(const Choices& choices, const Archive& files) {
    for (const Choice& choice : choices) {
        if (!find(choice.name))
            continue;
        check(choice, files);
        chosen_[choice.name] = choice.value;
    }
}

const ShaderSetting* Tuning::find(std::string_view name) const {
    const auto found = byName_.find(name);
    if (found != byName_.end())
        return &settings[found->second];
    return findIf(graphValues, [&](const ShaderSetting& one) { return one.name == name; });
}

std::string Tuning::nearestTo(std::string_view name) const {
    NearMiss search(name);
    for (const std::vector<ShaderSetting>* list : {&settings, &graphValues})
        for (const ShaderSetting& setting : *list)
            search.offer(setting.name);
    return search.best();
}

void Tuning::check(const Choice& choice, const Archive& files) const {
    const ShaderSetting* setting = find(choice.name);
    if (!setting)
        throw Failure("{}: the pack has no setting {}; {}", choice.source, quote(choice.name),
                      adviceOnUnknown(choice.name, files));
    if (const SettingMark* mark = setting->markAgainst(choice.value))
        throw Failure("{}: {} cannot be {}, because at {} it is {}. Its listed values are {}", choice.source,
                      quote(choice.name), quote(choice.value), lineOf(mark->name), describe(mark->kind),
                      shorten(join(mark->values, " "), 200));
}

std::string Tuning::adviceOnUnknown(const std::string& name, const Archive& files) const {
    if (const auto* failed = findIf(failedMarks, [&](const FailedMark& one) { return one.name.text() == name; }))
        return fmt::format("to make it one at {}, {}", lineOf(failed->name), failed->advice);
    if (const std::string meant = nearestTo(name); !meant.empty())
        return fmt::format("did you mean {} ({})?", quote(meant), lineOf(find(meant)->marks.front().name));
    for (const auto& [file, entry] : files.entries)
        if (format_.isShaderSource(file) && looksLikeUtf16(entry.text()))
            return fmt::format("{} is saved as UTF-16, so it could not be read. Save it as UTF-8", file);
    return "`vpfx-lint settings PACK` lists them. To make a constant one, put its values after it, as in "
           "`#define QUALITY 1 // [0 1 2]`";
}

std::string Tuning::valueAt(const SettingMark& mark) const {
    const auto chosen = chosen_.find(mark.settingName());
    return chosen == chosen_.end() ? mark.value : valueAs(mark.kind, chosen->second).value_or(mark.value);
}

Substitutions Tuning::substitutions() const {
    Substitutions all;
    for (const auto& [name, chosen] : chosen_)
        for (const SettingMark& mark : find(name)->marks)
            if (const std::string value = valueAt(mark); value != mark.value)
                all[mark.name.file].push_back({mark.valueSpan, mark.textFor(value)});
    for (auto& [file, inFile] : all)
        std::ranges::sort(inFile, {}, [](const Substitution& one) { return one.span.begin; });
    return all;
}

} // namespace vpfx
