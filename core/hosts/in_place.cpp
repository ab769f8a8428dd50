#include "core/hosts/in_place.hpp"

#include "core/formats/vpfx/includes.hpp"
#include "core/hosts/iris_directives.hpp"
#include "core/hosts/iris_macros.hpp"
#include "core/hosts/readers.hpp"
#include "core/port/plain_words.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace vpfx::port {

namespace {

/// Follows an include as the mod does, or failing that as Iris does. One that leads nowhere is left for its own rule.
std::string bundleInPack(const VpfxPack& pack, const Entry& file, const Limits& limits, std::set<std::string>& names) {
    const auto find = [&](const std::string& includer, const IncludeLine& line) -> std::optional<Included> {
        const std::string_view written = line.written;
        const std::string asInIris =
            toText(toPath(replaceBadBytes(
                              std::string(written.starts_with('/') ? "shaders" : folderOf(includer)).append(written)))
                       .lexically_normal());
        const Entry* found = contains(written, "..") ? nullptr : pack.archive.file(resolveInclude(includer, written));
        const Entry* entry = found ? found : pack.archive.file(asInIris);
        if (line.directive != "include" || !entry || contains(entry->name(), "\"") || contains(entry->name(), "\n"))
            return std::nullopt;
        names.insert(entry->name());
        return Included{entry->name(), entry->name(), plainText(entry->text(), entry->name()),
                        found ? std::string(written) : ""};
    };
    names.insert(file.name());
    return bundle({file.name(), file.name(), plainText(file.text(), file.name())}, find, limits);
}

/// Whether an input is named after a sampler, as `Colortex1` or `gdepth` is after `colortex1`.
bool isNamedAfter(const Input& input, std::string_view sampler) {
    const std::string name = lower(input.name.text);
    const std::optional<int> buffer = irisBufferNamed(sampler);
    return input.samplerName() == sampler || name == lower(sampler) || 'i' + name == lower(sampler) ||
           (buffer && buffer == irisBufferNamed(name));
}

class PackReader {
public:
    PackReader(const VpfxPack& pack, const std::map<const Entry*, ChosenShader>& chosen, const Limits& limits)
        : pack_(pack), chosen_(chosen), limits_(limits) {}

    PackPort run() && {
        effect_.values = valuesOfAnyHost(pack_.mod);
        for (const Pass& pass : pack_.graph.passes) {
            const bool isPorted =
                anyOf(pass.shaders, [&](const ShaderReference& shader) { return chosen_.contains(shader.file); });
            if (isPorted && pass.shader(Stage::Fragment).file)
                addPass(pass);
            else if (pass.output)
                writers_.erase(pass.output.text);
            for (const ShaderReference& shader : pass.shaders)
                if (shader.file && !chosen_.contains(shader.file) && !keptFiles_.contains(shader.file->name()))
                    bundleInPack(pack_, *shader.file, limits_, keptFiles_);
        }
        if (effect_.passes.empty())
            throw Failure("no pass has both its shaders. Add the missing one");
        for (Program& program : programs_)
            chooseOutputs(program);
        std::erase_if(portedFiles_, [&](const std::string& name) { return keptFiles_.contains(name); });
        return portInPlace(effect_, pack_, portedFiles_, limits_);
    }

private:
    /// A pass whose shader names Iris's buffers. It has an added pass for each, which is kept if another reads it.
    struct Program {
        std::size_t pass; ///< The pack's own, in the effect.
        IrisOutputs outputs;
        std::map<int, std::size_t> addedPasses{};
        std::optional<int> wiredBuffer{}; ///< The one that a later pass takes its target for.
        std::set<int> readBuffers{};
    };

    ShaderText textOf(const Entry& file) {
        const auto chosen = chosen_.find(&file);
        if (chosen == chosen_.end())
            return {file.name(), bundleInPack(pack_, file, limits_, keptFiles_), PortExtent::Keep};
        std::string text = bundleInPack(pack_, file, limits_, portedFiles_);
        if (chosen->second.treatment == PortExtent::Whole)
            text = withoutFormatConstants(settle(
                text, chosen->second.host == Host::Shadertoy ? macrosOfShadertoy() : macrosOfIris(text), limits_));
        return {file.name(), std::move(text), chosen->second.treatment};
    }

