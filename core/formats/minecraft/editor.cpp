#include "core/formats/minecraft/editor.hpp"

#include "core/edit/small_edits.hpp"
#include "core/formats/minecraft/block_values.hpp"
#include "core/formats/minecraft/preparer.hpp"
#include "core/formats/minecraft/starters.hpp"
#include "core/image/png.hpp"
#include "core/json/edits.hpp"
#include "core/profile/names.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace vpfx::minecraft {

namespace {

using json::Node;
using json::Type;

/// Gives an object a member, or its `null` a value.
Edit setMember(const Node& object, Shape shape, std::string_view key, std::string_view value) {
    const Node* old = object.find(key);
    return old ? Edit{old->place(), std::string(value)} : addMember(object, fieldsOf(shape), key, value);
}

/// Adds to the list or the object of that key, which is made if it is absent. Each part may have several lines.
std::vector<Edit> addUnder(const Node& object, Shape shape, std::string_view key, Type type,
                           const std::vector<std::string>& parts) {
    if (const Node* list = memberOf(object, key); list || !object.is(Type::Object))
        return list && list->is(type) ? std::vector{addElements(*list, parts)} : std::vector<Edit>();
    const std::string inner = "\n  " + replaceAll(join(parts, ",\n"), "\n", "\n  ") + '\n';
    const std::string value = type == Type::Array ? '[' + inner + ']' : '{' + inner + '}';
    if (object.find(key))
        return {setMember(object, shape, key, replaceAll(value, "\n", " "))};
    return {addElements(object, {fmt::format("\"{}\": {}", key, value)})};
}

std::string inputText(const ResourcePack& pack, std::string_view name, const InputSource& source) {
    if (!source.isTexture)
        return fmt::format(R"({{"sampler_name": {}, "target": {}{}}})", jsonString(name), jsonString(source.name),
                           source.isDepth ? R"(, "use_depth_buffer": true)" : "");
    const Texture* texture = pack.graph.texture(source.name);
    const Image header = pngHeader(texture && texture->file ? texture->file->text() : "");
    return fmt::format(R"({{"sampler_name": {}, "location": {}, "width": {}, "height": {}}})", jsonString(name),
                       jsonString(source.name), std::max(header.width, 1U), std::max(header.height, 1U));
}

/// Two passes at the end: the shader from the screen into a target, and a copy back.
std::optional<Fix> addPassesFor(const ResourcePack& pack, const ResourceId& fragment) {
    const Node* root = pack.effectJson.object();
    if (!root || !fragment.isValid() || !pack.schema.faults.empty() || !root->find("passes", Type::Array))
        return std::nullopt;
    const std::string target = freeName(asResourcePath(baseName(fragment.path)), [&](const std::string& id) {
        return pack.game.builtinTarget(ResourceId(id).text()) ||
               anyOf(pack.graph.targets(), [&](const Target& one) { return ResourceId(one.id.text).path == id; });
    });
    Fix fix{.title = "add a pass for " + quote(fragment.text()), .edits = declareTarget(pack, target), .safe = false};
    fix.edits.push_back(addElements(*root->find("passes"), passesThrough(pack.game, fragment.text(), target)));
    return fix;
}

class MoveFollower {
public:
    MoveFollower(const Archive& files, const std::vector<Rename>& moves) : files_(files), moves_(moves) {}

    std::vector<Edit> run(const Limits& limits) && {
        for (const NamedFile& named : filesNamedByEffects(files_, limits))
            if (const auto id = idOfFile(moved(named.fromRoot()), named.folder, named.extension);
                id && id->text() != named.id.text())
                edits_.push_back(setString(named.place, id->text()));
        for (const auto& [name, entry] : files_.entries)
            if (idOfFile(name, shadersFolder, ""))
                for (const glsl::Directive& directive : glsl::findDirectives(entry.text(), {"include", "moj_import"}))
                    followInclude(*entry.source, directive);
        return std::move(edits_);
    }

private:
    /// Both are from a root. A file stays where it is for as long as any root still has it there.
    [[nodiscard]] std::string moved(const std::string& fromRoot) const {
        std::string result = fromRoot;
        const auto follow = [&](const std::string& file) {
            const std::optional<AssetName> name = AssetName::of(file);
            if (!name || file.substr(name->root.size()) != fromRoot)
                return true;
            const std::string now = movedFile(file);
            result = nameFromRoot(now);
            return result != fromRoot;
        };
        const auto followAll = [&](const auto& names) {
            return allOf(names, [&](const auto& one) { return follow(one.first); });
        };
        return followAll(files_.entries) && followAll(files_.unread) ? result : fromRoot;
    }

