#include "core/formats/minecraft/resources.hpp"

#include "core/text/strings.hpp"

#include <algorithm>
#include <array>

namespace vpfx::minecraft {

namespace {

constexpr std::string_view coreShadersFolder = "shaders/core/";

bool isShaderFile(std::string_view name) {
    return name.ends_with(".vsh") || name.ends_with(".fsh");
}

/// A name in another case or with backslashes is one too, so that the author can be told of it.
FileSelection::Need needOfFile(std::string_view written) {
    // Nearly all of a large pack's names end here.
    if (!contains(written, "ffect") && !contains(written, "haders") && !contains(written, "cmeta"))
        return FileSelection::Nothing;
    const std::string file = lower(replaceAll(written, "\\", "/"));
    if (baseName(file).starts_with(metaFileName))
        return std::ranges::count(file, '/') <= 1 ? FileSelection::Contents : FileSelection::Nothing;
    const std::optional<AssetName> name = AssetName::of(file);
    if (!name || file.ends_with('/') || !junkPart(file).empty())
        return FileSelection::Nothing;
    if (name->rest.starts_with(effectsFolder))
        return file.ends_with(".json") ? FileSelection::Contents : FileSelection::Name;
    if (name->rest.starts_with(shadersFolder)) {
        const bool isCore = name->space == gamesNamespace && name->rest.starts_with(coreShadersFolder);
        return file.ends_with(".glsl") || (isShaderFile(file) && !isCore) ? FileSelection::Contents
                                                                          : FileSelection::Name;
    }
    return name->rest.starts_with(texturesFolder) ? FileSelection::Name : FileSelection::Nothing;
}

bool mayHoldFilesOfEffects(std::string_view written) {
    const std::string folder = lower(written);
    if (const std::optional<AssetName> name = AssetName::of(folder))
        return anyOf(std::array{effectsFolder, shadersFolder, texturesFolder},
                     [&](std::string_view one) { return one.starts_with(name->rest) || name->rest.starts_with(one); });
    const auto depth = std::ranges::count(folder, '/');
    return depth == 1 || (depth == 2 && folder.ends_with("/assets/"));
}

void addNamedFiles(const json::Node& node, std::vector<NamedFile>& named) {
    if (node.is(json::Type::String) && node.key == "location")
        named.push_back({node.place(), ResourceId(node.text), texturesFolder, ".png"});
    else if (node.is(json::Type::String) && (node.key == "vertex_shader" || node.key == "fragment_shader"))
        named.push_back({node.place(), ResourceId(node.text), shadersFolder,
                         extensionOf(node.key == "vertex_shader" ? Stage::Vertex : Stage::Fragment)});
    for (const json::Node& child : node.children)
        addNamedFiles(child, named);
}

std::vector<std::string> unreadFilesOfEffects(const Archive& files, const Limits& limits) {
    std::set<std::string, std::less<>> named;
    if (!files.unread.empty())
        for (const NamedFile& one : filesNamedByEffects(files, limits))
            named.insert(one.fromRoot());
    std::vector<std::string> needed;
    for (const auto& [file, unread] : files.unread)
        if (const std::optional<AssetName> name = AssetName::of(file);
            name && named.contains(file.substr(name->root.size())))
            needed.push_back(file);
    return needed;
}

} // namespace

Resources::Resources(const Archive& files, const PackMeta& meta, const Game& game) : files_(files) {
    for (std::string& root : meta.rootsIn(game)) {
        const auto holdsAny = [&](const auto& names) {
            const auto next = names.lower_bound(root);
            return next != names.end() && next->first.starts_with(root);
        };
        if (holdsAny(files.entries) || holdsAny(files.unread))
            rootsInOrder_.push_back(root);
        roots_.insert(std::move(root));
    }
}

std::string Resources::nameOf(const std::string& fromRoot) const {
    for (const std::string& root : rootsInOrder_)
        if (std::string name = root + fromRoot; files_.holds(name))
            return name;
    return fromRoot;
}

bool Resources::isSeen(std::string_view file) const {
    const std::optional<AssetName> name = AssetName::of(file);
    return name && roots_.contains(name->root) && nameOf(std::string(file.substr(name->root.size()))) == file;
}

std::map<std::string, const Entry*> Resources::effects() const {
    std::map<std::string, const Entry*> effects;
    for (const auto& [file, entry] : files_.entries)
        if (const std::optional<ResourceId> id = idOfFile(file, effectsFolder, ".json");
            id && id->isValid() && isSeen(file))
            effects.emplace(id->text(), &entry);
    return effects;
}

FileSelection filesOfEffects(const Limits& limits) {
    return {gamesNamespace, needOfFile, mayHoldFilesOfEffects,
            [limits](const Archive& files) { return unreadFilesOfEffects(files, limits); }};
}

std::vector<NamedFile> filesNamedByEffects(const Archive& files, const Limits& limits) {
    std::vector<NamedFile> named;
    for (const auto& [file, entry] : files.entries) {
        if (!idOfFile(file, effectsFolder, ".json"))
            continue;
        const json::Document document = json::parse(*entry.source, limits);
        if (const json::Node* root = document.tree())
            addNamedFiles(*root, named);
    }
    return named;
}

} // namespace vpfx::minecraft