    void addPass(const Pass& origin) {
        const Entry* vertex = origin.shader(Stage::Vertex).file;
        const Entry* fragment = origin.shader(Stage::Fragment).file;
        const Target* target = origin.output ? pack_.customTarget(origin.output.text) : nullptr;
        const Host host = chosen_.at(chosen_.contains(fragment) ? fragment : vertex).host;
        // Which uniforms a post effect's JSON set is not known without it.
        EffectPass pass{.name = origin.name(),
                        .host = host == Host::Minecraft ? Host::None : host,
                        .vertex = vertex ? textOf(*vertex) : ShaderText{"", "", PortExtent::Keep},
                        .fragment = textOf(*fragment),
                        .size = Dimensions::scaled(target && target->scale > 0 ? target->scale : 1),
                        .discarded = Discarded::AsInVpfx,
                        .origin = &origin};
        claimed_.clear();
        std::optional<IrisOutputs> outputs;
        for (ShaderText* source : {&pass.fragment, &*pass.vertex}) {
            if (source->treatment == PortExtent::Keep)
                continue;
            const bool isWhole = source->treatment == PortExtent::Whole;
            const ForeignShader shader(
                withoutHostLists(isWhole ? inPlainWords(source->bundled, limits_) : source->bundled), {}, pack_.mod,
                limits_);
            wire(pass, shader, isWhole);
            if (source == &pass.fragment && isWhole)
                outputs = outputsOf(ForeignShader(source->bundled, {}, pack_.mod, limits_));
        }
        const bool convertsDepth =
            anyOf(pass.pictures, [](const auto& picture) { return picture.second.isOpenGlDepth; });
        if (pass.fragment.treatment != PortExtent::Whole && pass.vertex->treatment != PortExtent::Whole &&
            !convertsDepth)
            for (const auto& [name, value] : effect_.values)
                if (pack_.mod.prelude.names.contains(name))
                    pass.values[name] = {name, value.type};
        const std::size_t firstOfProgram = programs_.size();
        if (outputs && !outputs->outputs.empty())
            addProgram(pass, std::move(*outputs));
        effect_.passes.push_back(std::move(pass));
        if (origin.output)
            writers_.erase(origin.output.text);
        if (origin.output && programs_.size() > firstOfProgram)
            writers_[origin.output.text] = firstOfProgram;
    }

    void addProgram(EffectPass& pass, IrisOutputs outputs) {
        Program program{0, std::move(outputs)};
        pass.fragment.bundled = program.outputs.text;
        for (const auto& [buffer, output] : program.outputs.outputs) {
            program.addedPasses[buffer] = effect_.passes.size();
            lastPrograms_[buffer] = programs_.size();
            EffectPass& added = effect_.passes.emplace_back(pass);
            added.name += '_' + namesOfIrisBuffer(buffer)[0];
            added.isAdded = true;
            setOutput(added, program, buffer);
        }
        program.pass = effect_.passes.size();
        programs_.push_back(std::move(program));
    }

    static void setOutput(EffectPass& pass, const Program& program, int buffer) {
        pass.output = program.outputs.outputs.at(buffer);
        if (!program.outputs.dependsOnOptions)
            return;
        const std::string name = namesOfIrisBuffer(buffer)[0];
        pass.output.unchanged = name + "Before";
        const Picture untouched = buffer == 0 ? Picture() : Picture::flat("vec4(0.0)");
        pass.pictures[pass.output.unchanged] = pass.pictures.contains(name) ? pass.pictures.at(name) : untouched;
    }

    void chooseOutputs(Program& program) {
        EffectPass& pass = effect_.passes[program.pass];
        const std::vector<int>& live = program.outputs.live;
        const int first = live.empty() || live[0] == irisBuffers ? program.outputs.outputs.begin()->first : live[0];
        const int buffer = program.wiredBuffer.value_or(has(live, 0) ? 0 : first);
        setOutput(pass, program, buffer);
        for (const int other : live)
            if (other != buffer && other != irisBuffers && !program.readBuffers.contains(other))
                pass.gaps.push_back(fmt::format(
                    "this pass stores {}, and no later one reads {}, so that is not stored. To port a whole "
                    "chain, use `vpfx-lint import`",
                    quote(namesOfIrisBuffer(buffer)[0]), quote(namesOfIrisBuffer(other)[0])));
    }

