#include "core/render/planner.hpp"

#include "core/profile/prelude.hpp"
#include "core/render/frame_flow.hpp"
#include "core/render/pass_uniforms.hpp"
#include "core/scene/scene.hpp"
#include "core/shader/link.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

constexpr const char* solidFragmentText = "#version 150\nout vec4 c;\nvoid main() { c = vec4(1.0); }\n";

class Planner {
public:
    Planner(const LinkedPack& linked, const Limits& limits, CompileService& compiler)
        : pack_(linked.pack), links_(linked.passes), textures_(linked.textures), compiler_(compiler) {
        plan_.geometry = {pack_.profile.drawsQuad, pack_.graph.cullsClockwise};
        plan_.shadowMapSize = pack_.profile.shadowMapSize;
        plan_.limits = limits;
    }

    RenderPlan plan(const Cancel& cancel) && {
        imageFor({ImageKind::Screen});
        for (const Link& link : links_)
            link.isSwitchedOff || !link.pass->isRun ? planSwitchedOffPass(link, cancel) : planPass(link);
        settleConventions();
        followEarlierFrames(plan_);
        for (const auto& [numbering, stage] : stages_)
            plan_.stages[stage].sites = sitesOf(*numbering.shader, cancel);
        if (anyOf(plan_.passes, [](const PlannedPass& pass) { return pass.canDiscard; }))
            plan_.solidFragment = compile(Stage::Fragment, solidFragmentText).result(cancel).spirv;
        return std::move(plan_);
    }

private:
    struct Copy {
        std::uint32_t number; ///< Of its shader, as in a Site.
        TokenPerLineCopy spread;
        CompileTicket compiled;
    };
    struct Numbering {
        const Shader* shader;
        std::vector<Slot> locations;
        std::vector<Slot> bindings;

        auto operator<=>(const Numbering&) const = default; // NOLINT(modernize-use-nullptr)
    };

    CompileTicket compile(Stage stage, std::string text) {
        CompileRequest request = CompileRequest::ofShader(stage, std::move(text), plan_.limits, pack_.profile);
        request.isOurs = true;
        request.assignsLocations = true;
        return compiler_.submit(request);
    }

    [[nodiscard]] PlannedImage describe(ImageId id) const {
        PlannedImage image{id.kind};
        if (id.kind == ImageKind::Target || id.kind == ImageKind::TargetDepth) {
            const Target& target = pack_.graph.targets()[id.index];
            image.scale = target.scale;
            image.fixedSize = target.fixedSize;
            image.framesBack = id.kind == ImageKind::Target ? target.framesBack : 0;
            image.isCleared = target.clearColour.has_value();
            image.clearColour = target.clearColour.value_or(0);
        } else if (id.kind == ImageKind::Layer || id.kind == ImageKind::LayerDepth) {
            image.layer = static_cast<WorldLayer>(id.index);
        } else if (id.kind == ImageKind::ShadowDepth) {
            image.fixedSize = {sceneShadowMapSize, sceneShadowMapSize};
        } else if (id.kind == ImageKind::LightVolume) {
            image.fixedSize = {lightAtlasSize, lightAtlasSize};
        } else if (id.kind == ImageKind::Texture) {
            image.png = textures_.pictureOf(pack_.graph.textures()[id.index]);
            const Image header = pngHeader(image.png);
            image.fixedSize = {header.width, header.height};
        }
        return image;
    }

    /// What no pass can see is left as it usually is, so that two games which differ only in that get one plan.
    void settleConventions() {
        const SceneConventions& game = pack_.profile.conventions;
        plan_.conventions.isSkyClear = game.isSkyClear;
        if (anyOf(plan_.images, [](const PlannedImage& image) { return isDepth(image.kind); }))
            plan_.conventions.isDepthReversed = game.isDepthReversed;
        plan_.conventions.keepsLayersApart = pack_.graph.mergesLayers;
    }

    std::size_t frameBlockNamed(std::string_view name) {
        std::vector<FrameBlock>& blocks = plan_.frameBlocks;
        if (std::ranges::find(blocks, name, &FrameBlock::name) == blocks.end())
            blocks.push_back(*pack_.profile.frameBlock(name));
        return static_cast<std::size_t>(std::ranges::find(blocks, name, &FrameBlock::name) - blocks.begin());
    }

    std::size_t imageFor(ImageId id) {
        const auto [known, isNew] = images_.try_emplace(id, plan_.images.size());
        if (isNew)
            plan_.images.push_back(describe(id));
        return known->second;
    }

    PlannedBinding bindingFor(const Link& link, const Binding& binding, std::size_t output) {
        const Pass& pass = *link.pass;
        const std::string& name = binding.resource->name;
        const bool isIdle = binding.source == Binding::Idle || link.switchedOffInputs.contains(binding.input);
        if (isIdle && binding.resource->kind == Resource::Sampler)
            return {PlannedBinding::Sampler, imageFor({ImageKind::SceneColor})};
        if (isIdle)
            return {.kind = PlannedBinding::Constants};
        if (binding.source == Binding::FromInput)
            return {.image = imageFor(*binding.input->reads), .filtering = binding.input->filtering};
        if (binding.source == Binding::FromPass)
            return {.kind = PlannedBinding::Constants, .bytes = bytesOf(*pass.block(name))};
        if (binding.source == Binding::FromFrame)
            return {.kind = PlannedBinding::FrameValues, .frameBlock = frameBlockNamed(name)};
        PlannedBinding sizes{.kind = PlannedBinding::Sizes, .sized = {output}};
        for (const Input& input : pass.inputs)
            sizes.sized.push_back(imageFor(*input.reads));
        return sizes;
    }

