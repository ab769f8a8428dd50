#include "core/port/planner.hpp"

#include "core/port/bundle.hpp"
#include "core/port/edge_search.hpp"
#include "core/port/glsl_text.hpp"
#include "core/port/parameters.hpp"
#include "core/port/plain_words.hpp"
#include "core/port/words.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

#include <cmath>

namespace vpfx::port {

namespace {

/// One of the host's samplers in one pass.
struct WantedPicture {
    Picture picture;
    Liveness use = Liveness::None;
    Lookup lookup = Lookup::Flat;
};

struct ReadPass {
    EffectPass pass; ///< With the gaps of its size.
    Values values;
    std::array<std::unique_ptr<const ForeignShader>, 2> shaders{};
    std::map<std::string, WantedPicture, std::less<>> pictures{};
    std::string target{};
    std::size_t lastReader = 0;
    bool isAfterSrgb = false; ///< Whether something that it reads has been through an sRGB buffer.
};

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

void addGapsOfSize(EffectPass& pass) {
    // No window is smaller.
    constexpr std::uint32_t smallestScreen = 64;
    const auto& [width, height] = pass.size;
    const double largest = std::max(width.pixels > 0 ? 0 : width.share, height.pixels > 0 ? 0 : height.share);
    if (largest > 1)
        pass.gaps.push_back(fmt::format(
            "the pass {} draws {:g} times as large as the screen, and VPFX at most as large. {}", quote(pass.name),
            largest,
            pass.host == Host::Libretro ? "Import it with a larger `--pixel-size`" : "Its finest detail is lost"));
    if (const std::uint32_t fixed = std::max(width.pixels, height.pixels); fixed > smallestScreen)
        pass.gaps.push_back(fmt::format("the pass {} has a side of {} pixels, and in VPFX none can be larger than the "
                                        "screen's. It differs only on a smaller screen",
                                        quote(pass.name), fixed));
}

Lookup lookupOf(const ForeignShader& shader, std::string_view name, std::string_view type) {
    if (type.ends_with("Shadow"))
        return Lookup::Comparison;
    const bool takesDirection = anyOf(shader.unit().nodes, [&](const glsl::Node& call) {
        const ReadFunction* function = readCalledBy(call);
        return function && (function->read == Read::Sample || function->read == Read::Level) &&
               call.children.size() > 1 && call[0].is(glsl::Node::Name, name) && call[1].type.rows == 3;
    });
    return takesDirection || type == "samplerCube" || type == "sampler3D" ? Lookup::Direction : Lookup::Flat;
}

/// For a sampler that is named like a function, as old shaders call theirs `texture`.
bool isOnlyCalled(const ForeignShader& shader, std::string_view name) {
    for (std::size_t at = 0; at < shader.words.size(); ++at)
        if (shader.words[at].is(name) && textAt(shader.words, at + 1) != "(" &&
            !shader.isDeclaredAt(shader.words[at].at))
            return false;
    return true;
}

class Planner {
public:
    Planner(const Effect& effect, std::string_view targetSpace, const VpfxProfile& profile, const Limits& limits)
        : effect_(effect), targetSpace_(targetSpace), profile_(profile), limits_(limits) {}

    PortPlan run() && {
        if (effect_.passes.size() > limits_.passes)
            refuseAt(&Limits::passes, "the effect has too many passes", limits_);
        for (const Parameter& parameter : effect_.parameters)
            common_.emplace(parameter.name,
                            Value{namesOf(parameter, profile_).back(), parameter.type, "", Value::Setting});
        common_.insert(effect_.values.begin(), effect_.values.end());
        readNeededPasses();
        for (auto& [index, pass] : read_)
            plan_.passes.push_back(planPass(index, pass));
        for (const Parameter& parameter : effect_.parameters)
            if (parameters_.erase(parameter.name) > 0)
                plan_.settings += settingLines(parameter, profile_);
        return std::move(plan_);
    }

private:
    /// From the last to the first, since a pass is needed only if a later one reads it.
    void readNeededPasses() {
        std::map<std::size_t, std::size_t> lastReaders{{effect_.passes.size() - 1, effect_.passes.size()}};
        for (std::size_t index = effect_.passes.size(); index-- > 0;) {
            const EffectPass& pass = effect_.passes[index];
            if (!lastReaders.contains(index) && (!pass.origin || pass.isAdded))
                continue;
            ReadPass& read = read_.emplace(index, readPass(pass)).first->second;
            read.lastReader = lastReaders[index];
            for (const auto& [name, wanted] : read.pictures)
                if (wanted.picture.kind == Picture::Drawn && wanted.use != Liveness::None)
                    lastReaders.emplace(wanted.picture.index, index);
            ++timesUsed_[pass.fragment.bundled];
            if (pass.vertex)
                ++timesUsed_[pass.vertex->bundled];
        }
    }

