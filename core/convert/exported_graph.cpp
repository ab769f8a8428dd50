#include "core/convert/exported_graph.hpp"

#include "core/convert/block_padding.hpp"
#include "core/port/effect.hpp"
#include "core/port/words.hpp"
#include "core/scene/scene.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"
#include "core/tuning/marks.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

using minecraft::mainId;

Input inputOf(std::string name, std::string target, bool asksForDepth = false) {
    return {{}, {std::move(name)}, {{std::move(target)}}, {}, asksForDepth, {}, {.linear = false}};
}

Pass opaqueCopy(const minecraft::Game& game, const std::string& from, const std::string& to) {
    Pass pass;
    pass.shaders.front().text = game.triangleShader;
    pass.inputs.push_back(inputOf("In", from));
    pass.output.text = to;
    return pass;
}

/// It copies all four channels.
Pass copyingPass(const minecraft::Game& game, const std::string& from, const std::string& to) {
    Pass pass = opaqueCopy(game, from, to);
    pass.shaders.back().text = "minecraft:post/blit";
    pass.blocks = {
        {{"BlitConfig"}, {{.place = {}, .isWhole = false, .numbers = {1, 1, 1, 1}, .name = {"ColorModulate"}}}}};
    return pass;
}

/// The game's own pass that lays water, clouds and the like over the rest.
Pass mergingPass(const minecraft::Game& game, const std::string& to) {
    Pass pass;
    pass.shaders.front().text = game.triangleShader;
    pass.shaders.back().text = "minecraft:post/transparency";
    for (const BuiltinImage* image : game.imagesGivenTo(minecraft::transparencyEffect)) {
        const minecraft::ResourceId id(image->name);
        std::string name;
        for (const std::string_view word : split(id.path, '_'))
            name += capitalised(word);
        pass.inputs.push_back(inputOf(name, std::string(image->name)));
        pass.inputs.push_back(inputOf(name + "Depth", std::string(image->name), true));
    }
    pass.output.text = to;
    return pass;
}

bool reads(const Pass& pass, ImageKind kind) {
    return anyOf(pass.inputs, [&](const Input& input) { return input.reads && input.reads->kind == kind; });
}

/// The game needs none to read an earlier frame. One that a setting could make draw stays.
bool isKeepingPass(const Link& link) {
    const auto isFixed = [](const Shader& shader) {
        return !anyOf(shader.prepared.expansion.files,
                      [](const Source* file) { return !findMarks(*file).sound.empty(); });
    };
    const std::optional<ScreenTriangle>& triangle = link.vertex->triangle;
    return (link.fragment->reflection()->alwaysDiscards && isFixed(*link.fragment)) ||
           (triangle && triangle->isEmpty && isFixed(*link.vertex));
}

/// With any values of its settings.
bool drawsEveryPixel(const Link& link) {
    const auto discards = [](const Source* file) { return hasWord(file->text(), "discard"); };
    return link.coverage == Coverage::Whole && !anyOf(link.fragment->prepared.expansion.files, discards);
}

class GraphExporter {
public:
    GraphExporter(const Facts& pack, const ExportTarget& target, ExportedGraph& result)
        : pack_(pack), target_(target), game_(target.game), result_(result),
          mergesLayers_(target.effect == minecraft::transparencyEffect) {}

    void run() && {
        for (const Link& link : pack_.links())
            if (!isKeepingPass(link))
                links_.push_back(&link);
        addOpeningPasses();
        for (const Link* link : links_)
            addPass(*link);
        for (const auto& [index, id] : ownTargets_)
            if (pack_.graph.targets()[index].framesBack > 1)
                addSwap(id);
        if (screen_ != mainId)
            add(opaqueCopy(game_, screen_, std::string(mainId)));
    }

private:
    void add(Pass pass) {
        pass.index = result_.graph.passes.size();
        result_.graph.passes.push_back(std::move(pass));
    }

