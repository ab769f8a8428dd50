#include "core/render/plan.hpp"

#include "core/render/pass_uniforms.hpp"
#include "core/runtime/prelude.hpp"
#include "core/scene/scene.hpp"
#include "core/shader/link.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

class Planner {
public:
    Planner(const LinkedPack& linked, const Limits& limits, CompileService& compiler)
        : pack_(linked.pack), links_(linked.passes), compiler_(compiler) {
        plan_.profile = pack_.profile.name;
        plan_.limits = limits;
    }

    RenderPlan plan(const Cancel& cancel) && {
        imageFor("", {PlannedImage::Main});
        for (const Link& link : links_)
            planPass(link);
        for (const auto& [numbering, stage] : stages_)
            plan_.stages[stage].sites = sitesOf(*numbering.shader, cancel);
        if (anyOf(plan_.passes, [](const PlannedPass& pass) { return pass.canDiscard; }))
            plan_.solidFragment =
                compile(Stage::Fragment, "#version 150\nout vec4 c;\nvoid main() { c = vec4(1.0); }\n")
                    .result(cancel)
                    .spirv;
        return std::move(plan_);
    }

private:
    struct Copy {
        std::uint32_t number; ///< Of its shader, as in a Site.
        SpreadCopy spread;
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
        return compiler_.submit(request);
    }

    std::size_t imageFor(const std::string& name, PlannedImage image) {
        const auto [known, fresh] = images_.try_emplace({image.kind, name}, plan_.images.size());
        if (fresh)
            plan_.images.push_back(std::move(image));
        return known->second;
    }

    std::size_t targetImage(const std::string& id, bool depth) {
        return imageFor(
            id, {depth ? PlannedImage::TargetDepth : PlannedImage::Target, pack_.target(id)->scale(), {}, !depth});
    }

    std::size_t textureImage(const std::string& name) {
        const Texture* texture = pack_.texture(name);
        if (!texture)
            return imageFor("", {PlannedImage::LightVolume, 1, {lightAtlasSize, lightAtlasSize}});
        if (const auto known = images_.find({PlannedImage::Texture, name}); known != images_.end())
            return known->second;
        const Image header = pngHeader(texture->file->text());
        return imageFor(name, {PlannedImage::Texture,
                               1,
                               {header.width, header.height},
                               texture->option("filter") != "nearest",
                               texture->option("wrap") == "repeat",
                               std::string(texture->file->text())});
    }

    std::size_t inputImage(const Input& input) {
        if (input.texture)
            return textureImage(input.texture.name());
        const std::string_view capability = capabilityRead(pack_, input);
        if (capability == "scene_color")
            return imageFor("", {PlannedImage::SceneColor});
        if (capability == "scene_depth")
            return imageFor("", {PlannedImage::SceneDepth, 1, {}, false});
        if (capability == "shadow_depth")
            return imageFor("", {PlannedImage::ShadowDepth, 1, {sceneShadowMapSize, sceneShadowMapSize}, false});
        return targetImage(input.target.name(), input.depthFlag);
    }

    PlannedBinding bindingFor(const Pass& pass, const Binding& binding, std::size_t output) {
        if (binding.source == Binding::FromInput)
            return {PlannedBinding::Sampler, inputImage(*binding.input)};
        if (binding.source != Binding::FromFallback)
            return {binding.source == Binding::Builtins ? PlannedBinding::Builtins : PlannedBinding::Globals};
        if (const std::string& name = binding.resource->name; name != samplerInfoBlock)
            return {PlannedBinding::Constants, 0, passUniformBytes(*pass.node->find("uniforms")->find(name))};
        PlannedBinding info{PlannedBinding::Sizes, 0, "", {output}};
        for (const Input& input : pass.inputs)
            info.sized.push_back(inputImage(input));
        return info;
    }

    const Copy& copyOf(const Shader& shader, const Pass& pass) {
        if (const auto known = copies_.find(&shader); known != copies_.end())
            return known->second;
        const std::uint32_t number = shaderNumber(pass, shader.stage);
        const SpreadCopy spread(*shader.unit, pack_.profile, SpreadCopy::Functions::Reached);
        return copies_.emplace(&shader, Copy{number, spread, compile(shader.stage, spread.text())}).first->second;
    }

    SiteMap sitesOf(const Shader& shader, const Cancel& cancel) {
        const Spirv& code = shader.result()->spirv;
        const Copy& copy = copies_.at(&shader);
        SiteMap sites = mapSites(*shader.unit, code, copy.spread, copy.compiled.result(cancel).spirv);
        if (!sites.instructions.empty())
            return sites;
        // A function that never runs can still give an array its size.
        const SpreadCopy whole(*shader.unit, pack_.profile, SpreadCopy::Functions::All);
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

    static Numbering withOutputsInOrder(const Shader& shader) {
        Numbering numbering{&shader, {}, {}};
        for (const Varying& output : shader.reflection()->outputs)
            numbering.locations.push_back({output.id, static_cast<std::uint32_t>(numbering.locations.size())});
        return numbering;
    }

    void planPass(const Link& link) {
        const Pass& pass = *link.pass;
        PlannedPass planned;
        planned.output = pass.output.name() == mainTarget ? 0 : targetImage(pass.output.name(), false);
        planned.components = link.fragment->reflection()->outputs.front().components;
        planned.canDiscard = link.fragment->reflection()->canDiscard;

        Numbering vertex = withOutputsInOrder(*link.vertex);
        Numbering fragment = withOutputsInOrder(*link.fragment);
        for (const Wire& wire : link.wires)
            fragment.locations.push_back({wire.input->id, wire.location});
        std::map<std::string_view, std::uint32_t> numbers; // the two stages share what has one name
        for (const Binding& binding : link.bindings) {
            const Resource& resource = *binding.resource;
            const auto [number, isNew] = numbers.try_emplace(resource.name, static_cast<std::uint32_t>(numbers.size()));
            if (isNew)
                planned.bindings.push_back(bindingFor(pass, binding, planned.output));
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
    CompileService& compiler_;
    std::map<const Shader*, Copy> copies_;
    std::map<Numbering, std::size_t> stages_;
    RenderPlan plan_;
    std::map<std::pair<PlannedImage::Kind, std::string>, std::size_t> images_;
};

} // namespace

bool RenderPlan::uses(PlannedImage::Kind kind) const {
    return anyOf(images, [&](const PlannedImage& image) { return image.kind == kind; });
}

std::string Uniforms::bytesOf(const PlannedBinding& block, const RenderPlan& plan) const {
    std::vector<Size> sizes;
    sizes.reserve(block.sized.size());
    for (const std::size_t image : block.sized)
        sizes.push_back(plan.images[image].sizeOn(screen));
    std::string bytes = block.kind == PlannedBinding::Builtins  ? builtins_
                        : block.kind == PlannedBinding::Globals ? globals_
                        : block.kind == PlannedBinding::Sizes   ? samplerInfoBytes(sizes)
                                                                : block.bytes;
    bytes.resize(block.bytes.size());
    return bytes;
}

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