    [[nodiscard]] std::string capabilityOf(const Input& input) const {
        const std::string read = capabilityFor(pack_, sourceOf(input));
        return input.asksForDepth && read == "scene_color" ? "scene_depth" : read;
    }

    static InputSource sourceOf(const Input& input) {
        return {input.target ? input.target.text : input.texture.text, !input.target};
    }

    /// The first of the pass's inputs that no other sampler has taken, and that fits.
    const Input* claim(const Pass& pass, const std::function<bool(const Input&)>& fits) {
        const Input* input = findIf(pass.inputs, [&](const Input& one) {
            return one.name && (one.target || one.texture) &&
                   (!claimed_.contains(&one) || capabilityOf(one).ends_with("_depth")) && fits(one);
        });
        claimed_.insert(input);
        return input;
    }

    [[nodiscard]] Picture pictureOf(const Input& input, const std::string& sampler, Host host) const {
        // A sampler that has the input's own name is written for VPFX already.
        const bool isForeign = input.samplerName() != sampler;
        Picture picture = capabilityOf(input).ends_with("_depth") && isForeign ? Picture::depth("") : Picture();
        picture.source = sourceOf(input);
        picture.inputName = input.name.text;
        if (const Target* target = input.target && isForeign ? pack_.customTarget(input.target.text) : nullptr;
            target && target->scale > 0)
            picture.targetSize = Dimensions::scaled(target->scale);
        if (const Texture* texture = input.texture ? pack_.graph.texture(input.texture.text) : nullptr) {
            picture.sampling = picture.given = {texture->filtering.linear ? Filter::Linear : Filter::Nearest,
                                                texture->filtering.repeat ? Wrap::Repeat : Wrap::Clamp};
            if (host == Host::Shadertoy && isForeign) {
                picture.sampling.isFlipped = true;
                picture.sampling.wrap = pack_.optionOf(*texture, "wrap") == "clamp" ? Wrap::Clamp : Wrap::Repeat;
            }
        }
        return picture;
    }

    /// What a sampler shows that has taken an input. If that holds another of Iris's buffers, it gets the right one.
    Picture wired(const Input& input, const std::string& sampler, Host host) {
        const std::optional<int> buffer = irisBufferNamed(sampler);
        const auto writer = input.target ? writers_.find(input.target.text) : writers_.end();
        if (buffer && writer != writers_.end() && programs_[writer->second].addedPasses.contains(*buffer)) {
            Program& program = programs_[writer->second];
            if (program.wiredBuffer.value_or(*buffer) != *buffer)
                return drawnBy(program, *buffer);
            program.wiredBuffer = buffer;
        }
        return pictureOf(input, sampler, host);
    }

    static Picture drawnBy(Program& program, int buffer) {
        program.readBuffers.insert(buffer);
        return Picture::drawnBy(program.addedPasses.at(buffer));
    }

