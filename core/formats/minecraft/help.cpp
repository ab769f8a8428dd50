#include "core/formats/minecraft/help.hpp"

#include "core/assist/glsl_words.hpp"
#include "core/formats/minecraft/game_shaders.hpp"
#include "core/formats/minecraft/resource_pack.hpp"
#include "core/json/key_suggestions.hpp"
#include "core/text/strings.hpp"

#include <array>
#include <fmt/format.h>

namespace vpfx::minecraft {

namespace {

using assist::Cursor;
using assist::GraphWord;
using assist::Suggestion;
using Suggestions = std::vector<Suggestion>;

std::optional<Shape> shapeAt(const JsonSpot& spot, const Source& file) {
    const std::string path = join(spot.path, "/");
    if (!spot.isInObject)
        return std::nullopt;
    if (file.name() == metaFileName) {
        const std::map<std::string_view, Shape> shapes{
            {"", Shape::Meta}, {"pack", Shape::PackSection}, {"overlays/entries", Shape::Overlay}};
        return shapes.contains(path) ? std::optional(shapes.at(path)) : std::nullopt;
    }
    if (spot.path.size() == 2 && path.starts_with("targets/"))
        return Shape::Target;
    if (spot.path.size() == 3 && path.starts_with("passes/uniforms/"))
        return Shape::Value;
    const std::map<std::string_view, Shape> shapes{
        {"", Shape::Effect}, {"passes", Shape::Pass}, {"passes/inputs", Shape::Input}};
    return shapes.contains(path) ? std::optional(shapes.at(path)) : std::nullopt;
}

std::span<const FieldSpec> fieldsAt(const JsonSpot& spot, const Source& file) {
    const std::optional<Shape> shape = shapeAt(spot, file);
    return shape ? fieldsOf(*shape) : std::span<const FieldSpec>();
}

/// The ids of the pack's own files of one kind, whether they were read or not.
Suggestions idsIn(const ResourcePack& pack, std::string_view folder, std::string_view extension,
                  bool keepsExtension = false) {
    Suggestions list;
    const auto offer = [&](const std::string& file) {
        if (const std::optional<ResourceId> id = idOfFile(file, folder, extension);
            id && id->isValid() && pack.resources.isSeen(file))
            list.push_back({Suggestion::File, id->text() + std::string(keepsExtension ? extension : ""), file});
    };
    for (const auto& [file, entry] : pack.archive.entries)
        offer(file);
    for (const auto& [file, unread] : pack.archive.unread)
        if (!contains(file, "/shaders/core/"))
            offer(file);
    return list;
}

Suggestions targetNames(const ResourcePack& pack) {
    Suggestions list;
    if (const json::Node* targets = pack.effectJson.tree() ? pack.effectJson.tree()->find("targets") : nullptr)
        for (const json::Node& target : targets->children)
            list.push_back({Suggestion::Value, target.key, "a target of this effect"});
    for (const BuiltinImage* image : pack.game.imagesGivenTo(pack.reading.effect))
        list.push_back({Suggestion::Value, std::string(image->name), "built in",
                        std::string(pack.game.findBuiltin(image->name)->sentence)});
    return list;
}

Suggestions valuesFor(const ResourcePack& pack, std::string_view key) {
    if (key == "target" || key == "output")
        return targetNames(pack);
    if (key == "location")
        return idsIn(pack, texturesFolder, ".png");
    Suggestions list;
    if (key == "type")
        for (const ValueType& type : valueTypes)
            list.push_back({Suggestion::Value, std::string(type.name), fmt::format("fills a `{}`", type.glsl)});
    if (key.ends_with("_shader")) {
        const Stage stage = key == "vertex_shader" ? Stage::Vertex : Stage::Fragment;
        list = idsIn(pack, shadersFolder, extensionOf(stage));
        for (std::string& id : gamesShaderIds(pack.game, stage))
            list.push_back({Suggestion::Value, std::move(id), "the game's own"});
    }
    return list;
}

class ResourcePackHelp : public assist::FormatHelp {
public:
    [[nodiscard]] GraphWord wordAt(const Source& file, std::size_t offset) const override {
        const JsonSpot spot = spotIn(file, offset);
        const bool namesTarget = spot.onKey ? spot.path == std::vector<std::string>{"targets"}
                                            : spot.key == "target" || spot.key == "output";
        if (namesTarget)
            return {GraphWord::TargetName, spot.word};
        return {spot.onKey ? GraphWord::Key : GraphWord::Value, spot.word};
    }

