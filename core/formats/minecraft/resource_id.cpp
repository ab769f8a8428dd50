#include "core/formats/minecraft/resource_id.hpp"

#include "core/profile/names.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::minecraft {

ResourceId::ResourceId(std::string_view written) {
    const std::size_t colon = written.find(':');
    space = colon == npos || colon == 0 ? gamesNamespace : written.substr(0, colon);
    path = written.substr(colon + 1);
}

bool ResourceId::isValid() const {
    return isResourcePath(space) && !contains(space, "/") && space != ".." && (path.empty() || isResourcePath(path));
}

std::string ResourceId::fileIn(std::string_view folder, std::string_view extension) const {
    return fmt::format("assets/{}/{}{}{}", space, folder, path, extension);
}

std::optional<AssetName> AssetName::of(std::string_view file) {
    constexpr std::string_view assets = "assets/";
    const std::string_view root = file.starts_with(assets) ? "" : file.substr(0, file.find('/') + 1);
    file.remove_prefix(root.size());
    const std::size_t slash = file.find('/', assets.size());
    if (!file.starts_with(assets) || slash == npos)
        return std::nullopt;
    return AssetName{root, file.substr(assets.size(), slash - assets.size()), file.substr(slash + 1)};
}

std::optional<ResourceId> AssetName::idIn(std::string_view folder, std::string_view extension) const {
    if (!rest.starts_with(folder) || !rest.substr(folder.size()).ends_with(extension))
        return std::nullopt;
    ResourceId id("");
    id.space = space;
    id.path = rest.substr(folder.size(), rest.size() - folder.size() - extension.size());
    return id;
}

std::string_view rootOf(std::string_view file) {
    return AssetName::of(file).value_or(AssetName()).root;
}

std::string nameFromRoot(std::string_view file) {
    return std::string(file.substr(rootOf(file).size()));
}

std::optional<ResourceId> idOfFile(std::string_view file, std::string_view folder, std::string_view extension) {
    const std::optional<AssetName> name = AssetName::of(file);
    return name ? name->idIn(folder, extension) : std::nullopt;
}

} // namespace vpfx::minecraft
