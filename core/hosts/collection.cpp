#include "core/hosts/collection.hpp"

#include "core/image/png.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace vpfx::port {

bool Collection::holds(const std::string& path) const {
    return archive_ ? archive_->file(path) != nullptr : isFile(root_ / toPath(path));
}

std::vector<std::string> Collection::namesIn(const std::string& folder) const {
    std::set<std::string> names;
    if (archive_) {
        for (auto entry = archive_->entries.lower_bound(folder);
             entry != archive_->entries.end() && entry->first.starts_with(folder); ++entry) {
            const std::size_t slash = entry->first.find('/', folder.size());
            if (entry->first != folder)
                names.insert(entry->first.substr(0, slash == npos ? npos : slash + 1));
        }
    } else {
        std::error_code unreadable;
        for (fs::directory_iterator item(root_ / toPath(folder), unreadable);
             item != fs::directory_iterator() && names.size() < limits.entries; item.increment(unreadable))
            names.insert(folder + toText(item->path().filename()) + (isFolder(item->path()) ? "/" : ""));
    }
    std::erase_if(names, [&](const std::string& name) {
        const std::string_view own = std::string_view(name).substr(folder.size());
        return own.starts_with('.') || !junkPart(own).empty();
    });
    return {names.begin(), names.end()};
}

bool Collection::liesOutside(const std::string& path) const {
    return path.starts_with("../") ||
           (!archive_ && holds(path) && !pathWithin(realPath(root_), realPath(root_ / toPath(path))));
}

std::string Collection::inItsOwnCase(const std::string& path) const {
    std::string found;
    const std::vector<std::string_view> parts = split(path, '/');
    for (const std::string_view& part : parts) {
        const std::string wanted = found + std::string(part) + (&part == &parts.back() ? "" : "/");
        const std::vector<std::string> names = namesIn(found);
        const std::string* alike =
            findIf(names, [&](const std::string& name) { return equalIgnoringCase(name, wanted); });
        found = alike && !has(names, wanted) ? *alike : wanted;
    }
    return found;
}

std::string Collection::follow(const std::string& from, std::string_view written, Outside outside) {
    const std::string spelled = replaceBadBytes(replaceAll(written, "\\", "/"));
    const bool isAbsolute = spelled.starts_with('/') || contains(spelled, ":");
    if (spelled.size() > limits.nameBytes)
        refuseAt(&Limits::nameBytes, fmt::format("{} names a path that is too long", quote(from)), limits);
    std::string path = toText(toPath(std::string(folderOf(from)) + spelled).lexically_normal());
    if (!isAbsolute && !holds(path))
        path = inItsOwnCase(path);
    if (isAbsolute || (liesOutside(path) && outside == Outside::Refuse))
        throw Failure("{} names {}, which lies outside the effect's own folder, so it was not read. Copy it in beside "
                      "the effect, and change the path",
                      quote(from), quote(written));
    if (!holds(path))
        throw Failure("{} names {}, which is not there. Get the whole collection that the effect came in, with its "
                      "folders as they were",
                      quote(from), quote(written));
    if (liesOutside(path) && !has(followedOutside, path))
        followedOutside.push_back(path);
    return path;
}

std::string Collection::followInclude(const std::string& from, std::string_view written, const std::string& top) {
    if (!written.starts_with('/'))
        return follow(from, written);
    return follow(
        from,
        toText(
            toPath("./" + top + std::string(written)).lexically_relative(toPath("./" + std::string(folderOf(from))))));
}

std::string Collection::bytesOf(const std::string& path, Limit megabytes) {
    const std::size_t most = limits.*megabytes * megabyte;
    if (!holds(path))
        throw Failure("there is no {}. Check the path", quote(path));
    if (liesOutside(path) && !has(followedOutside, path))
        throw Failure("{} is a link that leads out of the effect's own folder, so it was not read. Put the file itself "
                      "there",
                      quote(path));
    const std::size_t size = archive_ ? archive_->file(path)->text().size() : sizeOfFile(root_ / toPath(path));
    if (size > most)
        refuseAt(megabytes, fmt::format("{} is too large", quote(path)), limits);
    bytesRead_ += size;
    if (bytesRead_ > limits.unpackedMegabytes * megabyte)
        refuseAt(&Limits::unpackedMegabytes, "the effect's files are too large together", limits);
    if (archive_ && archive_->file(path)->unreadable)
        throw Failure("{} is damaged in the zip. Download the zip again", quote(path));
    return archive_ ? std::string(archive_->file(path)->text()) : readFile(root_ / toPath(path), most);
}

std::string Collection::textOf(const std::string& path, Limit megabytes) {
    return plainText(bytesOf(path, megabytes), path);
}

TextureFile Collection::pictureAt(const std::string& path) {
    const std::string bytes = bytesOf(path);
    const Image header = isJpeg(bytes) ? jpegHeader(bytes) : pngHeader(bytes);
    if (header.area() > limits.imageMegapixels * 1'000'000)
        refuseAt(&Limits::imageMegapixels, fmt::format("{} is too large", quote(path)), limits);
    if (header.area() > 0 && !isJpeg(bytes))
        return {stemOf(path), bytes};
    if (const DecodedPng photo = header.area() > 0 ? decodeJpeg(bytes) : DecodedPng(); photo.image.area() > 0)
        return {stemOf(path), encodePng(photo.image)};
    const std::string_view what = recognise(bytes);
    throw Failure("{} is {}. Save it as a PNG", quote(path),
                  what.empty() || isJpeg(bytes) ? "not a picture that can be read" : what);
}

std::string Collection::bundled(const std::string& path, const std::string& text, const std::string& top) {
    const auto find = [&](const std::string& includer, const IncludeLine& line) {
        if (line.directive != "include")
            return std::optional<Included>();
        const std::string found = followInclude(includer, line.written, top);
        return std::optional(Included{found, includeNameFor(found, top), textOf(found)});
    };
    return bundle({path, "", text}, find, limits);
}

std::string stemOf(std::string_view path) {
    const std::string_view name = baseName(path);
    return replaceBadBytes(name.substr(0, name.rfind('.')));
}

std::string namedFew(std::span<const std::string> names) {
    constexpr std::size_t most = 5;
    std::vector<std::string> quoted;
    std::ranges::transform(names.first(std::min(names.size(), most)), std::back_inserter(quoted), quote);
    return join(quoted, ", ") + (names.size() > most ? fmt::format(" and {} more", names.size() - most) : "");
}

std::string shaderNameFor(std::string_view path, Stage stage) {
    return fmt::format("shaders/{}{}", asFileName(stemOf(path)), extensionOf(stage));
}

std::string includeNameFor(std::string_view path, std::string_view top) {
    std::string name = "shaders/";
    for (const std::string_view folder : split(folderOf(path.substr(path.starts_with(top) ? top.size() : 0)), '/'))
        if (!folder.empty())
            name += asFileName(folder) + '/';
    return name + asFileName(stemOf(path)) + ".glsl";
}

} // namespace vpfx::port
