#include "core/hosts/minecraft_shaders.hpp"

#include "core/formats/minecraft/game_includes.hpp"
#include "core/port/conditions.hpp"
#include "core/port/declarations.hpp"
#include "core/port/glsl_text.hpp"
#include "core/port/text_edits.hpp"
#include "core/port/words.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx::port {

namespace {

constexpr std::string_view globalsImport = "#moj_import <minecraft:globals.glsl>\n";

/// Our own code for one of the game's includes.
std::optional<std::string_view> gamesInclude(const ResourceId& id, const minecraft::Game& game) {
    const GameImport* known = id.isGames() ? minecraft::gamesInclude(game, id.path) : nullptr;
    if (!known || known->text.empty())
        return std::nullopt;
    return known->block == globalsBlock ? globalsImport : known->text;
}

/// Each with its type.
std::string membersOf(const Declaration& block) {
    std::string members;
    for (const Declaration::Variable& member : block.variables)
        members += fmt::format("{} {};", member.writtenType, member.name.text);
    return members;
}

/// VPFX fills `Globals` in its own game's order, so a block that is written out for another game gives way to its
/// import.
std::string withGlobalsOfVpfx(const std::string& text, const std::string& path, const MinecraftFiles& pack,
                              const Limits& limits) {
    const minecraft::Game& game = pack.game();
    if (game.hasSince(minecraft::formatWithCameraInGlobals) && !game.hasSince(minecraft::formatWithShaderc))
        return text;
    const std::string gamesMembers = membersOf(Declarations(game.globalsText, limits).all.at(0));
    const Declarations declarations(text, limits);
    TextEdits edits(text);
    for (const Declaration& declaration : declarations.all) {
        if (declaration.block != globalsBlock)
            continue;
        if (declaration.hasInstanceName || !gamesMembers.starts_with(membersOf(declaration)))
            throw Failure("{} declares `Globals` otherwise than the game of pack format {} fills it. Put the game's "
                          "own `globals.glsl` in its place",
                          quote(path), pack.format);
        edits.replace(declaration.whole, fmt::format("\n{}", globalsImport));
    }
    return edits.result();
}

} // namespace

ShaderText minecraftShaderAt(const std::string& path, Stage stage, const MinecraftFiles& pack, Collection& files) {
    std::set<std::string> imported;
    const auto find = [&](const std::string& includer, const IncludeLine& line) -> std::optional<Included> {
        if (includer == "minecraft:globals.glsl")
            return std::nullopt;
        const ResourceId id(line.written);
        const bool isImport = line.directive == "moj_import";
        const std::optional<std::string> found = isImport && line.isQuoted
                                                     ? files.follow(includer, line.written)
                                                     : pack.find(id, minecraft::includesFolder, "");
        if (!found && !gamesInclude(id, pack.game()))
            throw Failure("{} includes {}, which is not in the pack. If it is the game's own, put a copy of it in",
                          quote(includer), quote(id.text()));
        Included included{found.value_or(id.text()),
                          fmt::format("shaders/include/{}.glsl", asFileName(stemOf(id.path))), ""};
        // The game imports a file once, and its own includes have guards.
        if (imported.insert(included.path).second || (found && !isImport))
            included.text = found ? files.textOf(*found) : std::string(*gamesInclude(id, pack.game()));
        else
            included.path += " again";
        return included;
    };
    const std::string text = bundle({path, "", files.textOf(path)}, find, files.limits);
    KnownMacros macros = macrosOfOpenGl(text);
    if (pack.format >= minecraft::formatWithShaderc) {
        macros.erase("VULKAN");
        macros["RENDERPEARL_DEPTH_IS_ZERO_TO_ONE"] = "1";
    }
    const bool canStay = path.starts_with("shaders/") && isResourcePath(path);
    return {canStay ? path : shaderNameFor(path, stage),
            withGlobalsOfVpfx(settle(text, macros, files.limits), path, pack, files.limits)};
}

ShaderText gamesShaderFrom(const Entry& standIn, Stage stage, const MinecraftFiles& pack, const Limits& limits) {
    const std::string text(standIn.text());
    return {shaderNameFor(ResourceId(standIn.name()).path, stage),
            withGlobalsOfVpfx(text, standIn.name(), pack, limits)};
}

void joinByLocation(const ShaderText& vertex, ShaderText& fragment, const Limits& limits) {
    const Declarations outputs(vertex.bundled, limits);
    const Declarations inputs(fragment.bundled, limits);
    std::map<std::string_view, std::string_view> newNames;
    for (const Declaration& input : inputs.all)
        for (const Declaration& output : outputs.all)
            if (input.storage == Declaration::In && output.storage == Declaration::Out && input.block.empty() &&
                output.block.empty() && input.location && input.location == output.location)
                newNames.emplace(input.variables.at(0).name.text, output.variables.at(0).name.text);
    const std::string_view text = inputs.unit->text;
    const std::vector<glsl::Token> words = glsl::tokenize(text);
    TextEdits edits(text);
    for (std::size_t at = 0; at < words.size(); ++at) {
        if (textAt(words, at - 1) == ".")
            continue;
        if (const auto name = newNames.find(words[at].text); name != newNames.end())
            edits.replace(words[at].spelling(), std::string(name->second));
        else if (anyOf(newNames, [&](const auto& one) { return words[at].is(one.second); }))
            edits.replace(words[at].spelling(), ownNameFor(words[at].text));
    }
    fragment.bundled = edits.result();
}

std::optional<ShaderText> gamesCopyingShader(const ResourceId& id, std::string_view sampler, bool hasBlock) {
    if (!id.isGames() || !has(std::array{"blit", "post/blit", "core/blit_screen"}, id.path))
        return std::nullopt;
    return ShaderText{"shaders/blit.fsh",
                      fmt::format("#version 330\nuniform sampler2D {0};\n{1}\nin vec2 texCoord;\nout vec4 result;\n\n"
                                  "void main() {{\n    result = texture({0}, texCoord) * ColorModulate;\n}}\n",
                                  sampler,
                                  hasBlock ? "uniform BlitConfig { vec4 ColorModulate; };"
                                           : "uniform vec4 ColorModulate = vec4(1.0);")};
}

bool isGamesPlainVertexShader(const ResourceId& id) {
    return id.isGames() &&
           has(std::array{"", "blit", "sobel", "screenquad", "screentriangle", "blur", "invert"}, baseName(id.path));
}

} // namespace vpfx::port
