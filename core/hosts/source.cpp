#include "core/hosts/source.hpp"

#include "core/hosts/credits.hpp"
#include "core/hosts/readers.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace vpfx::port {

namespace {

struct FoundEffect {
    Collection files;
    ForeignFormat format;
    std::string path; ///< Of its file, or of an Iris pack's `shaders/`.
    std::string name; ///< Of its file or its pack, for people.
};

constexpr std::string_view whatIsTaken =
    "`import` takes a Shadertoy shader or its JSON, a GLSL fragment shader, an ISF `.fs`, a libretro `.glslp` or "
    "`.glsl`, an Iris or OptiFine pack, a Minecraft post effect's JSON, or a `.cube`";

std::string nameOfFolder(const fs::path& folder) {
    return toText(fs::weakly_canonical(fs::absolute(folder)).filename());
}

/// The folder that an effect's collection begins at: a resource pack's, or the nearest that looks like the top of a
/// download. Failing that, the file's own.
fs::path collectionOf(const fs::path& file, ForeignFormat format) {
    const fs::path own = file.parent_path();
    if (format == ForeignFormat::Iris) {
        const fs::path shaders =
            own.filename() == "world0" || own.parent_path().filename() == "shaders" ? own.parent_path() : own;
        return shaders.filename() == "shaders" ? shaders.parent_path() : shaders;
    }
    constexpr int mostLevels = 6;
    fs::path folder = own;
    for (int level = 0; level < mostLevels && folder.has_relative_path(); ++level, folder = folder.parent_path()) {
        if (format == ForeignFormat::Minecraft && folder.filename() == "assets") {
            const fs::path above = folder.parent_path();
            const bool isOverlay = !isFile(above / "pack.mcmeta") && isFile(above.parent_path() / "pack.mcmeta");
            return isOverlay ? above.parent_path() : above;
        }
        if ((format == ForeignFormat::LibretroPreset || format == ForeignFormat::LibretroShader) &&
            isFile(folder / "stock.glsl"))
            return folder;
    }
    const bool isInSubfolder = format == ForeignFormat::Minecraft
                                   ? has(std::array{"post", "post_effect"}, toText(own.filename()))
                                   : own.filename() == "ISF";
    return isInSubfolder ? own.parent_path() : own;
}

FoundEffect effectInFile(const fs::path& given, const Limits& limits) {
    const fs::path file = realPath(given);
    const std::string name = toText(file.filename());
    const std::string head = readFile(file, limits.shaderMegabytes * megabyte + 1);
    const std::optional<ForeignFormat> format = formatOf(name, plainText(head, name));
    if (!format && head.size() > limits.shaderMegabytes * megabyte)
        refuseAt(&Limits::shaderMegabytes, fmt::format("{} is too large", quote(name)), limits);
    if (!format && has(std::array{".slangp", ".slang", ".cgp", ".cg"}, lower(toText(file.extension()))))
        throw Failure(
            "{} is for another of RetroArch's drivers. Use the `.glslp` preset of the same name, from `shaders_glsl`",
            quote(name));
    if (!format && (contains(head, "mainSound") || contains(head, "mainCubemap")))
        throw Failure("{} is Shadertoy's sound or cube map tab, and draws no picture. Import the Image tab",
                      quote(name));
    if (!format)
        throw Failure("{} is no effect that is known here. {}", quote(name), whatIsTaken);
    const fs::path root = collectionOf(file, *format);
    Collection files(root, limits);
    if (*format == ForeignFormat::Iris)
        return {files, *format, irisFolderIn(files).value_or(""), nameOfFolder(root)};
    return {files, *format, toText(file.lexically_relative(root)), name};
}

/// An Iris pack, or a collection that holds just one effect.
FoundEffect effectAmong(Collection files, const std::string& name) {
    if (files.holds(std::string(manifestName)) && contains(files.bytesOf(std::string(manifestName)), "pack_id"))
        throw Failure("{} is a VPFX pack already. --append adds it to another, and `vpfx-lint --fix --unsafe-fixes` "
                      "ports foreign shaders in one",
                      quote(name));
    if (const std::optional<std::string> folder = irisFolderIn(files))
        return {std::move(files), ForeignFormat::Iris, *folder, name};
    std::vector<std::pair<std::string, ForeignFormat>> effects;
    for (const std::string& path : minecraftFilesIn(files)) {
        const std::string folded = lower(path);
        const bool isPostEffect =
            folded.ends_with(".json") && (contains(folded, "/post_effect/") || contains(folded, "/shaders/post/"));
        if (!isPostEffect && !folded.ends_with(".glslp") && !folded.ends_with(".cube") && !folded.ends_with(".fs"))
            continue;
        if (const std::optional<ForeignFormat> format =
                formatOf(folded, folded.ends_with(".cube") ? "" : files.textOf(path)))
            effects.emplace_back(path, *format);
    }
    if (effects.empty())
        throw Failure("no effect was found in {}. {}", quote(name), whatIsTaken);
    if (effects.size() > 1)
        throw Failure("{} holds {} effects. Name the file of one, such as {}; unzip a zip first", quote(name),
                      effects.size(), quote(effects[0].first));
    return {std::move(files), effects[0].second, effects[0].first, std::string(baseName(effects[0].first))};
}

FoundEffect effectAt(const fs::path& path, const Limits& limits) {
    if (isFolder(path)) {
        const bool isInsidePack = nameOfFolder(path) == "shaders";
        const fs::path root = isInsidePack ? realPath(path).parent_path() : path;
        return effectAmong({root, limits}, nameOfFolder(root));
    }
    if (!isFile(path))
        throw Failure("there is no {}. Check the path", toText(path));
    if (readFile(path, 2) != "PK")
        return effectInFile(path, limits);
    Archive zip = readZip(path, limits);
    if (zip.limit && zip.limit->limit)
        refuseAt(zip.limit->limit, zip.limit->what, limits);
    if (!zip.opened())
        throw Failure("{} is a zip that cannot be read here. Unzip it, and import the folder", toText(path));
    return effectAmong({std::move(zip), limits}, toText(path.stem()));
}

Effect readFound(FoundEffect& found, int pixelSize, const VpfxProfile& profile) {
    switch (found.format) {
    case ForeignFormat::Shadertoy:
    case ForeignFormat::OldGlsl: return readSingleShader(found.files, found.path, profile);
    case ForeignFormat::ShadertoyJson: return readShadertoy(found.files, found.path, profile);
    case ForeignFormat::Isf: return readIsf(found.files, found.path, profile);
    case ForeignFormat::LibretroPreset:
    case ForeignFormat::LibretroShader: return readLibretro(found.files, found.path, pixelSize);
    case ForeignFormat::Iris: return readIris(found.files, found.path, profile);
    case ForeignFormat::Minecraft: return readMinecraft(found.files, found.path, profile);
    case ForeignFormat::Cube: break;
    }
    return readCube(found.files, found.path);
}

} // namespace