    /// Gives its id, which is this one if that is free.
    std::string addTarget(const std::string& wanted, Target target = {}) {
        target.id.text = freeName(wanted, [&](const std::string& id) {
            const bool isAnothersOfPack = id != target.id.text && pack_.graph.target(id);
            return isAnothersOfPack || result_.graph.target(id) || game_.builtinTarget(id);
        });
        result_.graph.add(target);
        return target.id.text;
    }

    std::string addOwnTarget(std::string_view name, const Target& target = {}) {
        return addTarget(fmt::format("{}:{}", target_.space, name), target);
    }

    /// The mod copies the scene before the first pass, and the game does not. The copy also makes the sky opaque. A
    /// pass must not read the image that it draws, so one that reads the screen's depth draws another, which is shown
    /// at the end.
    void addOpeningPasses() {
        const auto anyPass = [&](const std::function<bool(const Pass&)>& test) {
            return anyOf(links_, [&](const Link* link) { return test(*link->pass); });
        };
        const bool readsScreen = anyPass([](const Pass& pass) { return reads(pass, ImageKind::Screen); });
        if (readsScreen ||
            anyPass([](const Pass& pass) { return pass.writesScreen() && reads(pass, ImageKind::SceneDepth); }))
            screen_ = addOwnTarget("screen");
        const Link* const* first = findIf(links_, [](const Link* link) { return link->pass->writesScreen(); });
        const bool sceneShows = !first || !drawsEveryPixel(**first);
        const bool fillsScreen = sceneShows && (mergesLayers_ || screen_ != mainId);
        if (fillsScreen || anyPass([](const Pass& pass) { return reads(pass, ImageKind::SceneColor); })) {
            scene_ = addOwnTarget("scene");
            add(mergesLayers_ ? mergingPass(game_, scene_) : opaqueCopy(game_, std::string(mainId), scene_));
        }
        if (fillsScreen)
            add(opaqueCopy(game_, scene_, screen_));
    }

    /// One that no pass but a keeping pass uses is never asked for, and so left out.
    const std::string& idOfTarget(std::size_t index) {
        if (!ownTargets_.contains(index)) {
            const Target& old = pack_.graph.targets()[index];
            const auto draws = [&](const Link* link) {
                return link->pass->output.image == ImageId{ImageKind::Target, index};
            };
            ownTargets_[index] =
                addTarget(old.id.text, {.id = {old.id.text},
                                        .place = {},
                                        .framesBack = old.framesBack,
                                        .clearColour = old.clearColour,
                                        .namesClearColour = old.scale < 1 || old.clearColour.value_or(0) != 0 ||
                                                            !anyOf(links_, draws)});
        }
        return ownTargets_.at(index);
    }

    /// The mod swaps two stores after each frame.
    void addSwap(const std::string& id) {
        const std::string other = addTarget(id + "_other", {.id = {}, .place = {}, .framesBack = 1});
        if (spare_.empty())
            spare_ = addOwnTarget("swap");
        add(copyingPass(game_, other, spare_));
        add(copyingPass(game_, id, other));
        add(copyingPass(game_, spare_, id));
    }

    /// It stays all zeros.
    const std::string& emptyTarget(std::string_view name, std::uint32_t side) {
        std::string& id = emptyTargets_[name];
        if (id.empty())
            id = addOwnTarget(name, {.id = {}, .place = {}, .fixedSize = {side, side}, .namesClearColour = true});
        return id;
    }

    const std::string& idOfTexture(std::size_t index) {
        if (!ownTextures_.contains(index)) {
            const Texture& old = pack_.graph.textures()[index];
            const std::string_view path = withoutExtension(old.path.text).substr(old.path.text.find('/') + 1);
            const minecraft::ResourceId id(fmt::format("{}:{}", target_.space, path));
            result_.textures[id.fileIn(minecraft::texturesFolder, ".png")] = old.file->text();
            result_.graph.add(Texture{{id.text()}, {}, {}, old.file});
            ownTextures_[index] = id.text();
        }
        return ownTextures_.at(index);
    }

