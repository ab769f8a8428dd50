#include "core/formats/vpfx/reader.hpp"

#include "core/pack/lookalike.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"
#include "core/text/suggest.hpp"
#include "core/text/unicode.hpp"

#include <fmt/format.h>

namespace vpfx {

namespace {

using json::Node;
using json::Type;

PlacedText placed(const Node* node) {
    return node ? PlacedText{node->text, node->place()} : PlacedText{};
}

PlacedText placedKey(const Node& member) {
    return {member.key, member.keyPlace()};
}

std::size_t componentsOf(std::string_view type) {
    if (type.starts_with("mat"))
        return 16;
    return type.back() >= '2' && type.back() <= '4' ? static_cast<std::size_t>(type.back() - '0') : 1;
}

/// From `{"type": ..., "value": ...}`. One number serves for every component.
ValueBlock::Value readValue(const Node& node) {
    const std::string type = node.string("type") ? node.string("type")->text : "float";
    ValueBlock::Value value{node.place(), type.starts_with('i'), std::vector<double>(componentsOf(type))};
    if (const Node* given = node.find("value"))
        for (std::size_t at = 0; at < value.numbers.size(); ++at)
            value.numbers[at] = at < given->children.size() ? given->children[at].number : given->number;
    return value;
}

std::vector<ValueBlock> readBlocks(const Node& uniforms) {
    std::vector<ValueBlock> blocks;
    for (const Node& member : uniforms.children) {
        ValueBlock& block = blocks.emplace_back(ValueBlock{placedKey(member), {}});
        std::ranges::transform(member.children, std::back_inserter(block.values), readValue);
        block.layOut(4 * sizeof(float));
    }
    return blocks;
}

/// `history` and `ping_pong` swap two stores after each frame.
std::size_t framesBackIn(const Node& target) {
    if (target.isTrue("history") || target.isTrue("ping_pong"))
        return 2;
    return target.isTrue("persistent") ? 1 : 0;
}

/// What reading a target gives. The screen's name gives the scene as it was before the first pass.
ImageId imageRead(ImageId target, bool asksForDepth) {
    if (target.kind == ImageKind::Screen || target.kind == ImageKind::SceneColor)
        return {asksForDepth ? ImageKind::SceneDepth : ImageKind::SceneColor};
    if (target.kind == ImageKind::Target && asksForDepth)
        return {ImageKind::TargetDepth, target.index};
    return target;
}

} // namespace

std::string shaderFileAt(std::string_view path, Stage stage) {
    return fmt::format("{}{}{}", shadersFolder, path, extensionOf(stage));
}

void VpfxReader::read() {
    const Archive& archive = pack_.archive;
    if (const auto* file =
            findIf(archive.entries, [&](const auto& one) { return one.first.size() > limits_.nameBytes; }))
        pack_.limit = LimitHit{&Limits::nameBytes, fmt::format("the path {} is too long", quote(file->first))};
    if (pack_.limit || !archive.opened() || !archive.find(manifestName))
        return;
    readManifest();
    if (!pack_.limit)
        readGraph();
}

void VpfxReader::addPart(const KnownObject& object, const LoadOrder& meaning) {
    pack_.objects.push_back(object);
    if (!object.node->emptySlot)
        pack_.parts_.emplace(VpfxPack::keyOf(object.node->place()), PartJson{object, meaning});
}

bool VpfxReader::withinLimit(std::size_t count, std::size_t most, const Node& list, std::string_view what) {
    if (count > most && !pack_.limit)
        pack_.limit =
            LimitHit{&Limits::passes, fmt::format("the pack has too many {}: {}", what, count), list.keyPlace()};
    return !pack_.limit;
}

void VpfxReader::readManifest() {
    const Entry& file = *pack_.archive.find(manifestName);
    if (file.unreadable)
        return;
    pack_.manifestJson = json::parse(*file.source, limits_);
    pack_.limit = pack_.manifestJson.limit;
    const Node* manifest = pack_.manifest = pack_.manifestJson.object();
    if (!manifest)
        return;
    pack_.objects.push_back({Shape::Manifest, manifest, LoadOrder(loader::Manifest)});
    pack_.id = placed(manifest->string("pack_id"));
    pack_.name = placed(manifest->string("name"));
    pack_.version = placed(manifest->string("version"));
    pack_.entry = manifest->string("entry_post_effect");
    pack_.capabilities = manifest->find("capabilities", Type::Object);
    if (pack_.capabilities)
        pack_.objects.push_back({Shape::Capabilities, pack_.capabilities, pack_.manifestOrder("capabilities")});
    if (const Node* mappings = manifest->find("targets"))
        for (const Node& mapping : mappings->children)
            graph_.otherTargetUses.push_back(placed(&mapping));
    const Node* list = manifest->find("textures", Type::Object);
    pack_.texturesKnown = list || !manifest->find("textures");
    if (list && withinLimit(list->children.size(), limits_.passes, *list, "textures"))
        for (const Node& texture : list->children)
            readTexture(texture);
    if (const Node* metadata = manifest->find("metadata", Type::Object))
        pack_.objects.push_back({Shape::Metadata, metadata, pack_.manifestOrder("metadata")});
}

void VpfxReader::readTexture(const Node& node) {
    const LoadOrder order = pack_.manifestOrder("textures").then(graph_.textures().size());
    addPart({Shape::Texture, &node, order}, order);
    Texture texture{placedKey(node), node.place(), placed(node.string("path"))};
    texture.file = texture.path ? pack_.archive.find(texture.path.text) : nullptr;
    texture.filtering = {pack_.optionOf(texture, "filter") != "nearest", pack_.optionOf(texture, "wrap") == "repeat"};
    graph_.add(std::move(texture));
}

const Entry* VpfxReader::findGraph() const {
    const Archive& archive = pack_.archive;
    if (!pack_.entry) {
        const std::optional<Node>& salvaged = pack_.manifestJson.salvaged;
        const Node* guessed = salvaged ? salvaged->string("entry_post_effect") : nullptr;
        return archive.file(guessed && archive.file(guessed->text) ? std::string_view(guessed->text) : usualGraphName);
    }
    if (const Entry* named = archive.find(pack_.entry->text))
        return named;
    const Lookalike guess = findLookalike(archive, pack_.entry->text);
    const bool usable =
        guess.kind > Lookalike::Backslashes && guess.name != manifestName && contains(lower(guess.name), ".json");
    return archive.file(usable ? guess.name : usualGraphName);
}

void VpfxReader::readGraph() {
    pack_.graphFile = findGraph();
    if (!pack_.graphFile || pack_.graphFile->unreadable)
        return;
    pack_.graphJson = json::parse(*pack_.graphFile->source, limits_);
    pack_.limit = pack_.graphJson.limit;
    if (pack_.graphJson.salvaged)
        salvageShaders(*pack_.graphJson.salvaged);
    const Node* root = pack_.graphJson.object();
    if (!root)
        return;
    pack_.objects.push_back({Shape::Graph, root, LoadOrder(loader::GraphShape)});
    const Node* targets = pack_.targetList = root->find("targets", Type::Object);
    const Node* passes = pack_.passList = root->find("passes", Type::Array);
    if (targets && withinLimit(targets->children.size(), limits_.passes, *targets, "targets"))
        for (const Node& target : targets->children)
            readTarget(target);
    if (!passes)
        return;
    std::size_t inputs = 0;
    for (const Node& pass : passes->children)
        if (const Node* list = pass.find("inputs"))
            inputs += list->children.size();
    if (withinLimit(passes->children.size(), limits_.passes, *passes, "passes") &&
        withinLimit(inputs, limits_.passes * pack_.profile.promisedSamplers, *passes, "inputs"))
        for (const Node& pass : passes->children)
            readPass(pass);
}

void VpfxReader::readTarget(const Node& node) {
    const std::size_t index = graph_.targets().size();
    addPart({Shape::Target, &node, LoadOrder(loader::GraphShape, loader::EachTargetShape, index)},
            LoadOrder(loader::GraphMeaning, loader::EachTarget, index));
    const Node* scale = node.find("scale", Type::Number);
    graph_.add(Target{.id = placedKey(node),
                      .place = node.place(),
                      .scale = scale ? scale->number : 1.0,
                      .framesBack = framesBackIn(node),
                      .hasDepth = node.isTrue("use_depth")});
}

void VpfxReader::readPass(const Node& node) {
    Pass pass{graph_.passes.size(), node.place()};
    const LoadOrder shape(loader::GraphShape, loader::EachPassShape, pass.index);
    const LoadOrder meaning(loader::GraphMeaning, loader::EachPass, pass.index);
    addPart({Shape::Pass, &node, shape}, meaning);
    if (node.emptySlot) // a spare comma, not a pass that the author meant
        return;
    pass.label = placed(node.string("id") ? node.string("id") : node.string("debug_label"));
    pass.shaders = {readShader(node.string("vertex_shader"), Stage::Vertex),
                    readShader(node.string("fragment_shader"), Stage::Fragment)};
    pass.output = referToTarget(node.string("output"), Use::Write);
    const Node* inputs = pack_.inputListOf(pass);
    pass.inputsPlace = inputs ? inputs->keyPlace() : Place{};
    for (std::size_t at = 0; inputs && at < inputs->children.size(); ++at) {
        const Node& input = inputs->children[at];
        addPart({Shape::Input, &input, shape.then(loader::afterFields, at)}, meaning.then(loader::EachInput, at));
        if (!input.emptySlot)
            pass.inputs.push_back(readInput(input));
    }
    pass.areInputsKnown = !pass.inputs.empty();
    if (const Node* uniforms = node.find("uniforms"))
        pass.blocks = readBlocks(*uniforms);
    graph_.passes.push_back(std::move(pass));
}

Input VpfxReader::readInput(const Node& node) {
    Input input{node.place(), placed(node.string("sampler_name")), referToTarget(node.string("target"), Use::Read),
                referToTexture(node.string("texture")), node.isTrue("use_depth_buffer")};
    if (input.target.image)
        input.reads = imageRead(*input.target.image, input.asksForDepth);
    else
        input.reads = input.texture.image;
    if (input.reads && input.reads->kind == ImageKind::Texture)
        input.filtering = graph_.textures()[input.reads->index].filtering;
    else if (input.reads)
        input.filtering.linear = !isDepth(input.reads->kind);
    return input;
}

void VpfxReader::salvageShaders(const Node& node) {
    if (node.is(Type::String) && (node.key == "vertex_shader" || node.key == "fragment_shader"))
        graph_.salvagedShaders.push_back(
            readShader(&node, node.key == "vertex_shader" ? Stage::Vertex : Stage::Fragment));
    for (const Node& child : node.children)
        salvageShaders(child);
}

ShaderReference VpfxReader::readShader(const Node* name, Stage stage) const {
    ShaderReference shader{placed(name), stage};
    if (const std::size_t colon = shader.text.find(':'); colon != npos) {
        shader.space = shader.text.substr(0, colon);
        shader.path = shader.text.substr(colon + 1);
    }
    shader.fileName = shaderFileAt(shader.path, stage);
    shader.wellFormed = !isBlank(shader.path) && !shader.path.starts_with('/') && !contains(shader.path, "..") &&
                        !contains(shader.path, "\\");
    if (shader.wellFormed)
        shader.file = pack_.archive.find(shader.fileName);
    return shader;
}

Reference VpfxReader::referToTarget(const Node* name, Use use) {
    if (!name)
        return {};
    const bool isBuiltin =
        use == Use::Write ? name->text == mainTarget : pack_.profile.builtinTarget(name->text) != nullptr;
    Reference reference{placed(name), isBuiltin || graph_.target(name->text)};
    reference.meant = reference.known ? name->text : guessTarget(name->text, use);
    if (const BuiltinImage* builtin = pack_.profile.builtinTarget(reference.meant))
        reference.image = {builtin->kind};
    else if (const Target* target = reference.meant.empty() ? nullptr : graph_.target(reference.meant))
        reference.image = {ImageKind::Target, static_cast<std::size_t>(target - graph_.targets().data())};
    return reference;
}

Reference VpfxReader::referToTexture(const Node* name) {
    if (!name)
        return {};
    Reference reference{placed(name), graph_.texture(name->text) || pack_.profile.builtinTexture(name->text)};
    reference.meant = reference.known ? name->text : guessTexture(name->text);
    if (const Texture* texture = reference.meant.empty() ? nullptr : graph_.texture(reference.meant))
        reference.image = {ImageKind::Texture, static_cast<std::size_t>(texture - graph_.textures().data())};
    else if (const BuiltinImage* builtin = pack_.profile.builtinTexture(reference.meant))
        reference.image = {builtin->kind};
    return reference;
}

std::string VpfxReader::guessTarget(const std::string& typed, Use use) {
    if (guessesLeft_ == 0)
        return "";
    --guessesLeft_;
    std::vector<std::string_view> names;
    names.reserve(graph_.targets().size() + pack_.profile.builtinTargets.size());
    for (const Target& declared : graph_.targets())
        names.push_back(declared.id.text);
    for (const BuiltinImage& builtin : pack_.profile.builtinTargets)
        if (use == Use::Read || builtin.kind == ImageKind::Screen)
            names.push_back(builtin.name);
    const auto lastPart = [](std::string_view text) { return text.substr(text.rfind(':') + 1); };
    const auto* otherSpace = findIf(names, [&](std::string_view known) { return lastPart(known) == lastPart(typed); });
    return otherSpace ? std::string(*otherSpace) : nearest(typed, names);
}

std::string VpfxReader::guessTexture(const std::string& typed) {
    if (guessesLeft_ == 0)
        return "";
    --guessesLeft_;
    NearMiss search(typed);
    for (const BuiltinImage& builtin : pack_.profile.builtinTextures)
        search.offer(builtin.name);
    for (const Texture& declared : graph_.textures()) {
        if (declared.path && declared.path.text == typed)
            return declared.name.text;
        search.offer(declared.name.text);
    }
    return search.best();
}

} // namespace vpfx