std::optional<ForeignFormat> formatAt(const fs::path& path) {
    try {
        return effectAt(path, {}).format;
    } catch (const std::runtime_error&) {
        return std::nullopt;
    }
}

Effect readEffect(const fs::path& path, std::optional<int> pixelSize, const VpfxProfile& profile,
                  const Limits& limits) {
    FoundEffect found = effectAt(path, limits);
    if (pixelSize && found.format != ForeignFormat::LibretroPreset && found.format != ForeignFormat::LibretroShader)
        throw Failure("--pixel-size is for libretro's presets and shaders, and this is {}. Leave it out",
                      describe(found.format));
    Effect effect = readFound(found, pixelSize.value_or(1), profile);
    effect.kind = describe(found.format);
    effect.source = replaceBadBytes(found.name);
    if (isBlank(effect.title))
        effect.title = found.format == ForeignFormat::Iris ? effect.source : stemOf(found.name);
    addNoticesNear(std::string(folderOf(found.path)), found.files, effect.credits);
    std::vector<std::string> remarks;
    remarks.reserve(found.files.followedOutside.size());
    for (const std::string& outside : found.files.followedOutside)
        remarks.push_back(fmt::format("{} lies outside the effect's own folder, and was read", quote(outside)));
    effect.remarks.insert(effect.remarks.begin(), remarks.begin(), remarks.end());
    return effect;
}

} // namespace vpfx::port
