#include "core/hosts/libretro_preset.hpp"

#include "core/hosts/formula.hpp"
#include "core/port/value_lists.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx::port {

namespace {

/// What stands in quotes, or else up to a space or a comment.
std::string_view firstValueIn(std::string_view text) {
    text = trim(text);
    return text.starts_with('"') ? text.substr(1, text.find('"', 1) - 1) : text.substr(0, text.find_first_of(" \t#"));
}

} // namespace

Preset::Preset(Collection& files, const std::string& path) : files_(files), path_(path) {
    if (lower(path).ends_with(".glslp"))
        read(path, {});
    else
        lines_ = {{"shaders", {"1", path}}, {"shader0", {std::string(baseName(path)), path}}};
}

/// The first line for a key counts, and a preset's own lines come before those that it refers to.
void Preset::read(const std::string& path, std::vector<std::string> open) {
    constexpr std::size_t mostFiles = 16;
    if (has(open, path))
        throw Failure("{} refers to itself, by way of {}. Take one of those `#reference` lines out", quote(path),
                      quote(open.back()));
    if (++filesRead_ > mostFiles)
        throw Failure(
            "{} refers to more than {} presets, which RetroArch does not follow either. Save it as a full preset",
            quote(path_), mostFiles);
    open.push_back(path);
    const std::string text = files_.textOf(path);
    std::vector<std::string_view> references;
    for (const std::string_view untrimmed : split(text, '\n')) {
        const std::string_view line = trim(untrimmed);
        const std::size_t sign = line.find('=');
        if (line.starts_with("#reference") || line.starts_with("#include"))
            references.push_back(firstValueIn(line.substr(std::min(line.find_first_of(" \t\""), line.size()))));
        else if (sign != npos && !line.starts_with('#'))
            lines_.emplace(trim(line.substr(0, sign)), Line{std::string(firstValueIn(line.substr(sign + 1))), path});
    }
    for (const std::string_view reference : references)
        read(files_.follow(path, reference, Outside::FollowAndSay), open);
}

std::vector<std::string> Preset::keys() const {
    std::vector<std::string> all;
    all.reserve(lines_.size());
    for (const auto& [key, line] : lines_)
        all.push_back(key);
    return all;
}

std::string Preset::text(std::string_view key) const {
    const auto line = lines_.find(key);
    return line == lines_.end() ? "" : line->second.value;
}

std::optional<double> Preset::number(std::string_view key) const {
    return leadingNumber(text(key));
}

std::optional<bool> Preset::flag(std::string_view key) const {
    const std::string value = text(key);
    if (value == "true" || value == "1")
        return true;
    return value == "false" || value == "0" ? std::optional(false) : std::nullopt;
}

std::string Preset::path(std::string_view key) const {
    const auto line = lines_.find(key);
    if (line == lines_.end() || line->second.value.empty())
        throw Failure("{} has no {}. Add that line, with the file's path", quote(path_), quote(key));
    return files_.follow(line->second.file, line->second.value, Outside::FollowAndSay);
}

std::string takeParameters(std::string_view text, const Preset& preset, Effect& effect) {
    std::vector<Parameter>& parameters = effect.parameters;
    constexpr std::string_view pragma = "#pragma parameter";
    constexpr std::size_t mostParameters = 1024; // as in RetroArch
    std::string rest;
    for (const std::string_view line : split(text, '\n')) {
        if (!trim(line).starts_with(pragma)) {
            rest.append(line).append("\n");
            continue;
        }
        const std::vector<std::string_view> parts = split(trim(line).substr(pragma.size()), '"');
        const std::string name(trim(parts.empty() ? "" : parts[0]));
        std::vector<double> numbers;
        const std::string spaced = replaceAll(parts.size() < 3 ? "" : parts[2], "\t", " ");
        for (const std::string_view word : split(spaced, ' '))
            if (const std::optional<double> number = leadingNumber(word))
                numbers.push_back(*number);
        constexpr std::size_t longestLabel = 63;
        if (numbers.size() < 3 || !isIdentifier(name) || !line.starts_with(pragma) || parts[1].empty() ||
            parts[1].size() > longestLabel) {
            effect.remark(fmt::format("RetroArch cannot read the line {}, so that is no setting here either. It must "
                                      "start its line, and have a "
                                      "label of 1 to {} bytes in quotes, a value, a lowest and a highest",
                                      quote(trim(line)), longestLabel));
            continue;
        }
        if (parameters.size() == mostParameters)
            throw Failure(
                "there are more than {} `#pragma parameter` lines, which RetroArch does not take either. Take some out",
                mostParameters);
        // RetroArch sets each declaration of a name in turn, so the last counts.
        std::erase_if(parameters, [&](const Parameter& known) { return known.name == name; });
        const double step = numbers.size() > 3 ? numbers[3] : 0;
        parameters.push_back({name,
                              floatType,
                              std::string(trim(parts[1])),
                              {rangeAround(preset.number(name).value_or(numbers[0]), numbers[1], numbers[2], step)}});
    }
    return rest;
}

} // namespace vpfx::port
