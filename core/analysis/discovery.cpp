#include "core/analysis/discovery.hpp"

#include "core/archive/zip_directory.hpp"
#include "core/hosts/source.hpp"
#include "core/pack/pack.hpp"
#include "core/profile/profile.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"
#include "core/text/suggest.hpp"

#include <set>

namespace vpfx {

namespace {

template <class Argument, class Given>
bool anyFormatSays(bool (Format::*question)(Argument) const, const Given& given) {
    return anyOf(allFormats(), [&](const Format* format) { return (format->*question)(given); });
}

bool isPackFolder(const fs::path& folder) {
    return anyFormatSays(&Format::isPackFolder, folder);
}

bool mayBePackZip(const fs::path& zip) {
    return anyFormatSays(&Format::mayBePackZip, zip);
}

/// For a message.
std::string anyManifest() {
    std::vector<std::string_view> names;
    for (const Format* format : allFormats())
        names.push_back(format->manifestFile);
    return join(names, " or ");
}

PackLocation packAt(const fs::path& path, bool isZip, bool named) {
    std::string shown = toText(path.lexically_normal());
    if (shown.size() > 1 && shown.ends_with('/'))
        shown.pop_back();
    return {path, shown, isZip, named};
}

void search(const fs::path& folder, std::vector<PackLocation>& packs) {
    std::error_code unreadable;
    std::vector<fs::directory_entry> items(fs::directory_iterator(folder, unreadable), {});
    std::sort(items.begin(), items.end());
    for (const fs::directory_entry& item : items) {
        const std::string name = lower(toText(item.path().filename()));
        if (name.starts_with('.') || name == "node_modules" || name == "__macosx")
            continue;
        if (isFolder(item.path()) && isPackFolder(item.path()))
            packs.push_back(packAt(item.path(), false, false));
        else if (isFolder(item.path()) && !item.is_symlink())
            search(item.path(), packs);
        else if (name.ends_with(".zip") && isFile(item.path()) && mayBePackZip(item.path()))
            packs.push_back(packAt(item.path(), true, false));
    }
}

void refuseForeignEffect(const fs::path& path) {
    const std::optional<port::ForeignFormat> format = port::formatAt(path);
    const std::string_view verb = isFolder(path) ? "holds" : "is";
    const std::string_view title = allFormats().front()->title;
    if (format == port::ForeignFormat::Minecraft)
        throw Failure("{} {} {}, but is no resource pack for 1.21.6 or later. Name one that is, or make a {} pack of "
                      "this with `vpfx-lint import {} NEW_FOLDER`",
                      toText(path), verb, describe(*format), title, asTyped(path));
    if (format)
        throw Failure("{} {} {}, not a {} pack. Make one of it with `vpfx-lint import {} NEW_FOLDER`", toText(path),
                      verb, describe(*format), title, asTyped(path));
}

std::vector<PackLocation> packsOfFolder(const fs::path& folder) {
    if (isPackFolder(folder))
        return {packAt(folder, false, true)};
    std::vector<PackLocation> packs;
    search(folder, packs);
    if (!packs.empty())
        return packs;
    if (const auto pack = enclosingPack(folder))
        return {*pack};
    if (anyFormatSays(&Format::mayBePackFolder, folder))
        return {packAt(folder, false, true)};
    refuseForeignEffect(folder);
    throw Failure("no pack was found in {}. Name a pack's zip or the folder that holds its {}, or start one "
                  "with `vpfx-lint init FOLDER`",
                  folder == "." ? "this folder" : toText(folder), anyManifest());
}

bool hasArchiveExtension(const fs::path& file) {
    return has(std::array{".zip", ".rar", ".7z", ".gz", ".tar"}, lower(toText(file.extension())));
}

PackLocation packOfFile(const fs::path& file) {
    if (hasArchiveExtension(file))
        return packAt(file, true, true);
    const fs::path folder = file.has_parent_path() ? file.parent_path() : ".";
    if (anyOf(allFormats(), [&](const Format* format) { return file.filename() == toPath(format->manifestFile); }))
        return packAt(folder, false, true);
    if (const auto pack = enclosingPack(folder))
        return *pack;
    if (isArchiveFile(file))
        return packAt(file, true, true);
    refuseForeignEffect(file);
    throw Failure("{} is not a zip, and is not inside a pack. Name a pack's zip, or the folder that holds its {}",
                  toText(file), anyManifest());
}

/// Of the files in a folder or a zip, as far as the usual limit.
std::vector<std::string> namesIn(const fs::path& path) {
    std::vector<std::string> names;
    if (isFolder(path)) {
        for (fs::recursive_directory_iterator item(path), end; item != end && names.size() < Limits().entries; ++item)
            names.push_back(toText(item->path().lexically_relative(path)));
    } else {
        Archive faults;
        for (const ZipRecord& record : readZipDirectory(path, {}, faults))
            names.push_back(record.name);
    }
    return names;
}

[[noreturn]] void refusePath(const std::string& text, const std::vector<std::string>& otherWords) {
    std::error_code ignored;
    if (fs::exists(toPath(text), ignored))
        throw Failure("{} is not a file or a folder. Name a pack's zip or folder", text);
    NearMiss search(text);
    for (const std::string& word : otherWords)
        search.offer(word);
    const fs::path folder = toPath(text).parent_path();
    for (const fs::directory_entry& item : fs::directory_iterator(folder.empty() ? "." : folder, ignored))
        search.offer(toText(folder / item.path().filename()));
    throw Failure("there is no {}; {}", text, didYouMean(search.best(), "check the path"));
}

} // namespace

std::string PackLocation::inRepository() const {
    const auto isRoot = [](const fs::path& folder) { return isFolder(folder / ".git") || isFile(folder / ".git"); };
    for (const auto& root : {searchUpward(".", isRoot), searchUpward(path, isRoot), std::optional<fs::path>(".")})
        if (const auto within = root ? pathWithin(*root, path) : std::nullopt)
            return *within;
    return shown;
}

std::vector<PackLocation> findPacks(const std::vector<std::string>& paths, const std::vector<std::string>& otherWords) {
    std::vector<PackLocation> packs;
    std::set<fs::path> seen;
    for (const std::string& text : paths) {
        const fs::path path = toPath(text);
        if (!isFolder(path) && !isFile(path))
            refusePath(text, otherWords);
        for (PackLocation& pack : isFolder(path) ? packsOfFolder(path) : std::vector{packOfFile(path)})
            if (seen.insert(fs::canonical(pack.path)).second)
                packs.push_back(std::move(pack));
    }
    return packs;
}

bool isArchiveFile(const fs::path& file) {
    return hasArchiveExtension(file) || readFile(file, 2) == "PK";
}

bool isSignOfPack(std::string_view name) {
    return anyFormatSays(&Format::isSignOfPack, name);
}

std::optional<port::ForeignFormat> foreignEffectAt(const fs::path& path) {
    try {
        const std::optional<port::ForeignFormat> format = port::formatAt(path);
        if (!format)
            return std::nullopt;
        if (format == port::ForeignFormat::Minecraft &&
            (isFolder(path) ? isPackFolder(path) : isArchiveFile(path) && mayBePackZip(path)))
            return readPack(isFolder(path) ? readPackFolder(path, {}) : readPackZip(path, {}), {})->isTooOld
                       ? format
                       : std::nullopt;
        if (enclosingPack(isFolder(path) ? path : fs::absolute(path).parent_path()))
            return std::nullopt;
        return anyOf(namesIn(path), isSignOfPack) ? std::nullopt : format;
    } catch (const std::runtime_error&) {
        return std::nullopt;
    }
}

std::optional<PackLocation> enclosingPack(const fs::path& folder) {
    const auto found = searchUpward(folder, isPackFolder);
    return found ? std::optional(packAt(folder.is_absolute() ? *found : fs::proximate(*found), false, true))
                 : std::nullopt;
}

std::optional<PackLocation> packBegunBy(const fs::path& file, std::string_view text) {
    const auto isBegun = [&](const Format* format) {
        return file.filename() == toPath(format->manifestFile) && format->mayBeManifest(text);
    };
    if (!anyOf(allFormats(), isBegun))
        return std::nullopt;
    return packAt(file.parent_path(), false, true);
}

bool isPackFile(const fs::path& file) {
    if (!isFile(file))
        return false;
    const fs::path real = realPath(file);
    if (lower(toText(real.extension())) == ".zip")
        return mayBePackZip(real);
    const std::optional<PackLocation> location = enclosingPack(real.parent_path());
    if (!location)
        return false;
    const std::string name = lower(pathWithin(location->path, real).value_or(""));
    if (anyFormatSays(&Format::isUsualPlace, name))
        return true;
    const std::unique_ptr<const Pack> pack = readPack(readPackFolder(location->path, {}), {});
    return anyOf(pack->archive.entries, [&](const auto& entry) {
        return pack->uses(entry.first) && sameFile(location->path / toPath(entry.first), real);
    });
}

} // namespace vpfx
