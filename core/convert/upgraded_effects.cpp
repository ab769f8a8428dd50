#include "core/convert/upgraded_effects.hpp"

#include "core/convert/block_padding.hpp"
#include "core/convert/upgraded_shaders.hpp"
#include "core/edit/small_edits.hpp"
#include "core/formats/minecraft/block_values.hpp"
#include "core/json/edits.hpp"
#include "core/text/escape.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

bool isLayer(const std::optional<ImageId>& image) {
    return image && (image->kind == ImageKind::Layer || image->kind == ImageKind::LayerDepth) &&
           static_cast<WorldLayer>(image->index) != WorldLayer::Outline;
}

const Input* worldInputOf(const Pass& pass) {
    return findIf(pass.inputs, [](const Input& input) { return input.name.text == "Main"; });
}

/// A pass of the game's own shader that lays the game's own layers over a picture.
bool isPlainMerge(const Pass& pass) {
    const ShaderReference& shader = pass.shader(Stage::Fragment);
    return shader.isGames && shader.path == "post/transparency" && worldInputOf(pass) &&
           allOf(pass.inputs,
                 [](const Input& input) { return input.name.text.starts_with("Main") || isLayer(input.reads); });
}

/// The edits of one effect's JSON.
class EffectUpgrader {
public:
    EffectUpgrader(const Facts& effect, const minecraft::Game& game, UpgradedShaders& shaders)
        : effect_(effect), pack_(minecraft::asResourcePack(effect.pack)), game_(game), shaders_(shaders),
          losesLayers_(!game.runs(pack_.reading.effect) && effect.graph.mergesLayers), edits_(pack_.graphFile->text()) {
    }

    std::string text() && {
        for (const Link& link : effect_.links()) {
            if (link.pass->isImplied)
                continue;
            if (losesLayers_ && isPlainMerge(*link.pass))
                replaceMerge(*link.pass);
            else
                upgradePass(link);
        }
        declareTargets();
        return edits_.result();
    }

private:
    void make(const Edit& edit) { edits_.replace(edit.where.span.value(), edit.text); }

    /// The game has laid the layers over the world already.
    void replaceMerge(const Pass& pass) {
        const json::Node& node = pack_.jsonOf(pass);
        make(setString(pass.shader(Stage::Vertex).place, game_.triangleShader));
        make(setString(pass.shader(Stage::Fragment).place, shaders_.opaqueCopy()));
        make({node.find("inputs")->place(),
              fmt::format(R"([{{"sampler_name": "In", "target": {}}}])", jsonString(worldInputOf(pass)->target.text))});
    }

    /// It is never drawn, so its colour is transparent and its depth is the sky's.
    const std::string& emptyTarget() {
        if (empty_.empty())
            empty_ = freeName("empty", [&](const std::string& id) {
                return pack_.graph.target(id) || pack_.graph.target("minecraft:" + id);
            });
        newTargets_.insert(empty_);
        return empty_;
    }

    void upgradePass(const Link& link) {
        const Pass& pass = *link.pass;
        for (const Stage stage : {Stage::Vertex, Stage::Fragment})
            if (const std::string id = shaders_.newIdOf(link, stage); !id.empty())
                make(setString(pass.shader(stage).place, id));
        for (const Input& input : pass.inputs) {
            if (losesLayers_ && isLayer(input.reads))
                newTargets_.insert(minecraft::ResourceId(input.target.text).text());
            if (input.reads == ImageId{ImageKind::ClearedDepth} && !game_.clearsDepthBefore(pack_.reading.effect))
                make(setString(input.target.place, emptyTarget()));
        }
        if (losesLayers_ && isLayer(pass.output.image))
            newTargets_.insert(minecraft::ResourceId(pass.output.text).text());
        for (const ValueBlock& values : pass.valueBlocks())
            if (const Resource* block = blockOf(link, values.name.text))
                addPadding(withPadding(values, *block, game_));
        if (game_.hasSince(minecraft::formatWithVulkan))
            supplyUnused(link);
    }

    void addPadding(const ValueBlock& padded) {
        for (const ValueBlock::Value& value : padded.values)
            if (!value.place.file)
                make(addElementsBefore(pack_.jsonOf((&value)[1]),
                                       {fmt::format(R"({{"name": {}, "type": "{}", "value": 0}})",
                                                    jsonString(value.name.text), minecraft::typeNameOf(value))}));
    }

