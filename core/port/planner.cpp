#include "core/port/planner.hpp"

#include "core/formats/vpfx/starters.hpp"
#include "core/port/edge_search.hpp"
#include "core/port/needed_passes.hpp"
#include "core/port/parameters.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <cmath>
#include <fmt/format.h>

namespace vpfx::port {

namespace {

std::string uniqueAmong(std::set<std::string>& taken, const std::string& wanted, std::string_view separator) {
    std::string name = wanted;
    for (int number = 2; !taken.insert(name).second; ++number)
        name = fmt::format("{}{}{}", wanted, separator, number);
    return name;
}

/// `Channel0` for `iChannel0`, `Diffuse` for `DiffuseSampler`.
std::string inputNameFor(std::string_view sampler) {
    if (sampler.starts_with("iChannel"))
        sampler.remove_prefix(1);
    if (sampler.ends_with(samplerSuffix) && sampler != samplerSuffix)
        sampler.remove_suffix(samplerSuffix.size());
    return capitalised(sampler);
}

std::map<std::size_t, PassNeeds> needsOf(const std::map<std::size_t, ReadPass>& passes) {
    std::map<std::size_t, PassNeeds> all;
    for (const auto& [index, read] : passes) {
        PassNeeds& needs = all[index] = {read.pass.size.scale(), read.pass.isPacksOwn()};
        for (const auto& [name, wanted] : read.pictures)
            if (wanted.picture.isFromPass() && wanted.use != Liveness::None)
                (wanted.picture.kind == Picture::Drawn ? needs.drawn : needs.earlier).insert(wanted.picture.index);
    }
    return all;
}

/// One that needs no porting.
PortedShader readyShader(std::string_view file, std::string text) {
    return {.file = std::string(file), .isWhole = false, .body = std::move(text)};
}

class Planner {
public:
    Planner(const Effect& effect, std::string_view targetSpace, const VpfxProfile& profile, const Limits& limits)
        : effect_(effect), profile_(profile), limits_(limits), read_(readNeededPasses(effect, profile, limits)),
          targets_(needsOf(read_), effect.screenPass(), targetSpace) {
        for (const auto& [index, read] : read_) {
            ++timesUsed_[effect.passes[index].fragment.bundled];
            if (read.pass.vertex)
                ++timesUsed_[effect.passes[index].vertex->bundled];
        }
    }

    PortPlan run() && {
        plan_.targets = targets_.targets();
        for (const auto& [writer, kept] : targets_.kept())
            addKeepingPass(writer, kept.target);
        for (auto& [index, pass] : read_) {
            plan_.passes.push_back(planPass(index, pass));
            for (const TargetPlan::Copy& copy : targets_.copiesAfter(index))
                addCopyingPass(copy);
        }
        for (const Parameter& parameter : effect_.parameters)
            if (parameters_.erase(parameter.name) > 0)
                plan_.settings += settingLines(parameter, profile_);
        return std::move(plan_);
    }

private:
    std::string passIdFor(const std::string& name) { return uniqueAmong(passIds_, asFileName(name), "_"); }

    void addKeepingPass(std::size_t writer, const std::string& target) {
        plan_.passes.push_back({.id = passIdFor("keep_" + effect_.passes[writer].name),
                                .shaders = {readyShader("shaders/keep.vsh", std::string(keepingVertexShader)),
                                            readyShader("shaders/keep.fsh", std::string(keepingFragmentShader))},
                                .inputs = {{"Scene", {std::string(sceneColorTarget)}}},
                                .output = target});
    }

    void addCopyingPass(const TargetPlan::Copy& copy) {
        plan_.passes.push_back(
            {.id = passIdFor(copy.to == mainTarget ? "show" : "store_" + effect_.passes[copy.writer].name),
             .shaders = {readyShader(plainVertexFile, std::string(plainVertexText)),
                         readyShader("shaders/copy.fsh", std::string(copyingFragmentShader))},
             .inputs = {{"In", {copy.from}}},
             .output = copy.to});
    }

