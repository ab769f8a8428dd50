#include "core/formats/vpfx/vpfx_help.hpp"

#include "core/assist/glsl_words.hpp"
#include "core/formats/vpfx/manual.hpp"
#include "core/formats/vpfx/snippets.hpp"
#include "core/formats/vpfx/vpfx_pack.hpp"
#include "core/json/key_suggestions.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::assist {

namespace {

using List = std::vector<Suggestion>;

/// The keys of a top-level object, even in a file that is broken at the moment.
List keysOf(const json::Document& document, std::string_view object, std::string_view detail) {
    List list;
    if (const json::Node* found = document.tree() ? document.tree()->find(object) : nullptr)
        for (const json::Node& member : found->children)
            list.push_back({Suggestion::Value, member.key, std::string(detail)});
    return list;
}

/// For `target`, `output` or `texture`: the pack's own, and then the game's.
List imageNames(const VpfxPack& pack, std::string_view key) {
    const bool isTexture = key == "texture";
    List list = isTexture ? keysOf(pack.manifestJson, "textures", "a texture of this pack")
                          : keysOf(pack.graphJson, "targets", "a target of this pack");
    for (const Builtin& builtin : pack.profile.builtins)
        if (builtin.kind == (isTexture ? Builtin::Texture : Builtin::Target) &&
            (key != "output" || builtin.name == mainTarget))
            list.push_back({Suggestion::Value, std::string(builtin.name), "built in", std::string(builtin.sentence)});
    return list;
}

List shaderNames(const Pack& pack, Stage stage) {
    List list;
    for (const auto& [name, entry] : pack.archive.entries)
        if (name.starts_with(shadersFolder) && name.ends_with(extensionOf(stage)))
            list.push_back({Suggestion::File,
                            fmt::format("{}:{}", pack.id.text, Span{shadersFolder.size(), name.rfind('.')}.of(name)),
                            name});
    return list;
}

List filesEndingIn(const Pack& pack, std::string_view ending) {
    List list;
    for (const auto& [name, entry] : pack.archive.entries)
        if (name.ends_with(ending) && name != manifestName)
            list.push_back({Suggestion::File, name});
    return list;
}

List eitherWord(const char* one, const char* other) {
    return {{Suggestion::Value, one}, {Suggestion::Value, other}};
}

List valuesFor(const VpfxPack& pack, const FieldSpec& field) {
    const std::string_view key = field.key;
    if (key == "target" || key == "output" || key == "texture")
        return imageNames(pack, key);
    if (key.ends_with("_shader"))
        return shaderNames(pack, key == "vertex_shader" ? Stage::Vertex : Stage::Fragment);
    if (key == "path")
        return filesEndingIn(pack, ".png");
    if (key == "entry_post_effect")
        return filesEndingIn(pack, ".json");
    if (key == "filter")
        return eitherWord("linear", "nearest");
    if (key == "wrap")
        return eitherWord("clamp", "repeat");
    return {};
}

std::optional<Shape> shapeAt(const std::vector<std::string>& path, bool inManifest) {
    const std::string_view first = path.empty() ? "" : std::string_view(path[0]);
    if (path.empty())
        return inManifest ? Shape::Manifest : Shape::Graph;
    if (inManifest && path.size() == 1 && (first == "capabilities" || first == "metadata"))
        return first == "metadata" ? Shape::Metadata : Shape::Capabilities;
    if (path.size() == 2 && first == (inManifest ? "textures" : "targets"))
        return inManifest ? Shape::Texture : Shape::Target;
    if (inManifest || first != "passes" || path.size() > 2 || (path.size() == 2 && path[1] != "inputs"))
        return std::nullopt;
    return path.size() == 1 ? Shape::Pass : Shape::Input;
}

std::span<const FieldSpec> fieldsAt(const JsonSpot& spot, const Source& file) {
    const std::optional<Shape> shape = spot.isInObject ? shapeAt(spot.path, file.name() == manifestName) : std::nullopt;
    return shape ? fieldsOf(*shape) : std::span<const FieldSpec>();
}

GraphWord::Kind kindOfWord(const JsonSpot& spot, bool inManifest) {
    const auto isIn = [&](const char* object) { return spot.path == std::vector<std::string>{object}; };
    if (spot.onKey && isIn(inManifest ? "textures" : "targets"))
        return inManifest ? GraphWord::TextureName : GraphWord::TargetName;
    if (spot.onKey)
        return GraphWord::Key;
    if (spot.key == "target" || spot.key == "output" || isIn("targets"))
        return GraphWord::TargetName;
    return spot.key == "texture" ? GraphWord::TextureName : GraphWord::Value;
}

class VpfxHelp : public FormatHelp {
public:
    [[nodiscard]] GraphWord wordAt(const Source& file, std::size_t offset) const override {
        const JsonSpot spot = spotIn(file, offset);
        return {kindOfWord(spot, file.name() == manifestName), spot.word};
    }

    [[nodiscard]] List keysOrValuesAt(const Cursor& cursor) const override {
        const JsonSpot spot = spotIn(cursor.file, cursor.offset);
        return keysOrValues(spot, fieldsAt(spot, cursor.file),
                            [&](const FieldSpec& field) { return valuesFor(asVpfx(cursor.text.pack), field); });
    }

    [[nodiscard]] std::string describeKeyAt(const Cursor& cursor) const override {
        const JsonSpot spot = spotIn(cursor.file, cursor.offset);
        return describeKey(spot, fieldsAt(spot, cursor.file));
    }

    [[nodiscard]] List includePathsAt(const Cursor& cursor) const override {
        List list;
        const std::string_view folder = folderOf(cursor.file.name());
        for (const auto& [name, entry] : cursor.text.pack.archive.entries)
            if (name.starts_with(shadersFolder) && !entry.isFolder() && !name.ends_with(".vsh") &&
                !name.ends_with(".fsh") && name != cursor.file.name())
                list.push_back({Suggestion::File, name.starts_with(folder) ? name.substr(folder.size()) : name, name});
        return list;
    }

    [[nodiscard]] List directives(const Profile& /*profile*/) const override {
        return directivesWith({
            {"include", "Puts in a file of the pack, as in `#include \"shaders/lib/noise.glsl\"`. No `#if` hides it."},
            {"version", "The version of GLSL, from 140 to 330. It must be the first line."},
            {"moj_import", "Puts in one of the game's own files, as in `#moj_import <minecraft:globals.glsl>`."},
        });
    }

    [[nodiscard]] List snippetsAt(const Cursor& cursor) const override { return assist::snippetsAt(cursor); }

    [[nodiscard]] std::string explain(std::string_view name, const Profile& profile) const override {
        return explainName(name, profile);
    }
};

} // namespace

const FormatHelp& vpfxHelp() {
    static const VpfxHelp help;
    return help;
}

} // namespace vpfx::assist
