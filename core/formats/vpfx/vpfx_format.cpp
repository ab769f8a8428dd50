#include "core/formats/vpfx/vpfx_format.hpp"

#include "core/formats/vpfx/vpfx_editor.hpp"
#include "core/formats/vpfx/vpfx_help.hpp"
#include "core/formats/vpfx/vpfx_pack.hpp"
#include "core/formats/vpfx/vpfx_shaders.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

bool speaksOfVpfx(std::string_view manifest) {
    return contains(manifest, "pack_id") || contains(manifest, "entry_post_effect");
}

bool hasPackFolders(const fs::path& folder) {
    return isFolder(folder / "shaders") || isFolder(folder / "post_effect");
}

class VpfxFormat : public Format {
public:
    VpfxFormat() : Format("vpfx", "VPFX", manifestName) {}

    /// Other programs have a pack.json too, and a broken one of ours may show nothing but its neighbours.
    [[nodiscard]] bool isPackFolder(const fs::path& folder) const override {
        if (isFile(folder / manifestName))
            return hasPackFolders(folder) || speaksOfVpfx(readFile(folder / manifestName, megabyte));
        return hasPackFolders(folder) && anyOf(std::array{"Pack.json", "PACK.JSON", "pack.JSON", "pack.json.txt"},
                                               [&](const char* name) { return isFile(folder / name); });
    }

    [[nodiscard]] bool mayBePackFolder(const fs::path& folder) const override {
        return hasPackFolders(folder) || isFile(folder / manifestName);
    }

    [[nodiscard]] bool mayBePackZip(const fs::path& zip) const override {
        // Names lie uncompressed at both ends of a zip, so this works on one that is damaged or huge.
        constexpr std::size_t edge = 2 * megabyte;
        const std::size_t size = sizeOfFile(zip);
        const std::string ends =
            lower(readFile(zip, edge) + readFile(zip, edge, std::max(edge, size - std::min(size, edge))));
        if (!contains(ends, manifestName))
            return contains(ends, usualGraphName) && !contains(ends, "pack.mcmeta");
        if (contains(ends, "post_effect") || contains(ends, ".fsh"))
            return !contains(ends, "pack.mcmeta") || readPackZip(zip, {}).file(manifestName);
        const Archive archive = readZip(zip, {});
        return !archive.opened() || anyOf(archive.entries, [](const auto& entry) {
            return entry.first.ends_with(manifestName) && speaksOfVpfx(entry.second.text());
        });
    }

    [[nodiscard]] bool isSignOfPack(std::string_view file) const override {
        const std::string folded = lower(file);
        return contains(baseName(folded), manifestName) || folded.ends_with(usualGraphName);
    }

    [[nodiscard]] bool mayBeManifest(std::string_view text) const override {
        const bool hasKeys = contains(text, ":");
        return !hasKeys || speaksOfVpfx(text);
    }

    [[nodiscard]] bool isUsualPlace(std::string_view file) const override {
        return file == manifestName || file.starts_with(shadersFolder) || file.starts_with("textures/") ||
               file.starts_with("post_effect/");
    }

    [[nodiscard]] bool claims(std::span<const std::string_view> names) const override {
        return has(names, manifestName);
    }

    [[nodiscard]] std::vector<const Profile*> profiles() const override { return {&vpfxProfile()}; }

    /// A choice of a game is for the resource packs that lie beside it, so it is no mistake.
    [[nodiscard]] std::vector<Reading> readingsOf(const Archive& /*files*/, const ReadingChoice& choice,
                                                  const Limits& /*limits*/) const override {
        if (!choice.effect.empty())
            throw Failure(
                "--effect chooses among a resource pack's effects, and a VPFX pack is one effect. Leave it out");
        return {{&vpfxProfile()}};
    }

    [[nodiscard]] std::unique_ptr<Pack> read(std::shared_ptr<const Archive> files, const Reading& reading,
                                             const Limits& limits) const override {
        return std::make_unique<VpfxPack>(std::move(files), asVpfx(*reading.game), limits);
    }

    [[nodiscard]] const ShaderFormat& shaders() const override { return vpfxShaders(); }
    [[nodiscard]] const PackEditor& editor() const override { return vpfxEditor(); }
    [[nodiscard]] const assist::FormatHelp& help() const override { return assist::vpfxHelp(); }
};

} // namespace

const Format& vpfxFormat() {
    static const VpfxFormat format;
    return format;
}

} // namespace vpfx