    const PortedTexture& textureFor(const Picture& picture) {
        const TextureFile* file = &effect_.textures.at(picture.index);
        if (const auto* known = findIf(plan_.textures, [&](const PortedTexture& one) { return one.file == file; }))
            return *known;
        const SamplerState given{picture.sampling.filter,
                                 picture.sampling.wrap == Wrap::Repeat ? Wrap::Repeat : Wrap::Clamp};
        std::string name = replaceAll(asFileName(file->name), "-", "_");
        name =
            uniqueAmong(textureNames_, isDigit(name[0]) || name == lightVolumeTexture ? "picture_" + name : name, "_");
        return plan_.textures.emplace_back(PortedTexture{file, name, given});
    }

    PictureAccess readingOf(std::string_view name, const WantedPicture& wanted, std::size_t reader) {
        const EffectPass& pass = read_.at(reader).pass;
        PictureAccess reading{.picture = wanted.picture, .lookup = wanted.lookup};
        Picture& picture = reading.picture;
        const bool isWiredByName = picture.inputName + std::string(samplerSuffix) == name;
        if (wanted.use == Liveness::None && !isWiredByName)
            return {.picture = Picture::flat("vec4(0.0)"), .lookup = wanted.lookup};
        if (picture.isFromPass()) {
            const ReadPass& writer = read_.at(picture.index);
            picture.source = {picture.kind == Picture::Drawn ? targets_.drawnFor(reader, picture.index)
                                                             : targets_.kept().at(picture.index).target};
            picture.targetSize = writer.pass.size;
            reading.isSrgb = writer.pass.storage.isSrgb;
        } else if (picture.kind == Picture::Texture) {
            const PortedTexture& texture = textureFor(picture);
            picture.source = {texture.name, true};
            picture.given = texture.sampling;
        } else if (effect_.followsOthers && picture.source.name == sceneColorTarget) {
            picture.targetSize = Dimensions();
        }
        reading.isReduced = !picture.source.isTexture && pass.size.scale() < reading.size().scale();
        if (picture.sampling.mipmaps == Mipmaps::Always && picture.kind != Picture::Colour) {
            constexpr double widestLevel = 9; // its blur spans a screen
            reading.level = picture.source.isTexture
                                ? 0
                                : std::min(std::log2(reading.size().scale() / pass.size.scale()), widestLevel);
            picture.gap = picture.gap.empty() ? mipmapGap(name) : picture.gap;
        }
        if (wanted.lookup == Lookup::Direction)
            picture.gap =
                fmt::format("{} is a cube map or a volume, which VPFX lacks. A flat panorama stands in", quote(name));
        return reading;
    }

    std::map<std::string, PictureAccess, std::less<>> wire(std::size_t index, PortedPass& planned) {
        const ReadPass& read = read_.at(index);
        std::map<std::string, PictureAccess, std::less<>> readings;
        std::set<std::string> taken;
        for (const Input& input : read.pass.origin ? read.pass.origin->inputs : std::vector<Input>())
            taken.insert(input.name ? input.name.text : "");
        for (const auto& [name, wanted] : read.pictures) {
            PictureAccess& reading = readings[name] = readingOf(name, wanted, index);
            const Picture& picture = reading.picture;
            if (picture.kind == Picture::Colour)
                continue;
            // A stand-in gets an input of its own, so that its owner can wire it to something else.
            const PortedInput* same = findIf(planned.inputs, [&](const PortedInput& input) {
                return picture.inputName.empty() ? input.source == picture.source && picture.isOpenGlDepth
                                                 : input.name == picture.inputName;
            });
            if (!same) {
                const std::string input =
                    picture.inputName.empty() ? uniqueAmong(taken, inputNameFor(name), "") : picture.inputName;
                same = &planned.inputs.emplace_back(PortedInput{input, picture.source});
            }
            reading.sampler = same->name + std::string(samplerSuffix);
        }
        // The mod refuses a pass with no input.
        if (planned.inputs.empty() && !read.pass.isPacksOwn())
            planned.inputs.push_back({"Scene", {std::string(sceneColorTarget)}});
        return readings;
    }