    ReadPass readPass(const EffectPass& pass) {
        ReadPass read{pass, pass.values};
        read.values.insert(common_.begin(), common_.end());
        if (!pass.origin)
            addGapsOfSize(read.pass);
        if (&pass == &effect_.passes.back())
            read.pass.gaps.insert(read.pass.gaps.end(), effect_.gaps.begin(), effect_.gaps.end());
        read.pass.pictures.emplace(openGlDepthPicture, Picture::depth(sceneDepthTarget));
        const ShaderText plainVertex{std::string(plainVertexFile), std::string(plainVertexText), PortExtent::Keep};
        const std::array<const ShaderText*, 2> sources{pass.vertex ? &*pass.vertex : &plainVertex, &pass.fragment};
        for (std::size_t stage = 0; stage < sources.size(); ++stage) {
            const ShaderText& source = *sources[stage];
            const std::string text =
                source.treatment == PortExtent::Whole ? inPlainWords(source.bundled, limits_) : source.bundled;
            read.shaders[stage] =
                std::make_unique<ForeignShader>(withoutHostLists(text), read.values, profile_, limits_);
            work_ += read.shaders[stage]->unit().work + read.shaders[stage]->words.size();
            if (work_ > 2 * limits_.allShaderTokens)
                refuseAt(&Limits::allShaderTokens, "the effect's shaders are too long together", limits_);
            if (source.treatment != PortExtent::Keep)
                findPictures(read, *read.shaders[stage]);
        }
        if (!pass.output.unchanged.empty())
            wantOwnPicture(read, pass.output.unchanged, Liveness::Possible);
        return read;
    }

    /// One that the port's own code reads.
    static void wantOwnPicture(ReadPass& read, const std::string& name, Liveness use) {
        WantedPicture& wanted =
            read.pictures.try_emplace(name, WantedPicture{read.pass.pictures.at(name)}).first->second;
        wanted.use = std::max(wanted.use, use);
    }

    static void findPictures(ReadPass& read, const ForeignShader& shader) {
        const EffectPass& pass = read.pass;
        const auto want = [&](std::string_view name, std::string_view type) {
            const Liveness use = readNamed(name) && isOnlyCalled(shader, name) ? Liveness::None : shader.useOf(name);
            const bool isPossible =
                has(std::array{"sampler2D", "sampler2DRect", "sampler2DShadow", "samplerCube", "sampler3D"}, type);
            if (use == Liveness::Live && !isPossible)
                throw Failure("{} is a {}, and VPFX has only flat pictures of 8 bits a channel. Rewrite the shader to "
                              "read a `sampler2D`",
                              quote(name), quote(type));
            const auto known = pass.pictures.find(name);
            const Picture unknown{.gap =
                                      fmt::format("nothing says what {} shows, so the scene stands in. Give that input "
                                                  "a texture in the graph",
                                                  quote(name))};
            WantedPicture& wanted = read.pictures[std::string(name)];
            wanted = {known != pass.pictures.end() ? known->second : pass.otherPictures.value_or(unknown),
                      std::max(wanted.use, use), std::max(wanted.lookup, lookupOf(shader, name, type))};
        };
        for (const Declaration& declaration : shader.declarations)
            for (const Declaration::Variable& variable : declaration.variables)
                if (declaration.storage == Declaration::Uniform && variable.isSampler())
                    want(variable.name.text,
                         variable.type.length == 0 ? std::string_view(variable.writtenType) : "list of samplers");
        for (const std::string_view name : shader.undeclared())
            if (pass.pictures.contains(name) && !readNamed(name))
                want(name, "sampler2D");
        // Code that never runs is ported too, so even a value that is not used needs its picture.
        auto uses = shader.usesOf(read.values);
        for (const auto& [name, value] : read.values)
            for (const Expression::Part& part : value.code.parts)
                if (part.kind == Expression::PictureRead)
                    wantOwnPicture(read, part.text, uses[name]);
    }

