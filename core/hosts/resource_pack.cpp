#include "core/hosts/resource_pack.hpp"

#include "core/hosts/foreign_formats.hpp"
#include "core/hosts/sloppy_json.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

/// The newest first.
constexpr std::array releasedFormats{97, 88, 84, 75, 69, 64, 63, 55, 46, 42, 34};
constexpr int formatWithoutMcmeta = 84;

struct FormatRange {
    double lowest;
    double highest;
};

/// Of the pack or of an overlay.
std::optional<FormatRange> rangeIn(const json::Node& object) {
    if (const std::vector<double> lowest = numbersAt(object, "min_format"), highest = numbersAt(object, "max_format");
        !lowest.empty() && !highest.empty())
        return FormatRange{lowest[0], highest[0]};
    for (const std::string_view key : {"supported_formats", "formats", "pack_format"}) {
        std::vector<double> ends = numbersAt(object, key);
        if (const json::Node* range = memberAt(object, key); range && range->is(json::Type::Object))
            for (const std::string_view end : {"min_inclusive", "max_inclusive"})
                std::ranges::copy(numbersAt(*range, end), std::back_inserter(ends));
        if (!ends.empty())
            return FormatRange{ends.front(), ends.back()};
    }
    return std::nullopt;
}

std::vector<std::string> rootsFor(int format, const std::string& top, const json::Node& mcmeta) {
    std::vector<std::string> roots{top};
    if (const json::Node* overlays = memberAt(mcmeta, "overlays"))
        for (const json::Node* entry : itemsAt(*overlays, "entries"))
            if (const std::optional<FormatRange> range = rangeIn(*entry);
                range && range->lowest <= format && format <= range->highest)
                roots.insert(roots.begin(), top + stringAt(*entry, {"directory"}) + '/');
    return roots;
}

} // namespace

GameId::GameId(std::string_view text)
    : space(text.substr(0, contains(text, ":") ? text.find(':') : 0)), path(text.substr(text.find(':') + 1)) {
    if (space.empty())
        space = "minecraft";
}

ResourcePack::ResourcePack(Collection& files, const std::string& effect, int newest)
    : format(std::min(newest, formatWithoutMcmeta)), files_(files) {
    const std::size_t assets = ('/' + effect).find("/assets/");
    if (assets == npos) {
        roots_ = {""};
        looseFiles_ = minecraftFilesIn(files);
        std::erase(looseFiles_, effect);
        return;
    }
    const std::string own = effect.substr(0, assets);
    const std::string top(own.empty() || files.holds(own + "pack.mcmeta")
                              ? own
                              : folderOf(std::string_view(own).substr(0, own.size() - 1)));
    if (files.holds(top + "pack.mcmeta")) {
        const SloppyJson mcmeta(top + "pack.mcmeta", files.textOf(top + "pack.mcmeta", &Limits::jsonMegabytes),
                                files.limits);
        const json::Node* pack = memberAt(mcmeta.root(), "pack");
        const double claimed =
            (pack ? rangeIn(*pack) : std::nullopt).value_or(FormatRange{0, formatWithoutMcmeta}).highest;
        // The first format that is claimed may be a snapshot's, which no list has.
        std::vector<int> formats{static_cast<int>(std::clamp(claimed, 1.0, double{releasedFormats[0]}))};
        std::ranges::copy_if(releasedFormats, std::back_inserter(formats), [&](int one) { return one < claimed; });
        for (const int tried : formats) {
            roots_ = rootsFor(tried, top, mcmeta.root());
            if (findUnderRoots(effect.substr(assets)) == effect) {
                format = std::min(tried, newest);
                return;
            }
        }
    }
    roots_ = {own, top};
}

std::optional<std::string> ResourcePack::findUnderRoots(const std::string& path) const {
    const std::string* root = findIf(roots_, [&](const std::string& one) { return files_.holds(one + path); });
    return root ? std::optional(*root + path) : std::nullopt;
}

std::optional<std::string> ResourcePack::find(const GameId& id, std::string_view folder,
                                              std::string_view extension) const {
    if (std::optional<std::string> exact =
            findUnderRoots(fmt::format("assets/{}/{}{}{}", id.space, folder, id.path, extension)))
        return exact;
    for (const std::string& ending : {fmt::format("{}{}", folder, id.path), id.path, std::string(baseName(id.path))})
        for (const std::string& path : looseFiles_)
            if (('/' + path).ends_with(fmt::format("/{}{}", ending, extension)))
                return path;
    return std::nullopt;
}

} // namespace vpfx::port
