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
    Planner(const LinkedPack& linked, const Limits& limits) : pack_(linked.pack), links_(linked.passes) {
        plan_.profile = pack_.profile.name;
        plan_.limits = limits;
    }

    RenderPlan plan() && {
        imageFor("", {PlannedImage::Main});
        for (const Link& link : links_)
            planPass(link);
        return std::move(plan_);
    }

private:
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

    PlannedBinding bindingFor(const Pass& pass, const Resource& resource, std::size_t output) {
        if (resource.kind == Resource::Sampler)
            return {PlannedBinding::Sampler, inputImage(*findIf(pass.inputs, [&](const Input& input) {
                        return input.samplerName() == resource.name;
                    }))};
        if (resource.name == builtinsBlock || resource.name == globalsBlock)
            return {resource.name == builtinsBlock ? PlannedBinding::Builtins : PlannedBinding::Globals};
        if (resource.name != samplerInfoBlock)
            return {PlannedBinding::Constants, 0, passUniformBytes(*pass.node->find("uniforms")->find(resource.name))};
        PlannedBinding info{PlannedBinding::Sizes, 0, "", {output}};
        for (const Input& input : pass.inputs)
            info.sized.push_back(inputImage(input));
        return info;
    }

    PlannedStage stageOf(const Shader& shader, std::size_t pass, Spirv code) {
        const auto number = static_cast<std::uint32_t>(2 * pass + static_cast<std::size_t>(shader.stage));
        PlannedStage stage{std::move(code), shaders_.try_emplace(&shader, number).first->second};
        const std::string text = shader.prepared.forCompiler();
        if (const std::size_t begin = shader.unit->hasPrelude ? text.find(pack_.profile.prelude.text) : npos;
            begin != npos) {
            stage.preludeFirst +=
                static_cast<std::uint32_t>(std::ranges::count(std::string_view(text).substr(0, begin), '\n'));
            stage.preludeLast = stage.preludeFirst - 1 +
                                static_cast<std::uint32_t>(std::ranges::count(pack_.profile.prelude.text, '\n'));
        }
        for (const Feature* feature : featuresOf(*shader.reflection()))
            plan_.features |= 1U << feature->kind;
        return stage;
    }

    void planPass(const Link& link) {
        const Pass& pass = *link.pass;
        const CompileResult& vertex = *link.vertex->result();
        const CompileResult& fragment = *link.fragment->result();
        PlannedPass planned;
        planned.output = pass.output.name() == mainTarget ? 0 : targetImage(pass.output.name(), false);
        planned.components = fragment.reflection.outputs.front().components;
        planned.canDiscard = fragment.reflection.canDiscard;

        std::map<std::string_view, std::uint32_t> numbers;
        const auto bind = [&](const Reflection& stage) {
            std::vector<Slot> slots;
            for (const Resource& resource : stage.resources) {
                const auto [number, fresh] =
                    numbers.try_emplace(resource.name, static_cast<std::uint32_t>(numbers.size()));
                if (fresh)
                    planned.bindings.push_back(bindingFor(pass, resource, planned.output));
                std::string& bytes = planned.bindings[number->second].bytes;
                bytes.resize(std::max(bytes.size(), resource.size));
                slots.push_back({resource.id, number->second});
            }
            return slots;
        };
        const auto numberOutputs = [](const Reflection& stage) {
            std::vector<Slot> slots;
            for (const Varying& output : stage.outputs)
                slots.push_back({output.id, static_cast<std::uint32_t>(slots.size())});
            return slots;
        };
        std::vector<Slot> locations = numberOutputs(fragment.reflection);
        for (const Wire& line : link.wires)
            locations.push_back({line.input->id, line.location});
        planned.vertex = stageOf(*link.vertex, pass.index,
                                 renumber(vertex.spirv, numberOutputs(vertex.reflection), bind(vertex.reflection)));
        planned.fragment =
            stageOf(*link.fragment, pass.index, renumber(fragment.spirv, locations, bind(fragment.reflection)));
        plan_.passes.push_back(std::move(planned));
    }

    const Pack& pack_;
    std::span<const Link> links_;
    std::map<const Shader*, std::uint32_t> shaders_;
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

RenderPlan planRender(const LinkedPack& pack, const Limits& limits) {
    return Planner(pack, limits).plan();
}

const Shader& shaderAt(std::span<const Link> links, std::uint32_t number) {
    return *(number % 2 == 0 ? links[number / 2].vertex : links[number / 2].fragment);
}

} // namespace vpfx
