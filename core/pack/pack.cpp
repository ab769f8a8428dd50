#include "core/pack/pack.hpp"

#include "core/pack/lookalike.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"
#include "core/text/suggest.hpp"
#include "core/text/unicode.hpp"

#include <fmt/format.h>

namespace vpfx {

using json::Node;
using json::Type;

LoadOrder KnownObject::orderOf(std::string_view key) const {
    const auto fields = fieldsOf(shape);
    return order.then(findIf(fields, [&](const FieldSpec& field) { return field.key == key; }) - fields.data());
}

std::string Texture::option(std::string_view key) const {
    const Node* value = node->string(key);
    return value ? lower(value->text) : "";
}

double Target::scale() const {
    const Node* value = node->find("scale", Type::Number);
    return value ? value->number : 1.0;
}

bool Target::keepsPixels() const {
    return node->isTrue("persistent") || node->isTrue("history") || node->isTrue("ping_pong");
}

const Node* Pass::identity() const {
    const Node* id = node->string("id");
    return id ? id : node->string("debug_label");
}

std::string Pass::name() const {
    return identity() ? identity()->text : std::to_string(index + 1);
}

std::string Pass::title() const {
    return "pass " + (identity() ? quote(name()) : name());
}

Pack::Pack(Archive files, const Profile& game, const Limits& limits)
    : profile(game), archive(std::move(files)), limit(archive.limit), guessesLeft_(limits.guesses) {
    if (const auto* file =
            findIf(archive.entries, [&](const auto& one) { return one.first.size() > limits.nameBytes; }))
        limit = LimitHit{&Limits::nameBytes, fmt::format("the path {} is too long", quote(file->first))};
    if (limit || !archive.opened() || !archive.find(manifestName))
        return;
    readManifest(limits);
    if (!limit)
        readGraph(limits);
}

const Target* Pack::target(std::string_view name) const {
    const auto found = targetIndex_.find(name);
    return found == targetIndex_.end() ? nullptr : &targets[found->second];
}

const Texture* Pack::texture(std::string_view name) const {
    const auto found = textureIndex_.find(name);
    return found == textureIndex_.end() ? nullptr : &textures[found->second];
}

const Target* Pack::customTarget(std::string_view name) const {
    return profile.builtin(name) ? nullptr : target(name);
}

bool Pack::withinLimit(std::size_t count, std::size_t most, const Node& list, std::string_view what) {
    if (count > most && !limit)
        limit = LimitHit{&Limits::passes, fmt::format("the pack has too many {}: {}", what, count), list.keyPlace()};
    return !limit;
}

void Pack::readManifest(const Limits& limits) {
    const Entry& file = *archive.find(manifestName);
    if (file.unreadable)
        return;
    manifestJson = json::parse(*file.source, limits);
    limit = manifestJson.limit;
    manifest = manifestJson.object();
    if (!manifest)
        return;
    objects.push_back({Shape::Manifest, manifest, LoadOrder(LoadOrder::Manifest)});
    id = manifest->string("pack_id");
    entry = manifest->string("entry_post_effect");
    capabilities = manifest->find("capabilities", Type::Object);
    if (capabilities)
        objects.push_back({Shape::Capabilities, capabilities, manifestOrder("capabilities")});
    const Node* list = manifest->find("textures", Type::Object);
    texturesKnown = list || !manifest->find("textures");
    if (list && withinLimit(list->children.size(), limits.passes, *list, "textures")) {
        for (const Node& node : list->children) {
            const Node* path = node.string("path");
            const LoadOrder order = manifestOrder("textures").then(textures.size());
            textureIndex_.emplace(node.key, textures.size());
            textures.push_back({&node, path, path ? archive.find(path->text) : nullptr, order});
            objects.push_back({Shape::Texture, &node, order});
        }
    }
    if (const Node* metadata = manifest->find("metadata", Type::Object))
        objects.push_back({Shape::Metadata, metadata, manifestOrder("metadata")});
}

const Entry* Pack::findGraph() const {
    const Node* guessed = manifestJson.salvaged ? manifestJson.salvaged->string("entry_post_effect") : nullptr;
    if (!entry)
        return archive.file(guessed && archive.file(guessed->text) ? std::string_view(guessed->text) : usualGraphName);
    if (const Entry* named = archive.find(entry->text))
        return named;
    const Lookalike guess = findLookalike(archive, entry->text);
    const bool usable =
        guess.kind > Lookalike::Backslashes && guess.name != manifestName && contains(lower(guess.name), ".json");
    return archive.file(usable ? guess.name : usualGraphName);
}

void Pack::readGraph(const Limits& limits) {
    graphFile = findGraph();
    if (!graphFile || graphFile->unreadable)
        return;
    graphJson = json::parse(*graphFile->source, limits);
    limit = graphJson.limit;
    if (graphJson.salvaged)
        salvageShaders(*graphJson.salvaged);
    const Node* root = graphJson.object();
    if (!root)
        return;
    objects.push_back({Shape::Graph, root, LoadOrder(LoadOrder::GraphShape)});
    targetList = root->find("targets", Type::Object);
    passList = root->find("passes", Type::Array);
    if (targetList && withinLimit(targetList->children.size(), limits.passes, *targetList, "targets")) {
        for (const Node& node : targetList->children) {
            const std::size_t index = targets.size();
            targetIndex_.emplace(node.key, index);
            targets.push_back({&node, LoadOrder(LoadOrder::GraphMeaning, LoadOrder::EachTarget, index)});
            objects.push_back(
                {Shape::Target, &node, LoadOrder(LoadOrder::GraphShape, LoadOrder::EachTargetShape, index)});
        }
    }
    if (!passList)
        return;
    std::size_t inputs = 0;
    for (const Node& pass : passList->children)
        if (const Node* list = pass.find("inputs"))
            inputs += list->children.size();
    if (withinLimit(passList->children.size(), limits.passes, *passList, "passes") &&
        withinLimit(inputs, limits.passes * profile.promisedSamplers, *passList, "inputs"))
        for (const Node& pass : passList->children)
            readPass(pass);
}

void Pack::readPass(const Node& node) {
    const LoadOrder shape(LoadOrder::GraphShape, LoadOrder::EachPassShape, passes.size());
    objects.push_back({Shape::Pass, &node, shape});
    if (node.emptySlot) // a spare comma, not a pass that the author meant
        return;
    Pass pass{passes.size(),
              &node,
              {readShader(node.string("vertex_shader"), Stage::Vertex),
               readShader(node.string("fragment_shader"), Stage::Fragment)},
              node.find("inputs", Type::Array),
              {},
              referToTarget(node.string("output"), true),
              LoadOrder(LoadOrder::GraphMeaning, LoadOrder::EachPass, passes.size())};
    for (std::size_t i = 0; pass.inputList && i < pass.inputList->children.size(); ++i) {
        const Node& input = pass.inputList->children[i];
        const LoadOrder inputShape = shape.then(LoadOrder::afterFields, i);
        objects.push_back({Shape::Input, &input, inputShape});
        if (!input.emptySlot)
            pass.inputs.push_back({&input, input.string("sampler_name"), referToTarget(input.string("target"), false),
                                   referToTexture(input.string("texture")), input.isTrue("use_depth_buffer"),
                                   inputShape, pass.meaning.then(LoadOrder::EachInput, i)});
    }
    passes.push_back(std::move(pass));
}

void Pack::salvageShaders(const Node& node) {
    if (node.is(Type::String) && (node.key == "vertex_shader" || node.key == "fragment_shader"))
        salvagedShaders.push_back(readShader(&node, node.key == "vertex_shader" ? Stage::Vertex : Stage::Fragment));
    for (const Node& child : node.children)
        salvageShaders(child);
}

bool Pack::uses(std::string_view name) const {
    return name == manifestName || name.starts_with("shaders/") || (graphFile && graphFile->name() == name) ||
           anyOf(textures, [&](const Texture& one) { return one.path && one.path->text == name; });
}

ShaderReference Pack::readShader(const Node* name, Stage stage) const {
    ShaderReference shader{stage, name};
    const std::size_t colon = shader.node ? shader.node->text.find(':') : npos;
    if (colon == npos)
        return shader;
    shader.space = shader.node->text.substr(0, colon);
    shader.path = shader.node->text.substr(colon + 1);
    shader.wellFormed = !isBlank(shader.path) && !shader.path.starts_with('/') && !contains(shader.path, "..") &&
                        !contains(shader.path, "\\");
    if (shader.wellFormed)
        shader.file = archive.find(shader.fileName());
    return shader;
}

Reference Pack::referToTarget(const Node* name, bool forOutput) {
    if (!name)
        return {};
    if (target(name->text) || (forOutput ? name->text == mainTarget : profile.builtin(name->text) != nullptr))
        return {name, true, name->text};
    if (guessesLeft_ == 0)
        return {name};
    --guessesLeft_;
    std::vector<std::string_view> names;
    names.reserve(targets.size() + profile.builtinTargets.size());
    for (const Target& declared : targets)
        names.push_back(declared.id());
    for (const BuiltinTarget& builtin : profile.builtinTargets)
        if (!forOutput || builtin.id == mainTarget)
            names.push_back(builtin.id);
    const auto lastPart = [](std::string_view text) { return text.substr(text.rfind(':') + 1); };
    const auto* otherSpace =
        findIf(names, [&](std::string_view known) { return lastPart(known) == lastPart(name->text); });
    return {name, false, otherSpace ? std::string(*otherSpace) : nearest(name->text, names)};
}

Reference Pack::referToTexture(const Node* name) {
    if (!name)
        return {};
    if (texture(name->text) || name->text == lightVolumeTexture)
        return {name, true, name->text};
    if (guessesLeft_ == 0)
        return {name};
    --guessesLeft_;
    NearMiss search(name->text);
    search.offer(lightVolumeTexture);
    for (const Texture& declared : textures) {
        if (declared.path && declared.path->text == name->text)
            return {name, false, declared.name()};
        search.offer(declared.name());
    }
    return {name, false, search.best()};
}

} // namespace vpfx