    [[nodiscard]] std::string gapOfDepth() const {
        if (game_.clearsDepthBefore(target_.effect))
            return fmt::format("shows only sky, since {} clears the depth before it runs this effect. Export it as "
                               "another effect",
                               game_.title());
        return mergesLayers_ ? "lacks water, clouds and particles, which this game draws apart. Export it for 26.3 or "
                               "later, where they are in it"
                             : "";
    }

    Input exportInput(const Input& old, ExportedGraph::Origin& origin) {
        Input input = inputOf(old.name.text, std::string(mainId), isDepth(old.reads->kind));
        input.filtering.linear = old.filtering.linear;
        PictureLayout layout;
        std::string gap;
        switch (old.reads->kind) {
        case ImageKind::SceneColor: input.target.text = scene_; break;
        case ImageKind::Screen: input.target.text = screen_; break;
        case ImageKind::Target:
            input.target.text = idOfTarget(old.reads->index);
            if (const double scale = pack_.graph.targets()[old.reads->index].scale; scale < 1)
                layout = {PictureLayout::InCorner, scale};
            break;
        case ImageKind::Texture:
            input.texture.text = idOfTexture(old.reads->index);
            if (old.filtering.repeat)
                layout.kind = old.filtering.linear ? PictureLayout::TiledSmooth : PictureLayout::Tiled;
            break;
        case ImageKind::LightVolume:
            input.target.text = emptyTarget("no_block_light", lightAtlasSize);
            gap = "is dark, since the game gives a post effect no block light. Take out what uses it, if it spoils the "
                  "look";
            break;
        case ImageKind::ShadowDepth:
            input = inputOf(old.name.text, emptyTarget("no_shadows", 1));
            gap = "is empty, so that all is lit, since the game has no shadow map. Take out what uses it, if it spoils "
                  "the look";
            break;
        case ImageKind::TargetDepth: input = inputOf(old.name.text, emptyTarget("no_depth", 1)); break;
        default:
            layout.kind = game_.conventions.isDepthReversed ? PictureLayout::AsItIs : PictureLayout::OppositeDepth;
            gap = gapOfDepth();
        }
        if (layout.kind != PictureLayout::AsItIs)
            origin.layouts[old.samplerName()] = layout;
        if (!gap.empty())
            origin.gaps[old.samplerName()] = fmt::format("{} {}", quote(old.samplerName()), gap);
        return input;
    }

    void addPass(const Link& link) {
        const Pass& old = *link.pass;
        ExportedGraph::Origin origin{&link};
        Pass pass;
        for (const Input& input : old.inputs)
            pass.inputs.push_back(exportInput(input, origin));
        const Target* target = pack_.graph.targetMeantBy(old.output);
        pass.output.text = target ? idOfTarget(old.output.image->index) : screen_;
        origin.scale = target ? std::min(target->scale, 1.0) : 1;
        pass.blocks.emplace();
        for (const ValueBlock& block : old.valueBlocks())
            if (const Resource* declared = blockOf(link, block.name.text))
                pass.blocks->push_back(withPadding(block, *declared, game_));
        result_.origins.emplace(result_.graph.passes.size(), std::move(origin));
        add(std::move(pass));
    }

    const Facts& pack_;
    const ExportTarget& target_;
    const minecraft::Game& game_;
    ExportedGraph& result_;
    const bool mergesLayers_;
    std::vector<const Link*> links_; ///< Without the keeping passes.
    std::string scene_;
    std::string screen_{mainId};
    std::string spare_;
    std::map<std::size_t, std::string> ownTargets_; ///< By their old numbers.
    std::map<std::size_t, std::string> ownTextures_;
    std::map<std::string_view, std::string> emptyTargets_;
};

} // namespace

ExportedGraph::ExportedGraph(const Facts& pack, const ExportTarget& target) {
    GraphExporter(pack, target, *this).run();
}

} // namespace vpfx::port
