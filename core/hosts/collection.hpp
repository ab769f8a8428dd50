#pragma once

#include "core/port/bundle.hpp"
#include "core/port/effect.hpp"

namespace vpfx::port {

/// What to do about a path that leads out of an effect's collection.
enum class Outside { Refuse, FollowAndSay };

/// The files that came with a foreign effect: a folder, of which only what is asked for is read, or an archive. Paths
/// are from its root, with forward slashes. What reads a file throws Failure.
class Collection {
public:
    Collection(fs::path root, const Limits& bounds) : limits(bounds), root_(std::move(root)) {}
    Collection(Archive files, const Limits& bounds) : limits(bounds), archive_(std::move(files)) {}

    const Limits& limits;
    std::vector<std::string> followedOutside; ///< The paths outside it that may be read, in the order of their finding.

    [[nodiscard]] bool holds(const std::string& path) const;
    /// The paths of a folder's files, and of its folders with a slash at the end. `folder` is empty or ends in a slash.
    [[nodiscard]] std::vector<std::string> namesIn(const std::string& folder) const;

    /// A path as its file and folders spell it, if they differ from it only in case.
    [[nodiscard]] std::string inItsOwnCase(const std::string& path) const;
    /// The path of what the file `from` names. Its case may differ, as on Windows. Throws Failure if it is not there.
    std::string follow(const std::string& from, std::string_view written, Outside outside = Outside::Refuse);

    /// Likewise for an include, which is found from `top` if it begins with a slash.
    std::string followInclude(const std::string& from, std::string_view written, const std::string& top);

    std::string bytesOf(const std::string& path, Limit megabytes = &Limits::unpackedMegabytes);
    /// As `plainText` gives it.
    std::string textOf(const std::string& path, Limit megabytes = &Limits::shaderMegabytes);
    /// A PNG as it is, or a JPEG as a PNG.
    TextureFile pictureAt(const std::string& path);
    /// With its includes.
    std::string bundled(const std::string& path, const std::string& top) { return bundled(path, textOf(path), top); }
    /// Likewise, for a file whose text has been read.
    std::string bundled(const std::string& path, const std::string& text, const std::string& top);

private:
    [[nodiscard]] bool liesOutside(const std::string& path) const;

    fs::path root_;
    std::optional<Archive> archive_;
    std::size_t bytesRead_ = 0;
};

/// A file's name without its folder and its extension.
std::string stemOf(std::string_view path);

/// "`a`, `b` and 3 more".
std::string namedFew(std::span<const std::string> names);

/// Where a shader goes in a pack.
std::string shaderNameFor(std::string_view path, Stage stage);

/// Where an include that lies under `top` goes in a pack.
std::string includeNameFor(std::string_view path, std::string_view top);

} // namespace vpfx::port
