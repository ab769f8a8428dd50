#include "core/pack/format.hpp"

#include "core/profile/profile.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

static const Format& firstFormatThat(const std::function<bool(const Format*)>& test) {
    const Format* const* found = findIf(allFormats(), test);
    return found ? **found : *allFormats().front();
}

std::vector<std::string> gameVersions() {
    std::vector<const Profile*> games;
    for (const Format* format : allFormats())
        for (const Profile* game : format->profiles())
            games.push_back(game);
    return versionsOf(games);
}

const Format& formatOf(std::span<const std::string_view> names) {
    return firstFormatThat([&](const Format* format) { return format->claims(names); });
}

const Format& formatOf(const Archive& files) {
    if (!files.isWhole())
        return firstFormatThat([&](const Format* format) { return format->name == files.format; });
    std::vector<std::string_view> names;
    names.reserve(files.entries.size());
    for (const auto& [name, entry] : files.entries)
        names.push_back(name);
    return formatOf(names);
}

const Format& formatOfFolder(const fs::path& folder) {
    const bool isPack = anyOf(allFormats(), [&](const Format* format) { return format->isPackFolder(folder); });
    return firstFormatThat(
        [&](const Format* format) { return isPack ? format->isPackFolder(folder) : format->mayBePackFolder(folder); });
}

Archive readPackZip(const fs::path& zip, const Limits& limits) {
    return readZip(zip, limits,
                   [&](std::span<const std::string_view> names) { return formatOf(names).neededFiles(limits); });
}

Archive readPackFolder(const fs::path& folder, const Limits& limits) {
    return readFolder(folder, limits, {}, {}, formatOfFolder(folder).neededFiles(limits));
}

} // namespace vpfx