    void addGapOfSrgb(std::size_t index, ReadPass& read) {
        for (const auto& [name, wanted] : read.pictures)
            if (wanted.picture.isFromPass() && wanted.use == Liveness::Live &&
                (afterSrgb_.contains(wanted.picture.index) || read_.at(wanted.picture.index).pass.storage.isSrgb))
                afterSrgb_.insert(index);
        if (afterSrgb_.contains(index) && searchesByColour(read.shaders[1]->unit()))
            read.pass.gaps.emplace_back(
                "this pass searches a picture that has been through an sRGB buffer. VPFX has none, "
                "and what stands in can be one level off, so the search may end elsewhere. Compare the edges with the "
                "original's");
    }

    PortedPass planPass(std::size_t index, ReadPass& read) {
        const EffectPass& pass = read.pass;
        PortedPass planned{.id = passIdFor(pass.name),
                           .output = targets_.outputOf(index),
                           .origin = pass.origin,
                           .isAdded = pass.isAdded};
        addGapOfSrgb(index, read);
        const auto readings = wire(index, planned);
        Varyings varyings = joinStages(pass, *read.shaders[0], *read.shaders[1], read.values);
        varyings.onTarget = placeOnTarget(pass, varyings, *read.shaders[0], *read.shaders[1], profile_, limits_);
        const auto port = [&](Stage stage, const ShaderText& source) {
            const auto at = static_cast<std::size_t>(stage);
            if (source.treatment == PortExtent::Keep)
                return;
            const bool isShared = source.treatment == PortExtent::Whole && timesUsed_[source.bundled] > 1;
            planned.shaders[at] = portShader(
                {stage, source, *read.shaders[at], pass, effect_, read.values, readings, varyings, profile_, isShared},
                plan_.notes);
            parameters_.insert(planned.shaders[at]->parameters.begin(), planned.shaders[at]->parameters.end());
        };
        port(Stage::Fragment, pass.fragment);
        if (!planned.shaders[1] || !planned.shaders[1]->takesPlaceOnTarget)
            varyings.onTarget.clear();
        if (pass.vertex)
            port(Stage::Vertex, *pass.vertex);
        else
            planned.shaders[0] = readyShader(plainVertexFile, plainVertexTextFor(varyings));
        read.shaders = {};
        return planned;
    }

    const Effect& effect_;
    const VpfxProfile& profile_;
    const Limits& limits_;
    std::map<std::size_t, ReadPass> read_; ///< By their numbers in the effect.
    const TargetPlan targets_;
    std::map<std::string_view, std::size_t> timesUsed_;
    std::set<std::size_t> afterSrgb_; ///< The passes that read something which has been through an sRGB buffer.
    std::set<std::string> passIds_;
    std::set<std::string> textureNames_;
    std::set<std::string> parameters_;
    PortPlan plan_;
};

} // namespace

std::set<std::string> PortPlan::capabilities(const VpfxProfile& profile) const {
    std::set<std::string> needed;
    if (!targets.empty())
        needed.emplace("custom_targets");
    for (const PortedPass& pass : passes)
        for (const PortedInput& input : pass.inputs)
            if (const BuiltinImage* builtin =
                    input.source.isTexture ? nullptr : profile.builtinTarget(input.source.name))
                needed.emplace(capabilityFor(builtin->kind));
    return needed;
}

PortPlan planFor(const Effect& effect, std::string_view targetSpace, const VpfxProfile& profile, const Limits& limits) {
    return Planner(effect, targetSpace, profile, limits).run();
}

} // namespace vpfx::port