    /// One that no later pass still reads is used again, to spare the player's memory.
    std::string targetFor(std::size_t index, const ReadPass& read) {
        for (std::size_t at = 0; at < plan_.targets.size(); ++at) {
            if (busyUntil_[at] < index && plan_.targets[at].scale == read.pass.size.scale()) {
                busyUntil_[at] = read.lastReader;
                return plan_.targets[at].id;
            }
        }
        busyUntil_.push_back(read.lastReader);
        const std::string id = fmt::format("{}:buffer_{}", targetSpace_, busyUntil_.size());
        return plan_.targets.emplace_back(PortedTarget{id, read.pass.size.scale()}).id;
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

    PictureAccess readingOf(std::string_view name, const WantedPicture& wanted, const EffectPass& pass) {
        PictureAccess reading{.picture = wanted.picture, .lookup = wanted.lookup};
        Picture& picture = reading.picture;
        const bool isWiredByName = picture.inputName + std::string(samplerSuffix) == name;
        if (wanted.use == Liveness::None && !isWiredByName)
            return {.picture = Picture::flat("vec4(0.0)"), .lookup = wanted.lookup};
        if (picture.kind == Picture::Drawn) {
            const ReadPass& writer = read_.at(picture.index);
            picture.source = {writer.target};
            reading.size = writer.pass.size;
            reading.isSrgb = writer.pass.storage.isSrgb;
        } else if (picture.kind == Picture::Texture) {
            const PortedTexture& texture = textureFor(picture);
            picture.source = {texture.name, true};
            picture.given = texture.sampling;
        }
        reading.isReduced = !picture.source.isTexture && pass.size.scale() < reading.size.scale();
        if (picture.sampling.mipmaps == Mipmaps::Always && picture.kind != Picture::Colour) {
            reading.level = picture.source.isTexture ? 0 : std::log2(reading.size.scale() / pass.size.scale());
            picture.gap = picture.gap.empty() ? mipmapGap(name) : picture.gap;
        }
        if (wanted.lookup == Lookup::Direction)
            picture.gap =
                fmt::format("{} is a cube map or a volume, which VPFX lacks. A flat panorama stands in", quote(name));
        return reading;
    }

    std::map<std::string, PictureAccess, std::less<>> wire(const ReadPass& read, PortedPass& planned) {
        std::map<std::string, PictureAccess, std::less<>> readings;
        std::set<std::string> taken;
        for (const Input& input : read.pass.origin ? read.pass.origin->inputs : std::vector<Input>())
            taken.insert(input.name ? input.name.text : "");
        for (const auto& [name, wanted] : read.pictures) {
            PictureAccess& reading = readings[name] = readingOf(name, wanted, read.pass);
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
        if (planned.inputs.empty() && (!read.pass.origin || read.pass.isAdded))
            planned.inputs.push_back({"Scene", {std::string(sceneColorTarget)}});
        return readings;
    }

    void addGapOfSrgb(ReadPass& read) const {
        for (const auto& [name, wanted] : read.pictures)
            if (wanted.picture.kind == Picture::Drawn && wanted.use == Liveness::Live) {
                const ReadPass& writer = read_.at(wanted.picture.index);
                read.isAfterSrgb = read.isAfterSrgb || writer.isAfterSrgb || writer.pass.storage.isSrgb;
            }
        if (read.isAfterSrgb && searchesByColour(read.shaders[1]->unit()))
            read.pass.gaps.emplace_back(
                "this pass searches a picture that has been through an sRGB buffer. VPFX has none, "
                "and what stands in can be one level off, so the search may end elsewhere. Compare the edges with the "
                "original's");
    }

    PortedPass planPass(std::size_t index, ReadPass& read) {
        const EffectPass& pass = read.pass;
        PortedPass planned{&effect_.passes[index], uniqueAmong(passIds_, asFileName(pass.name), "_")};
        if (!pass.origin || pass.isAdded)
            planned.output = read.target =
                index + 1 == effect_.passes.size() ? std::string(mainTarget) : targetFor(index, read);
        addGapOfSrgb(read);
        const auto readings = wire(read, planned);
        const Varyings varyings = joinStages(pass, *read.shaders[0], *read.shaders[1], read.values);
        for (const Stage stage : {Stage::Vertex, Stage::Fragment}) {
            const auto at = static_cast<std::size_t>(stage);
            if (stage == Stage::Vertex && !pass.vertex) {
                planned.shaders[at] = PortedShader{
                    .file = std::string(plainVertexFile), .isWhole = false, .body = std::string(plainVertexText)};
                continue;
            }
            const ShaderText& source = stage == Stage::Vertex ? *pass.vertex : pass.fragment;
            if (source.treatment == PortExtent::Keep)
                continue;
            const bool isShared = source.treatment == PortExtent::Whole && timesUsed_[source.bundled] > 1;
            planned.shaders[at] = portShader(
                {stage, source, *read.shaders[at], pass, effect_, read.values, readings, varyings, profile_, isShared},
                plan_.notes);
            parameters_.insert(planned.shaders[at]->parameters.begin(), planned.shaders[at]->parameters.end());
        }
        read.shaders = {};
        return planned;
    }

    const Effect& effect_;
    std::string_view targetSpace_;
    const VpfxProfile& profile_;
    const Limits& limits_;
    Values common_;
    std::map<std::size_t, ReadPass> read_; ///< By their numbers in the effect.
    std::map<std::string_view, std::size_t> timesUsed_;
    std::vector<std::size_t> busyUntil_; ///< For each target, the last pass that reads it so far.
    std::set<std::string> passIds_;
    std::set<std::string> textureNames_;
    std::set<std::string> parameters_;
    std::size_t work_ = 0;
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