    [[nodiscard]] std::string movedFile(const std::string& file) const {
        const Rename* move = findIf(moves_, [&](const Rename& one) { return one.of(file) != file; });
        return move ? move->of(file) : file;
    }

    void followInclude(const Source& file, const glsl::Directive& directive) {
        const std::optional<IncludePath> path = includePathOf(directive, file.text());
        if (!path)
            return;
        const std::string_view written = path->span.of(file.text());
        const bool isRelative = path->isRelative;
        const std::string target = moved(includedFile(file.name(), written, isRelative));
        const std::string includer = movedFile(file.name());
        if (includedFile(includer, written, isRelative) == target)
            return;
        if (isRelative)
            edits_.push_back({{&file, path->span},
                              toText(toPath(target).lexically_relative(toPath(includedFile(includer, "", true))))});
        else if (const std::optional<ResourceId> id = idOfFile(target, includesFolder, ""))
            edits_.push_back({{&file, path->span}, id->text()});
    }

    const Archive& files_;
    const std::vector<Rename>& moves_;
    std::vector<Edit> edits_;
};

std::vector<Edit> withoutParts(const ResourcePack& pack, const SpareParts& parts) {
    std::vector<Edit> edits;
    const auto remove = [&](const Node* parent, const std::set<const Node*>& children) {
        if (parent)
            std::ranges::move(removeChildren(*parent, children), std::back_inserter(edits));
    };
    std::set<const Node*> passes;
    std::set<const Target*> wereUsed;
    std::set<const Target*> areUsed;
    for (const Pass& pass : pack.graph.passes) {
        const bool stays = !parts.passes.contains(&pass);
        std::set<const Node*> inputs;
        (stays ? areUsed : wereUsed).insert(pack.graph.targetMeantBy(pass.output));
        for (const Input& input : pass.inputs) {
            // One that must stay goes on naming its target, which then holds its clear colour.
            const bool isRemoved = parts.inputs.contains(&input);
            (stays && !isRemoved ? areUsed : wereUsed).insert(pack.graph.targetMeantBy(input.target));
            if (isRemoved)
                inputs.insert(&pack.jsonOf(input));
        }
        if (!stays)
            passes.insert(&pack.jsonOf(pass));
        else if (!inputs.empty())
            remove(pack.jsonOf(pass).find("inputs"), inputs);
    }
    std::set<const Node*> targets;
    for (const Target* target : wereUsed)
        if (target && !areUsed.contains(target))
            targets.insert(&pack.jsonOf(*target));
    remove(pack.effectJson.object()->find("passes"), passes);
    remove(pack.effectJson.object()->find("targets"), targets);
    return edits;
}

class ResourcePackEditor : public PackEditor {
public:
    [[nodiscard]] std::vector<Edit> addInput(const Pack& pack, const Pass& pass, std::string_view input,
                                             const InputSource& source) const override {
        const ResourcePack& own = asResourcePack(pack);
        return addUnder(own.jsonOf(pass), Shape::Pass, "inputs", Type::Array, {inputText(own, input, source)});
    }

    [[nodiscard]] std::vector<Edit> giveValues(const Pack& pack, const Pass& pass,
                                               const Resource& block) const override {
        const ResourcePack& own = asResourcePack(pack);
        const std::vector<std::string> values = valuesThatFill(block, own.game.bytesOfThreeNumbers);
        const Node& object = own.jsonOf(pass);
        const Node* list = object.find("uniforms") ? object.find("uniforms")->find(block.name) : nullptr;
        if (values.empty() || (list && !(list->is(Type::Array) && list->children.empty())))
            return {};
        if (list)
            return {addElements(*list, values)};
        return addUnder(object, Shape::Pass, "uniforms", Type::Object,
                        {fmt::format("{}: [\n  {}\n]", jsonString(block.name), join(values, ",\n  "))});
    }

