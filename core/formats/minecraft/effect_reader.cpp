#include "core/formats/minecraft/effect_reader.hpp"

#include "core/pack/game_renderer.hpp"
#include "core/text/strings.hpp"
#include "core/text/suggest.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace vpfx::minecraft {

namespace {

using json::Node;
using json::Type;

PlacedText placed(const Node* node) {
    return node && node->is(Type::String) ? PlacedText{node->text, node->place()} : PlacedText{};
}

std::uint32_t sideIn(const Node& target, std::string_view key) {
    const Node* side = target.find(key, Type::Number);
    return side ? static_cast<std::uint32_t>(std::max(wholeNumberOf(*side), 0)) : 0;
}

std::uint32_t clearColourIn(const Node& target) {
    if (const Node* number = target.find("clear_color", Type::Number))
        return withRedAndBlueSwapped(static_cast<std::uint32_t>(wholeNumberOf(*number)));
    const std::span<const Node> list = target.childrenOf("clear_color", Type::Array);
    return list.size() == 4 ? clearTexelOf({list[0].number, list[1].number, list[2].number, list[3].number}) : 0;
}

bool isPlainCopy(const Pass& pass) {
    const ShaderReference& shader = pass.shader(Stage::Fragment);
    const ValueBlock* tint = pass.block("BlitConfig");
    const bool isWhite =
        tint && tint->values.size() == 1 && tint->values.front().numbers == std::vector<double>{1, 1, 1, 1};
    return shader.isGames && pass.shader(Stage::Vertex).isGames && pass.inputs.size() == 1 &&
           (shader.path == "core/blit_screen" || (shader.path == "post/blit" && isWhite));
}

Reference referenceTo(const BuiltinImage& image, const Place& place) {
    const std::string name(image.name);
    return {{name, place}, true, name, ImageId{image.kind, static_cast<std::size_t>(image.layer)}};
}

} // namespace

void EffectReader::read() {
    if (pack_.graphFile->unreadable)
        return;
    pack_.effectJson = json::parse(*pack_.graphFile->source, limits_);
    pack_.limit = pack_.effectJson.limit;
    if (pack_.effectJson.salvaged)
        salvageShaders(*pack_.effectJson.salvaged);
    const Node* root = pack_.effectJson.object();
    if (!root || !isWithinLimits(*root))
        return;
    pack_.schema = checkEffect(*root);
    pack_.isTooOld = pack_.schema.isOfOlderGame;
    if (pack_.isTooOld)
        return;
    graph_.cullsClockwise = true;
    graph_.mergesLayers = pack_.reading.effect == transparencyEffect;
    for (const Node& target : root->childrenOf("targets", Type::Object))
        if (!target.is(Type::Null))
            readTarget(target);
    for (const Node& pass : root->childrenOf("passes", Type::Array))
        if (!pass.emptySlot)
            readPass(pass);
    addImpliedPass(*root);
    readScreenAsDrawn(graph_);
    skipUnneededPasses(graph_);
}

bool EffectReader::isWithinLimits(const Node& root) {
    const std::span<const Node> passes = root.childrenOf("passes", Type::Array);
    std::size_t inputs = 0;
    for (const Node& pass : passes)
        inputs += pass.childrenOf("inputs", Type::Array).size();
    const auto check = [&](std::size_t count, std::size_t most, std::string_view key, std::string_view what) {
        if (count > most && !pack_.limit)
            pack_.limit = LimitHit{&Limits::passes, fmt::format("the effect has too many {}: {}", what, count),
                                   root.find(key)->keyPlace()};
    };
    check(root.childrenOf("targets", Type::Object).size(), limits_.passes, "targets", "targets");
    check(passes.size(), limits_.passes, "passes", "passes");
    check(inputs, limits_.passes * pack_.profile.promisedSamplers, "passes", "inputs");
    return !pack_.limit;
}

void EffectReader::readTarget(const Node& node) {
    remember(node);
    if (!targetsById_.emplace(ResourceId(node.key).text(), graph_.targets().size()).second)
        return;
    graph_.add(Target{.id = {node.key, node.keyPlace()},
                      .place = node.place(),
                      .framesBack = node.isTrue("persistent") ? 1U : 0U,

                      .fixedSize = {sideIn(node, "width"), sideIn(node, "height")},
                      .clearColour = clearColourIn(node),
                      .namesClearColour = memberOf(node, "clear_color") != nullptr});
}

