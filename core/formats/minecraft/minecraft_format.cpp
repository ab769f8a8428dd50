#include "core/formats/minecraft/minecraft_format.hpp"

#include "core/archive/zip_directory.hpp"
#include "core/formats/minecraft/editor.hpp"
#include "core/formats/minecraft/help.hpp"
#include "core/formats/minecraft/preparer.hpp"
#include "core/formats/minecraft/readings.hpp"
#include "core/text/strings.hpp"

namespace vpfx::minecraft {

namespace {

std::vector<fs::path> foldersIn(const fs::path& folder) {
    std::vector<fs::path> folders;
    std::error_code unreadable;
    for (fs::directory_iterator item(folder, unreadable); item != fs::directory_iterator(); item.increment(unreadable))
        if (item->is_directory(unreadable))
            folders.push_back(item->path());
    return folders;
}

bool hasEffectsFolder(const fs::path& root) {
    return anyOf(foldersIn(root / "assets"), [](const fs::path& space) { return isFolder(space / "post_effect"); });
}

/// Wherever it lies, and whichever way its slashes lean.
bool isInEffectsFolder(std::string_view name) {
    return contains(name, "post_effect") && contains(name, "assets") &&
           matchesGlob("**/assets/*/post_effect", replaceAll(name, "\\", "/"));
}

class ResourcePackShaders : public ShaderFormat {
public:
    [[nodiscard]] bool isInShaderFolder(std::string_view file) const override {
        return idOfFile(file, shadersFolder, "").has_value();
    }

    [[nodiscard]] bool isShaderSource(std::string_view file) const override {
        return isInShaderFolder(file) && (file.ends_with(".vsh") || file.ends_with(".fsh") || file.ends_with(".glsl"));
    }

    [[nodiscard]] std::string fileNamedBy(const Pack& pack, std::string_view reference, Stage stage) const override {
        return asResourcePack(pack).resources.nameOf(ResourceId(reference).shaderFile(stage));
    }

    [[nodiscard]] std::vector<IncludeDirective> includesIn(std::string_view text) const override {
        std::vector<IncludeDirective> found;
        for (const glsl::Directive& directive : glsl::findDirectives(text, {"include", "moj_import"}))
            if (const std::optional<IncludePath> path = includePathOf(directive, text))
                found.push_back({directive.whole, path->span, path->isRelative});
        return found;
    }

    [[nodiscard]] std::string fileIncludedBy(const Pack& pack, std::string_view includer,
                                             const IncludeDirective& include, std::string_view path) const override {
        return asResourcePack(pack).resources.nameOf(includedFile(includer, path, include.isRelative));
    }

    [[nodiscard]] std::unique_ptr<ShaderPreparer> preparer(const Pack& pack, const Limits& limits,
                                                           Substitutions substitutions) const override {
        return preparerFor(asResourcePack(pack), limits, std::move(substitutions));
    }
};

class ResourcePackFormat : public Format {
public:
    ResourcePackFormat() : Format(gamesNamespace, "Minecraft", metaFileName) {}

    /// A folder below it that has a pack.mcmeta of its own is no overlay.
    [[nodiscard]] bool isPackFolder(const fs::path& folder) const override {
        const auto isOverlay = [](const fs::path& one) { return hasEffectsFolder(one) && !isFile(one / metaFileName); };
        return isFile(folder / metaFileName) && (hasEffectsFolder(folder) || anyOf(foldersIn(folder), isOverlay));
    }

    [[nodiscard]] bool mayBePackFolder(const fs::path& folder) const override { return hasEffectsFolder(folder); }

    [[nodiscard]] bool mayBePackZip(const fs::path& zip) const override {
        Archive faults;
        const std::vector<ZipRecord> records = readZipDirectory(zip, {}, faults);
        return anyOf(records, [](const ZipRecord& record) { return record.name.ends_with(metaFileName); }) &&
               anyOf(records, [](const ZipRecord& record) { return isInEffectsFolder(record.name); });
    }

    [[nodiscard]] bool isSignOfPack(std::string_view file) const override { return isInEffectsFolder(file); }

    /// Most resource packs have no effect, so the folder decides.
    [[nodiscard]] bool mayBeManifest(std::string_view /*text*/) const override { return false; }

    [[nodiscard]] bool isUsualPlace(std::string_view file) const override {
        return file == metaFileName || file == "pack.png" || AssetName::of(file);
    }

    [[nodiscard]] bool claims(std::span<const std::string_view> names) const override {
        return anyOf(names, isInEffectsFolder);
    }

    [[nodiscard]] FileSelection neededFiles(const Limits& limits) const override { return filesOfEffects(limits); }

    [[nodiscard]] std::vector<const Profile*> profiles() const override {
        std::vector<const Profile*> all;
        for (const Game& game : games())
            all.push_back(&game);
        return all;
    }

    [[nodiscard]] std::vector<Reading> readingsOf(const Archive& files, const ReadingChoice& choice,
                                                  const Limits& limits) const override {
        return readingsOfResourcePack(files, choice, limits);
    }

    [[nodiscard]] std::unique_ptr<Pack> read(std::shared_ptr<const Archive> files, const Reading& reading,
                                             const Limits& limits) const override {
        return std::make_unique<ResourcePack>(std::move(files), reading, limits);
    }

    [[nodiscard]] const ShaderFormat& shaders() const override { return shaders_; }
    [[nodiscard]] const PackEditor& editor() const override { return resourcePackEditor(); }
    [[nodiscard]] const assist::FormatHelp& help() const override { return resourcePackHelp(); }

private:
    ResourcePackShaders shaders_;
};

} // namespace

const Format& resourcePackFormat() {
    static const ResourcePackFormat format;
    return format;
}

} // namespace vpfx::minecraft