    [[nodiscard]] std::vector<Edit> keepPixels(const Pack& pack, const Target& target) const override {
        const Node& object = asResourcePack(pack).jsonOf(target);
        return object.is(Type::Object) ? std::vector{setMember(object, Shape::Target, "persistent", "true")}
                                       : std::vector<Edit>();
    }

    [[nodiscard]] std::optional<Fix> addPassFor(const PackText& text, const Shader& fragment) const override {
        const ResourcePack& pack = asResourcePack(text.pack);
        const std::optional<ResourceId> id = idOfFile(fragment.file.name(), shadersFolder, ".fsh");
        std::optional<Fix> fix =
            id && pack.mayCompileAlone(fragment.file.name()) ? addPassesFor(pack, *id) : std::nullopt;
        if (fix && isBlank(fragment.file.text()))
            fix->edits.push_back(
                {{fragment.file.source.get(), Span{0, fragment.file.text().size()}}, starterFragmentShader(pack.game)});
        return fix;
    }

    [[nodiscard]] std::optional<Fix> addNewPass(const PackText& text) const override {
        const ResourcePack& pack = asResourcePack(text.pack);
        const Pass* own = findIf(pack.graph.passes, [](const Pass& pass) {
            return pass.shader(Stage::Fragment).wellFormed && !pass.shader(Stage::Fragment).isGames;
        });
        const std::string space = own ? own->shader(Stage::Fragment).space : asPackId(pack.id.text);
        const ResourceId id(freeName(space + ":post/effect", [&](const std::string& wanted) {
            return pack.resources.find(ResourceId(wanted).shaderFile(Stage::Fragment)) != nullptr;
        }));
        std::optional<Fix> fix = addPassesFor(pack, id);
        if (fix) {
            fix->title = "add a new pass at the end";
            fix->newFiles.push_back({id.shaderFile(Stage::Fragment), starterFragmentShader(pack.game)});
        }
        return fix;
    }

    [[nodiscard]] std::vector<Edit> followMoves(const Pack& pack, const Limits& limits,
                                                const std::vector<Rename>& moves) const override {
        return MoveFollower(pack.archive, moves).run(limits);
    }

    [[nodiscard]] std::vector<Edit> setScale(const Pack& /*pack*/, const Target& /*target*/,
                                             double /*scale*/) const override {
        return {};
    }

    [[nodiscard]] std::vector<Edit> takeOut(const Pack& pack, const SpareParts& parts) const override {
        return withoutParts(asResourcePack(pack), parts);
    }

    void checkVariant(const Pack& pack, const Variant& variant) const override {
        for (const TargetScale& one : variant.scales)
            if (pack.graph.target(one.target))
                throw Failure(
                    "{}: a resource pack's target cannot be a share of the screen. Remove the scale, and give the "
                    "target a `width` and a `height`",
                    one.source);
    }

    /// Its zip has another name too, by which the menu lists it.
    [[nodiscard]] std::vector<Edit> giveOwnIdentity(const Pack& pack, const Variant& variant) const override {
        const Node* section = asResourcePack(pack).meta.section();
        const Node* description = section ? section->find("description", Type::String) : nullptr;
        if (!description)
            return {};
        return {setString(description->place(), fmt::format("{} ({})", description->text, variant.name))};
    }
};

} // namespace

const PackEditor& resourcePackEditor() {
    static const ResourcePackEditor editor;
    return editor;
}

std::vector<Edit> declareTarget(const ResourcePack& pack, std::string_view id) {
    const Node* root = pack.effectJson.object();
    return root ? addUnder(*root, Shape::Effect, "targets", Type::Object, {jsonString(id) + ": {}"})
                : std::vector<Edit>();
}

} // namespace vpfx::minecraft
