#include "core/hosts/minecraft_files.hpp"

#include "core/formats/minecraft/pack_meta.hpp"
#include "core/hosts/foreign_formats.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

/// The newest first.
constexpr std::array releasedFormats{97, 88, 84, 75, 69, 64, 63, 55, 46, 42, 34};
constexpr int formatWithoutMcmeta = 84;

} // namespace

MinecraftFiles::MinecraftFiles(Collection& files, const std::string& effect, int newest)
    : format(std::min(newest, formatWithoutMcmeta)), files_(files) {
    const std::size_t assets = ('/' + effect).find("/assets/");
    if (assets == npos) {
        roots_ = {""};
        looseFiles_ = minecraftFilesIn(files);
        std::erase(looseFiles_, effect);
        return;
    }
    const std::string metaName(minecraft::metaFileName);
    const std::string own = effect.substr(0, assets);
    const std::string top(
        own.empty() || files.holds(own + metaName) ? own : folderOf(std::string_view(own).substr(0, own.size() - 1)));
    if (files.holds(top + metaName)) {
        Archive metaAlone;
        metaAlone.put(metaName, files.textOf(top + metaName, &Limits::jsonMegabytes));
        const minecraft::PackMeta meta(metaAlone, files.limits);
        const int claimed = meta.formats ? meta.formats->last.major : formatWithoutMcmeta;
        // The first format that is claimed may be a snapshot's, which no list has.
        std::vector<int> formats{std::clamp(claimed, 1, releasedFormats[0])};
        std::ranges::copy_if(releasedFormats, std::back_inserter(formats), [&](int one) { return one < claimed; });
        for (const int tried : formats) {
            roots_ = meta.rootsAt(tried == releasedFormats[0] ? minecraft::newestReleasedGame().formats.last
                                                              : minecraft::FormatNumber{tried});
            for (std::string& root : roots_)
                root.insert(0, top);
            if (findUnderRoots(effect.substr(assets)) == effect) {
                format = std::min(tried, newest);
                return;
            }
        }
    }
    roots_ = {own, top};
}

const minecraft::Game& MinecraftFiles::game() const {
    const auto isAlike = [&](const minecraft::Game& game) {
        return game.formats.last.major >= format &&
               (format < minecraft::formatWithShaderc) != game.hasSince(minecraft::formatWithShaderc);
    };
    const minecraft::Game* game = findIf(minecraft::games(), isAlike);
    return game ? *game : *findIf(minecraft::games(), [](const minecraft::Game& one) {
        return one.hasSince(minecraft::formatWithVulkan);
    });
}

std::optional<std::string> MinecraftFiles::findUnderRoots(const std::string& path) const {
    const std::string* root = findIf(roots_, [&](const std::string& one) { return files_.holds(one + path); });
    return root ? std::optional(*root + path) : std::nullopt;
}

std::optional<std::string> MinecraftFiles::find(const ResourceId& id, std::string_view folder,
                                                std::string_view extension) const {
    if (std::optional<std::string> exact = findUnderRoots(id.fileIn(folder, extension)))
        return exact;
    for (const std::string& ending : {fmt::format("{}{}", folder, id.path), id.path, std::string(baseName(id.path))})
        for (const std::string& path : looseFiles_)
            if (('/' + path).ends_with(fmt::format("/{}{}", ending, extension)))
                return path;
    return std::nullopt;
}

} // namespace vpfx::port