    const Copy& copyOf(const Shader& shader, const Pass& pass) {
        if (const auto known = copies_.find(&shader); known != copies_.end())
            return known->second;
        const std::uint32_t number = shaderNumber(pass, shader.stage);
        const TokenPerLineCopy spread(*shader.unit, pack_.profile, TokenPerLineCopy::Functions::Reached);
        return copies_.emplace(&shader, Copy{number, spread, compile(shader.stage, spread.text())}).first->second;
    }

    SiteMap sitesOf(const Shader& shader, const Cancel& cancel) {
        const Spirv& code = shader.result()->spirv;
        const Copy& copy = copies_.at(&shader);
        SiteMap sites = mapSites(*shader.unit, code, copy.spread, copy.compiled.result(cancel).spirv);
        if (!sites.instructions.empty())
            return sites;
        // A function that never runs can still give an array its size.
        const TokenPerLineCopy whole(*shader.unit, pack_.profile, TokenPerLineCopy::Functions::All);
        return mapSites(*shader.unit, code, whole, compile(shader.stage, whole.text()).result(cancel).spirv);
    }

    std::size_t stageFor(const Numbering& numbering, const Pass& pass) {
        const auto [known, isNew] = stages_.try_emplace(numbering, plan_.stages.size());
        if (isNew) {
            const Shader& shader = *numbering.shader;
            plan_.stages.push_back({renumber(shader.result()->spirv, numbering.locations, numbering.bindings),
                                    copyOf(shader, pass).number,
                                    {}});
            for (const Feature* feature : featuresOf(*shader.reflection()))
                plan_.features |= 1U << feature->kind;
        }
        return known->second;
    }

    /// It keeps its place and its number, and draws nothing.
    void planSwitchedOffPass(const Link& link, const Cancel& cancel) {
        const auto add = [&](Stage stage, const char* text) {
            const Spirv code = compile(stage, text).result(cancel).spirv;
            const SiteMap nowhere{.instructions = std::vector(code.size(), noNode), .indices = {}, .variables = {}};
            plan_.stages.push_back({code, shaderNumber(*link.pass, stage), nowhere});
            return plan_.stages.size() - 1;
        };
        if (!idleStages_)
            idleStages_ = {
                add(Stage::Vertex, "#version 150\nvoid main() { gl_Position = vec4(2.0, 2.0, 0.0, 1.0); }\n"),
                add(Stage::Fragment, solidFragmentText)};
        plan_.passes.push_back({.vertex = idleStages_->first,
                                .fragment = idleStages_->second,
                                .bindings = {},
                                .output = imageFor(*link.pass->output.image),
                                .coverage = Coverage::Nothing,
                                .isSwitchedOff = true});
    }

    void planPass(const Link& link) {
        const Pass& pass = *link.pass;
        PlannedPass planned;
        planned.output = imageFor(*pass.output.image);
        const Varying* stored = storedOutputOf(*link.fragment->reflection(), pack_.profile);
        planned.components = stored ? stored->components : 0;
        planned.coverage = link.coverage;
        planned.canDiscard = link.fragment->reflection()->canDiscard;

        Numbering vertex{link.vertex, link.stages.vertexLocations, {}};
        Numbering fragment{link.fragment, link.stages.fragmentLocations, {}};
        std::map<std::string_view, std::uint32_t> numbers; // the two stages share what has one name
        for (const Binding& binding : link.bindings) {
            const Resource& resource = *binding.resource;
            const auto [number, isNew] = numbers.try_emplace(resource.name, static_cast<std::uint32_t>(numbers.size()));
            if (isNew)
                planned.bindings.push_back(bindingFor(link, binding, planned.output));
            std::string& bytes = planned.bindings[number->second].bytes;
            bytes.resize(std::max(bytes.size(), resource.size));
            (binding.shader == link.vertex ? vertex : fragment).bindings.push_back({resource.id, number->second});
        }
        planned.vertex = stageFor(vertex, pass);
        planned.fragment = stageFor(fragment, pass);
        plan_.passes.push_back(std::move(planned));
    }

    const Pack& pack_;
    std::span<const Link> links_;
    const Textures& textures_;
    CompileService& compiler_;
    std::map<const Shader*, Copy> copies_;
    std::map<Numbering, std::size_t> stages_;
    std::optional<std::pair<std::size_t, std::size_t>> idleStages_; ///< Those of a pass that is switched off.
    RenderPlan plan_;
    std::map<ImageId, std::size_t> images_;
};

} // namespace

RenderPlan planRender(const LinkedPack& pack, const Limits& limits, CompileService& compiler, const Cancel& cancel) {
    return Planner(pack, limits, compiler).plan(cancel);
}

std::uint32_t shaderNumber(const Pass& pass, Stage stage) {
    return static_cast<std::uint32_t>(2 * pass.index + (stage == Stage::Vertex ? 0 : 1));
}

const Shader& shaderAt(std::span<const Link> links, std::uint32_t number) {
    return *(number % 2 == 0 ? links[number / 2].vertex : links[number / 2].fragment);
}

} // namespace vpfx