void EffectReader::readPass(const Node& node) {
    remember(node);
    Pass pass{graph_.passes.size(), node.place()};
    pass.effect = pack_.effects.size() > 1 ? pack_.reading.effect : "";
    pass.shaders = {readShader(node.find("vertex_shader", Type::String), Stage::Vertex),
                    readShader(node.find("fragment_shader", Type::String), Stage::Fragment)};
    pass.output = referToTarget(node.find("output", Type::String));
    const Node* inputs = memberOf(node, "inputs");

    pass.inputsPlace = inputs ? inputs->keyPlace() : node.opening();
    pass.areInputsKnown = inputs ? inputs->is(Type::Array) : node.is(Type::Object);
    for (const Node& input : node.childrenOf("inputs", Type::Array))
        if (!input.emptySlot)
            pass.inputs.push_back(readInput(input));
    const Node* uniforms = memberOf(node, "uniforms");
    pass.areBlocksKnown = !uniforms || uniforms->is(Type::Object);

    pass.blocks.emplace();
    for (const Node& list : node.childrenOf("uniforms", Type::Object))
        if (!list.is(Type::Null))
            pass.blocks->push_back(readBlock(list));
    pass.isPlainCopy = isPlainCopy(pass);
    graph_.passes.push_back(std::move(pass));
}

Input EffectReader::readInput(const Node& node) {
    remember(node);
    Input input{.place = node.place(),
                .name = placed(node.find("sampler_name")),
                .target = {},
                .texture = {},
                .filtering = {.linear = node.isTrue("bilinear")}};
    const InputForm form = formOf(node);
    if (form == InputForm::Texture) {
        input.texture = referToTexture(*node.find("location"));
        input.reads = input.texture.image;
    } else if (form == InputForm::Target) {
        input.target = referToTarget(node.find("target"));
        input.asksForDepth = node.isTrue("use_depth_buffer");
        if (const std::optional<ImageId> image = input.target.image; image && input.asksForDepth)
            input.reads = depthOf(*image);
        else if (image)
            input.reads = image->kind == ImageKind::Screen ? ImageId{ImageKind::SceneColor} : *image;
    }
    return input;
}

ImageId EffectReader::depthOf(ImageId image) const {
    if (image.kind == ImageKind::Screen)
        return {pack_.game.clearsDepthBefore(pack_.reading.effect) ? ImageKind::ClearedDepth : ImageKind::SceneDepth};
    return {image.kind == ImageKind::Layer ? ImageKind::LayerDepth : ImageKind::TargetDepth, image.index};
}

ValueBlock EffectReader::readBlock(const Node& list) {
    ValueBlock block{{list.key, list.keyPlace()}, {}, list.is(Type::Array)};
    for (const Node& node : list.is(Type::Array) ? std::span(list.children) : std::span<const Node>()) {
        const ValueType* type = typeOfValue(node);
        block.isSound = block.isSound && (type || node.emptySlot);
        if (!type)
            continue;
        remember(node);
        ValueBlock::Value& value = block.values.emplace_back(ValueBlock::Value{node.place(), type->isWhole, {}});
        value.name = placed(node.find("name"));
        const Node& given = *node.find("value");
        for (const Node& number : type->numbers == 1 ? std::span(&given, 1) : std::span(given.children)) {
            if (number.emptySlot)
                continue;
            value.numbers.push_back(type->isWhole ? wholeNumberOf(number) : number.number);
            value.numberPlaces.push_back(number.place());
        }
    }
    block.layOut(pack_.game.bytesOfThreeNumbers);
    return block;
}

/// Each pass has its own of one that takes inputs or values, so that what is said of it can point at that pass.
const Entry* EffectReader::standIn(const std::string& name, GameShader shader, const Place& namedAt) {
    const bool isShared = !contains(shader.text, "uniform");
    if (const auto known = sharedStandIns_.find(name); isShared && known != sharedStandIns_.end())
        return known->second;
    pack_.standIns.push_back(
        {{std::make_shared<const Source>(name, std::move(shader.text))}, namedAt, shader.mayHaveMore});
    return sharedStandIns_[name] = &pack_.standIns.back().file;
}

ShaderReference EffectReader::readShader(const Node* name, Stage stage) {
    ShaderReference shader{placed(name), stage};
    const ResourceId id(shader.text);
    if (!name || !id.isValid())
        return shader;
    shader.space = id.space;
    shader.path = id.path;
    shader.wellFormed = true;
    shader.fileName = pack_.resources.nameOf(id.shaderFile(stage));
    shader.file = pack_.archive.file(shader.fileName);
    if (pack_.archive.holds(shader.fileName))
        return shader;
    if (std::optional<GameShader> games = gamesShader(pack_.game, id, stage)) {
        shader.file = standIn(id.text() + std::string(extensionOf(stage)), std::move(*games), shader.place);
        shader.isGames = true;
    } else {
        shader.mayBeGames = mayBeCoreShader(pack_.game, id, stage);
    }
    return shader;
}