    /// For a sampler that no input is named after.
    Picture pictureFor(const EffectPass& pass, const std::string& sampler, std::string_view capability) {
        const Pass& origin = *pass.origin;
        const auto newInput = [&](Picture picture, std::string name) {
            while (anyOf(origin.inputs, [&](const Input& input) { return input.name && input.name.text == name; }))
                name += '2';
            picture.inputName = std::move(name);
            return picture;
        };
        if (capability.ends_with("_depth")) {
            const bool isScenes = capability == "scene_depth";
            const Input* input = claim(origin, [&](const Input& one) { return capabilityOf(one) == capability; });
            return input ? pictureOf(*input, sampler, pass.host)
                         : newInput(Picture::depth(isScenes ? sceneDepthTarget : shadowDepthTarget),
                                    isScenes ? "Depth" : "Shadow");
        }
        const std::optional<int> buffer = irisBufferNamed(sampler);
        const auto isColour = [&](const Input& one) { return !capabilityOf(one).ends_with("_depth"); };
        if (const auto last = buffer ? lastPrograms_.find(*buffer) : lastPrograms_.end(); last != lastPrograms_.end()) {
            const auto isFromIt = [&](const Input& one) {
                return one.target && writers_.contains(one.target.text) && writers_.at(one.target.text) == last->second;
            };
            if (const Input* input = claim(origin, isFromIt))
                return wired(*input, sampler, pass.host);
            if (*buffer != 0)
                return drawnBy(programs_[last->second], *buffer);
        }
        const Input* input = nullptr;
        if (!capability.empty())
            input = claim(origin, [&](const Input& one) { return one.target && isColour(one); });
        if (!input)
            input = claim(origin, [&](const Input& one) {
                return isColour(one) && (!capability.empty() || capabilityOf(one) != "scene_color");
            });
        if (input)
            return wired(*input, sampler, pass.host);
        if (!capability.empty())
            return newInput({}, "In");
        return {.gap = fmt::format(
                    "a stand-in for {} that reads the scene. Give that input a texture or a target in the graph",
                    quote(sampler))};
    }

    void wire(EffectPass& pass, const ForeignShader& shader, bool isWhole) {
        std::vector<std::string> unnamed;
        for (const std::string& sampler : samplersOf(shader)) {
            if (pass.pictures.contains(sampler))
                continue;
            if (const Input* input = claim(*pass.origin, [&](const Input& one) { return isNamedAfter(one, sampler); }))
                pass.pictures[sampler] = wired(*input, sampler, pass.host);
            else if (shader.useOf(sampler) != Liveness::None)
                unnamed.push_back(sampler);
        }
        // The main picture has the first pick.
        const std::map<std::string, std::string_view> capabilities = capabilitiesOf(unnamed);
        std::stable_partition(unnamed.begin(), unnamed.end(),
                              [&](const std::string& sampler) { return !capabilities.at(sampler).empty(); });
        for (const std::string& sampler : unnamed) {
            const bool hasMain =
                anyOf(pass.pictures, [](const auto& picture) { return !picture.second.isOpenGlDepth; });
            const std::string_view capability = capabilities.at(sampler);
            pass.pictures[sampler] = pictureFor(
                pass, sampler, capability == "scene_color" && hasMain && !hostName(sampler) ? "" : capability);
        }
        for (auto& [sampler, picture] : pass.pictures)
            if (isWhole && !picture.isOpenGlDepth &&
                (pass.host != Host::Iris || contains(shader.text, sampler + "MipmapEnabled")))
                picture.sampling.mipmaps = Mipmaps::WhenAskedFor;
    }

    const VpfxPack& pack_;
    const std::map<const Entry*, ChosenShader>& chosen_;
    const Limits& limits_;
    Effect effect_;
    std::set<std::string> portedFiles_;
    std::set<std::string> keptFiles_;
    std::set<const Input*> claimed_; ///< Of the present pass.
    std::vector<Program> programs_;
    std::map<std::string, std::size_t> writers_; ///< The program that last drew each target.
    std::map<int, std::size_t> lastPrograms_;    ///< The one that last drew each of Iris's buffers.
};

} // namespace

Signs signsInPack(const VpfxPack& pack, const Entry& file, const Limits& limits) {
    std::set<std::string> names;
    return signsOf(ForeignShader(bundleInPack(pack, file, limits, names), {}, pack.mod, limits), pack.mod);
}

PackPort portShaders(const VpfxPack& pack, const std::map<const Entry*, ChosenShader>& chosen, const Limits& limits) {
    return PackReader(pack, chosen, limits).run();
}

PackPort portGameGraph(const VpfxPack& pack, const Limits& limits) {
    Collection files(pack.archive, limits);
    const Effect effect = readMinecraft(files, pack.graphFile->name(), pack.mod);
    std::set<std::string> replaceable;
    for (const EffectPass& pass : effect.passes) {
        replaceable.insert(pass.fragment.file);
        if (pass.vertex)
            replaceable.insert(pass.vertex->file);
    }
    return portInPlace(effect, pack, replaceable, limits);
}

} // namespace vpfx::port