    [[nodiscard]] Suggestions keysOrValuesAt(const Cursor& cursor) const override {
        const JsonSpot spot = spotIn(cursor.file, cursor.offset);
        return assist::keysOrValues(spot, fieldsAt(spot, cursor.file), [&](const FieldSpec& field) {
            return valuesFor(asResourcePack(cursor.text.pack), field.key);
        });
    }

    [[nodiscard]] std::string describeKeyAt(const Cursor& cursor) const override {
        const JsonSpot spot = spotIn(cursor.file, cursor.offset);
        return assist::describeKey(spot, fieldsAt(spot, cursor.file));
    }

    [[nodiscard]] Suggestions directives(const Profile& profile) const override {
        if (asGame(profile).hasSince(formatWithShaderc))
            return assist::directivesWith(
                {{"include", "Puts in a file of shaders/include by its id, as in `#include <minecraft:globals.glsl>`."},
                 {"version", "The version of GLSL, from 140 on. Only comments may come before it."}});
        return assist::directivesWith({{"moj_import", "Puts in a file of shaders/include by its id, as in `#moj_import "
                                                      "<minecraft:globals.glsl>`. No `#if` hides it."},
                                       {"version", "The version of GLSL. Every driver has 150 and 330."}});
    }

    [[nodiscard]] Suggestions includePathsAt(const Cursor& cursor) const override {
        const ResourcePack& pack = asResourcePack(cursor.text.pack);
        Suggestions list = idsIn(pack, includesFolder, ".glsl", true);
        for (const GameImport& include : pack.game.imports)
            if (!include.text.empty() && !include.isPartial)
                list.push_back({Suggestion::File, ResourceId(include.file).text(), "the game's own"});
        return list;
    }

    [[nodiscard]] Suggestions snippetsAt(const Cursor& cursor) const override {
        const Profile& game = cursor.text.pack.profile;
        const auto snippet = [](std::string label, std::string sentence, std::string text) {
            return Suggestion{Suggestion::Snippet, std::move(label), "for a post effect", std::move(sentence),
                              std::move(text)};
        };
        if (!cursor.isInBraces())
            return {
                snippet("globals", "`ScreenSize`, `GameTime` and the rest.", std::string(game.advised.globalsImport)),
                snippet("values_block", "Values that the pass gives in its `uniforms`.",
                        "layout(std140) uniform Look {\n    float Strength;\n};"),
                snippet("sampler_info", "The size of the output, and then of each input.",
                        "layout(std140) uniform SamplerInfo {\n    vec2 OutSize;\n    vec2 InSize;\n};")};
        const bool isReversed = game.conventions.isDepthReversed;
        return {
            snippet(
                "sky_test", "Whether this pixel is sky.",
                fmt::format("bool isSky = texture(DepthSampler, texCoord).r {};", isReversed ? "<= 0.0" : ">= 1.0")),
            snippet("distance_from_depth", "About how many blocks away this pixel is. The near plane is at 0.05.",
                    fmt::format("float blocks = 0.05 / max({}texture(DepthSampler, texCoord).r, 1e-6);",
                                isReversed ? "" : "1.0 - ")),
            snippet("seconds", "The time, which starts again every 20 minutes.", "float seconds = GameTime * 1200.0;")};
    }

    [[nodiscard]] std::string explain(std::string_view name, const Profile& profile) const override {
        if (const Builtin* builtin = profile.findBuiltin(name))
            return describeBuiltin(*builtin);
        if (std::string text = assist::describeStandardName(name); !text.empty())
            return text;
        constexpr auto shapes =
            std::to_array<std::pair<Shape, std::string_view>>({{Shape::Meta, "pack.mcmeta"},
                                                               {Shape::PackSection, "`pack` of pack.mcmeta"},
                                                               {Shape::Overlay, "an overlay of pack.mcmeta"},
                                                               {Shape::Effect, "a resource pack's effect"},
                                                               {Shape::Target, "a target of a resource pack's effect"},
                                                               {Shape::Pass, "a pass of a resource pack's effect"},
                                                               {Shape::Input, "an input of a resource pack's effect"},
                                                               {Shape::Value, "a value of a resource pack's effect"}});
        std::vector<std::string> found;
        for (const auto& [shape, title] : shapes)
            for (const FieldSpec& field : fieldsOf(shape))
                if (field.key == name)
                    found.push_back(fmt::format("In {}:\n{}", title, describeField(field)));
        return join(found, "\n");
    }
};

} // namespace

const assist::FormatHelp& resourcePackHelp() {
    static const ResourcePackHelp help;
    return help;
}

} // namespace vpfx::minecraft