void EffectReader::salvageShaders(const Node& node) {
    if (node.is(Type::String) && (node.key == "vertex_shader" || node.key == "fragment_shader") &&
        graph_.salvagedShaders.size() < 2 * limits_.passes)
        graph_.salvagedShaders.push_back(
            readShader(&node, node.key == "vertex_shader" ? Stage::Vertex : Stage::Fragment));
    for (const Node& child : node.children)
        salvageShaders(child);
}

/// A target that is declared hides the game's of that name.
std::optional<ImageId> EffectReader::imageNamed(const std::string& id) const {
    if (const auto declared = targetsById_.find(id); declared != targetsById_.end())
        return ImageId{ImageKind::Target, declared->second};
    for (const BuiltinImage* image : pack_.game.imagesGivenTo(pack_.reading.effect))
        if (image->name == id)
            return referenceTo(*image, {}).image;
    return std::nullopt;
}

Reference EffectReader::referToTarget(const Node* name) {
    if (!name)
        return {};
    const ResourceId id(name->text);
    Reference reference{placed(name), imageNamed(id.text()).has_value()};
    reference.meant = reference.known ? id.text() : guessTarget(id);
    reference.image = imageNamed(reference.meant);
    if (const Target* target = graph_.targetMeantBy(reference))
        reference.meant = target->id.text;
    return reference;
}

/// One of the game's own names is no slip of the keys.
std::string EffectReader::guessTarget(const ResourceId& typed) {
    const auto isKnown = [&](const Game& game) { return game.builtinTarget(typed.text()) != nullptr; };
    if (guessesLeft_ == 0 || anyOf(games(), isKnown))
        return {};
    --guessesLeft_;
    std::map<std::string, std::string> byPath;
    for (const BuiltinImage* image : pack_.game.imagesGivenTo(pack_.reading.effect))
        byPath[ResourceId(image->name).path] = image->name;
    for (const auto& [id, index] : targetsById_)
        byPath[ResourceId(id).path] = id;
    NearMiss search(typed.path);
    for (const auto& [path, id] : byPath)
        search.offer(path);
    const auto found = byPath.find(byPath.contains(typed.path) ? typed.path : search.best());
    return found == byPath.end() ? "" : found->second;
}

Reference EffectReader::referToTexture(const Node& name) {
    if (!graph_.texture(name.text)) {
        const std::string file = pack_.resources.nameOf(ResourceId(name.text).fileIn(texturesFolder, ".png"));
        graph_.add(Texture{placed(&name), name.place(), {file, name.place()}, pack_.archive.file(file)});
    }
    const auto index = static_cast<std::size_t>(graph_.texture(name.text) - graph_.textures().data());
    return {placed(&name), true, name.text, ImageId{ImageKind::Texture, index}};
}

/// The game lays the outlines over the world, and shows the scene as it is if no pass draws on that.
void EffectReader::addImpliedPass(const Node& root) {
    const bool isOutline = pack_.reading.effect == outlineEffect;
    if (!isOutline && anyOf(graph_.passes, [](const Pass& pass) { return pass.output.means(ImageKind::Screen); }))
        return;
    const Place place = root.opening();
    const auto shaderOf = [&](Stage stage, std::string text) {
        ShaderReference shader{{"the game's own", place}, stage};
        shader.file = standIn("minecraft:result" + std::string(extensionOf(stage)), {std::move(text)}, place);
        shader.wellFormed = shader.isGames = true;
        return shader;
    };
    const Game& game = pack_.game;
    Pass pass{graph_.passes.size(), place, {"result", place}};
    pass.shaders = {
        shaderOf(Stage::Vertex,
                 gamesShader(game, ResourceId(game.triangleShader), Stage::Vertex).value_or(GameShader()).text),
        shaderOf(Stage::Fragment, isOutline ? outlineShaderText() : copyingShaderText())};
    pass.output = referenceTo(*game.builtinTarget(mainId), place);
    pass.inputs.push_back({place, {"In", place}, pass.output, {}, false, ImageId{ImageKind::SceneColor}, {false}});
    if (const Reference outline = referenceTo(*game.builtinTarget(outlineEffect), place); isOutline)
        pass.inputs.push_back({place, {"Outline", place}, outline, {}, false, outline.image, {false}});
    pass.effect = pack_.effects.size() > 1 ? pack_.reading.effect : "";
    pass.areInputsKnown = pass.isImplied = true;
    graph_.passes.push_back(std::move(pass));
}

} // namespace vpfx::minecraft