    /// OpenGL let a shader declare what it never reads, and Vulkan does not.
    void supplyUnused(const Link& link) {
        std::map<std::string_view, std::string> inputs;
        std::map<std::string_view, std::string> blocks;
        for (const Binding& binding : link.bindings) {
            const Resource& resource = *binding.resource;
            if (binding.source != Binding::Idle || !shaders_.stillDeclares(binding))
                continue;
            if (resource.kind == Resource::Sampler)
                inputs[resource.name] = fmt::format(R"({{"sampler_name": {}, "target": "{}"}})",
                                                    jsonString(inputNameOf(resource.name)), emptyTarget());
            else
                blocks[resource.name] =
                    fmt::format("{}: [{}]", jsonString(resource.name),
                                join(minecraft::valuesThatFill(resource, game_.bytesOfThreeNumbers), ", "));
        }
        addTo(pack_.jsonOf(*link.pass), minecraft::Shape::Pass, "inputs", "[]", inputs);
        addTo(pack_.jsonOf(*link.pass), minecraft::Shape::Pass, "uniforms", "{}", blocks);
    }

    void declareTargets() {
        std::map<std::string_view, std::string> targets;
        for (const std::string& id : newTargets_)
            targets[id] = fmt::format(R"({}: {{"clear_color": 0}})", jsonString(id));
        addTo(*pack_.effectJson.object(), minecraft::Shape::Effect, "targets", "{}", targets);
    }

    /// To a list or an object, which need not be there yet.
    void addTo(const json::Node& object, minecraft::Shape shape, std::string_view key, std::string_view brackets,
               const std::map<std::string_view, std::string>& additions) {
        std::vector<std::string> texts;
        texts.reserve(additions.size());
        for (const auto& [name, text] : additions)
            texts.push_back(text);
        if (texts.empty())
            return;
        const std::string whole = fmt::format("{}{}{}", brackets[0], join(texts, ", "), brackets[1]);
        const json::Node* member = object.find(key);
        if (!member)
            make(addMember(object, minecraft::fieldsOf(shape), key, whole));
        else
            make(member->is(json::Type::Null) ? Edit{member->place(), whole} : addElements(*member, texts));
    }

    const Facts& effect_;
    const minecraft::ResourcePack& pack_;
    const minecraft::Game& game_;
    UpgradedShaders& shaders_;
    const bool losesLayers_;
    TextEdits edits_;
    std::set<std::string> newTargets_;
    std::string empty_;
};

} // namespace

bool canBeUpgraded(const Facts& effect) {
    const minecraft::ResourcePack& pack = minecraft::asResourcePack(effect.pack);
    const json::Document& json = pack.effectJson;
    return json.object() && json.errors.empty() && pack.schema.faults.empty() && !pack.limit &&
           allOf(effect.links(), [](const Link& link) {
               return link.vertex && link.fragment && link.pass->output.known &&
                      allOf(link.pass->inputs, std::mem_fn(&Input::resolves));
           });
}

bool handlesLayersItself(const Facts& effect) {
    return anyOf(effect.graph.passes, [](const Pass& pass) {
        if (isPlainMerge(pass))
            return worldInputOf(pass)->reads != ImageId{ImageKind::SceneColor};
        return isLayer(pass.output.image) ||
               anyOf(pass.inputs, [](const Input& input) { return isLayer(input.reads); });
    });
}

std::string upgradedEffectId(const std::string& id, const minecraft::Game& game) {
    return id == minecraft::transparencyEffect && !game.runs(id) ? std::string(minecraft::everyFrameEffect) : id;
}

NewPack upgradeEffects(const std::vector<const Facts*>& effects, const minecraft::Game& game,
                       const std::function<bool(const std::string&)>& isTaken) {
    const minecraft::ResourcePack& pack = minecraft::asResourcePack(effects.front()->pack);
    std::vector<const Link*> passes;
    for (const Facts* effect : effects)
        for (const Link& link : effect->links())
            passes.push_back(&link);
    NewPack upgraded;
    UpgradedShaders shaders(pack, std::move(passes), game, isTaken, effects.front()->config.limits, upgraded.notes);
    for (const Facts* effect : effects) {
        const minecraft::ResourceId id(upgradedEffectId(effect->pack.reading.effect, game));
        upgraded.files[id.fileIn(minecraft::effectsFolder, ".json")] = EffectUpgrader(*effect, game, shaders).text();
        for (const Texture& texture : effect->graph.textures())
            if (texture.file)
                upgraded.files[minecraft::nameFromRoot(texture.file->name())] = texture.file->text();
    }
    for (const auto& [name, text] : shaders.files()) {
        const Entry* old = pack.resources.find(name);
        upgraded.files[name] = old ? replaceAll(text, "\n", old->source->lineEnd()) : text;
    }
    return upgraded;
}

} // namespace vpfx::port
