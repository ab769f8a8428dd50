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
    Planner(const LinkedPack& linked, Size screen) : pack_(linked.pack), links_(linked.passes), screen_(screen) {}

    RenderPlan plan() && {
        imageFor("", {PlannedImage::Main, screen_});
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
        return imageFor(id, {depth ? PlannedImage::TargetDepth : PlannedImage::Target,
                             scaledSize(screen_, pack_.target(id)->scale()), !depth});
    }

    std::size_t textureImage(const std::string& name) {
        const Texture* texture = pack_.texture(name);
        if (!texture)
            return imageFor("", {PlannedImage::LightVolume, {lightAtlasSize, lightAtlasSize}});
        if (const auto known = images_.find({PlannedImage::Texture, name}); known != images_.end())
            return known->second;
        Image image = decodePng(texture->file->text(), Pixels::Keep).image; // linting has bounded its size
        const Size size{image.width, image.height};
        return imageFor(name, {PlannedImage::Texture, size, texture->option("filter") != "nearest",
                               texture->option("wrap") == "repeat", std::move(image)});
    }

    std::size_t inputImage(const Input& input) {
        if (input.texture)
            return textureImage(input.texture.name());
        const std::string_view capability = capabilityRead(pack_, input);
        if (capability == "scene_color")
            return imageFor("", {PlannedImage::SceneColor, screen_});
        if (capability == "scene_depth")
            return imageFor("", {PlannedImage::SceneDepth, screen_, false});
        if (capability == "shadow_depth")
            return imageFor("", {PlannedImage::ShadowDepth, {sceneShadowMapSize, sceneShadowMapSize}, false});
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
        std::vector<Size> sizes{plan_.images[output].size};
        for (const Input& input : pass.inputs) {
            const std::size_t image = inputImage(input);
            sizes.push_back(plan_.images[image].size);
        }
        return {PlannedBinding::Constants, 0, samplerInfoBytes(sizes)};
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
        planned.vertex = renumber(vertex.spirv, numberOutputs(vertex.reflection), bind(vertex.reflection));
        planned.fragment = renumber(fragment.spirv, locations, bind(fragment.reflection));
        plan_.passes.push_back(std::move(planned));
    }

    const Pack& pack_;
    std::span<const Link> links_;
    Size screen_;
    RenderPlan plan_;
    std::map<std::pair<PlannedImage::Kind, std::string>, std::size_t> images_;
};

} // namespace

bool RenderPlan::uses(PlannedImage::Kind kind) const {
    return anyOf(images, [&](const PlannedImage& image) { return image.kind == kind; });
}

RenderPlan planRender(const LinkedPack& pack, Size screen) {
    return Planner(pack, screen).plan();
}

} // namespace vpfx
