#include "core/hosts/foreign_formats.hpp"

#include "core/port/words.hpp"
#include "core/text/strings.hpp"

namespace vpfx::port {

namespace {

bool hasIrisPrograms(const Collection& files, const std::string& folder) {
    return anyOf(files.namesIn(folder), [](const std::string& spelled) {
        const std::string path = lower(spelled);
        return baseName(path) == "shaders.properties" || baseName(path) == "dimension.properties" ||
               (path.ends_with(".fsh") && (placeInIrisChain(stemOf(path)) || baseName(path).starts_with("gbuffers_")));
    });
}

void addMinecraftFiles(const Collection& files, const std::string& folder, std::vector<std::string>& found,
                       std::size_t& foldersLeft) {
    constexpr auto otherAssets =
        std::to_array<std::string_view>({"/textures/", "/models/", "/blockstates/", "/sounds/", "/items/", "/lang/"});
    for (const std::string& path : files.namesIn(folder)) {
        if (!path.ends_with('/')) {
            found.push_back(path);
        } else if (foldersLeft > 0 && found.size() < files.limits.entries &&
                   !anyOf(otherAssets, [&](std::string_view other) { return path.ends_with(other); })) {
            --foldersLeft;
            addMinecraftFiles(files, path, found, foldersLeft);
        }
    }
}

} // namespace

std::string_view describe(ForeignFormat format) {
    switch (format) {
    case ForeignFormat::Shadertoy:
    case ForeignFormat::ShadertoyJson: return "a Shadertoy shader";
    case ForeignFormat::OldGlsl: return "a GLSL shader";
    case ForeignFormat::Isf: return "an ISF filter";
    case ForeignFormat::LibretroPreset: return "a libretro preset";
    case ForeignFormat::LibretroShader: return "a libretro shader";
    case ForeignFormat::Iris: return "an Iris or OptiFine pack";
    case ForeignFormat::Minecraft: return "one of Minecraft's post effects";
    case ForeignFormat::Cube: return "a colour table";
    }
    return {};
}

std::optional<Span> isfHeaderIn(std::string_view text) {
    const std::size_t code = glsl::Lexer(text).next().at;
    for (std::size_t open = text.find("/*"); open < code;) {
        const std::size_t close = text.find("*/", open + 2);
        if (close != npos && trim(Span{open + 2, close}.of(text)).starts_with('{'))
            return Span{open, close + 2};
        open = text.find("/*", close);
    }
    return std::nullopt;
}

bool isLibretroShader(std::string_view text) {
    return hasWord(text, "VERTEX") && hasWord(text, "FRAGMENT") && contains(text, "VertexCoord");
}

std::optional<ForeignFormat> formatOf(std::string_view name, std::string_view text) {
    const std::string folded = lower(name);
    if (folded.ends_with(".glslp"))
        return ForeignFormat::LibretroPreset;
    if (folded.ends_with(".cube"))
        return ForeignFormat::Cube;
    if (folded.ends_with(".json") && contains(text, "\"renderpass\""))
        return ForeignFormat::ShadertoyJson;
    if (folded.ends_with(".json"))
        return contains(text, "passes") && !contains(text, "pack_id") ? std::optional(ForeignFormat::Minecraft)
                                                                      : std::nullopt;
    if (isfHeaderIn(text))
        return ForeignFormat::Isf;
    if (isLibretroShader(text))
        return ForeignFormat::LibretroShader;
    if (folded == "shaders.properties" || folded == "dimension.properties" ||
        (folded.ends_with(".fsh") && placeInIrisChain(stemOf(folded))))
        return ForeignFormat::Iris;
    if (folded.ends_with(".slang") || folded.ends_with(".md") || !(contains(text, "void") || contains(text, "#define")))
        return std::nullopt;
    if (hasWord(text, "mainImage"))
        return ForeignFormat::Shadertoy;
    const bool drawsColour = hasWord(text, "gl_FragColor") || hasWord(text, "gl_FragData") || hasWord(text, "out");
    return hasWord(text, "main") && drawsColour && !hasWord(text, "gl_Position") ? std::optional(ForeignFormat::OldGlsl)
                                                                                 : std::nullopt;
}

std::optional<int> placeInIrisChain(std::string_view program) {
    constexpr int perStage = 100;
    int first = 0;
    for (const std::string_view stage : {"begin", "prepare", "deferred", "composite"}) {
        const std::string_view number = program.substr(std::min(stage.size(), program.size()));
        if (program.starts_with(stage) && number.size() <= 2 && allOf(number, isDigit) && !number.starts_with('0'))
            return first + (number.empty() ? 0 : std::stoi(std::string(number)));
        first += perStage;
    }
    return program == "final" ? std::optional(first) : std::nullopt;
}

std::optional<std::string> irisFolderIn(const Collection& files) {
    std::vector<std::string> candidates{"shaders/", ""};
    // A zip often has one folder around the pack.
    if (const std::vector<std::string> top = files.namesIn(""); top.size() == 1)
        candidates.push_back(top[0] + "shaders/");
    for (const std::string& folder : candidates)
        if (hasIrisPrograms(files, folder) || hasIrisPrograms(files, folder + "world0/"))
            return folder;
    return std::nullopt;
}

std::vector<std::string> minecraftFilesIn(const Collection& files) {
    std::vector<std::string> found;
    std::size_t foldersLeft = 1000;
    addMinecraftFiles(files, "", found, foldersLeft);
    return found;
}

std::optional<std::string> vertexShaderBeside(const Collection& files, const std::string& fragment) {
    const std::string stem(withoutExtension(fragment));
    for (const std::string_view extension : {".vsh", ".vs", ".vert"})
        if (std::string path = files.inItsOwnCase(stem + std::string(extension)); path != fragment && files.holds(path))
            return path;
    return std::nullopt;
}

} // namespace vpfx::port
