#include "core/hosts/credits.hpp"
#include "core/hosts/formula.hpp"
#include "core/hosts/host_words.hpp"
#include "core/hosts/iris_pack.hpp"
#include "core/hosts/iris_uniforms.hpp"
#include "core/hosts/noise.hpp"
#include "core/hosts/readers.hpp"
#include "core/hosts/sloppy_json.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx::port {

namespace {

using Pictures = std::map<std::string, Picture, std::less<>>;

std::string bothStagesOf(const IrisProgram& program) {
    return program.fragment.bundled + '\n' + (program.vertex ? program.vertex->bundled : "");
}

std::string lostPropertyGap(std::string_view key) {
    return fmt::format("{} in `shaders.properties` has no counterpart in VPFX, and is left out", quote(key));
}

/// Of a `vec4` of plain numbers.
std::string clampedColour(const std::string& colour) {
    return colour.find_first_of("123456789", 4) == npos ? std::string(zeros)
                                                        : fmt::format("clamp({}, 0.0, 1.0)", colour);
}

/// Follows what each buffer holds from program to program. Each output of a program is a pass of its own.
class IrisChain {
public:
    IrisChain(Collection& files, const std::string& folder, const VpfxProfile& profile) : files_(files) {
        pack_ = readIrisPack(files, folder, profile, effect_);
        effect_.values = valuesOf({Host::Iris, Host::OldGlsl}, profile);
    }

    Effect run() && {
        for (const IrisProgram& program : pack_.programs)
            addConstantsIn(bothStagesOf(program));
        for (const auto& [key, value] : pack_.properties)
            addConstantsIn(value);
        listLostDirectives();
        addCustomUniforms(pack_.properties, effect_);
        addFixedPictures();
        for (int buffer = 0; buffer < irisBuffers; ++buffer)
            buffers_[buffer] = firstContentOf(buffer);
        for (const IrisProgram& program : pack_.programs)
            addProgram(program);
        if (pack_.programs.empty() || pack_.programs.back().name != "final")
            showFirstBuffer();
        if (!pack_.geometryPrograms.empty())
            effect_.addGap(fmt::format(
                "the pack has {} such as {}, which VPFX cannot run. The chain gets the game's own picture, "
                "without what they do to blocks, light and the sky",
                counted(pack_.geometryPrograms.size(), "geometry program"), quote(pack_.geometryPrograms.back())));
        if (pack_.hasCompute)
            effect_.addGap(
                "the pack has compute or geometry shaders, which VPFX cannot run. What they draw is missing");
        return std::move(effect_);
    }

private:
    void listLostDirectives() {
        for (const auto& [key, value] : pack_.properties)
            listIfLost(WordList::IrisProperty, key, value, "shaders.properties", effect_);
        for (const auto& [name, value] : pack_.constants)
            if (lookUp(WordList::IrisConstant, name))
                listIfLost(WordList::IrisConstant, name, value, "shaders/", effect_);
        for (const auto& [key, value] : pack_.properties)
            if (fitsPatterns("flip.*_pre.*", key) && value == "true")
                effect_.addGap(lostPropertyGap(key));
        // Turning these too would put the light where the game draws no sun.
        if (const auto tilt = pack_.constants.find("sunPathRotation");
            tilt != pack_.constants.end() && leadingNumber(tilt->second) != 0)
            for (const char* name :
                 {"sunPosition", "moonPosition", "shadowLightPosition", "shadowModelView", "shadowModelViewInverse"})
                effect_.values.at(name).gap =
                    "the pack tilts the sun's path with `sunPathRotation`, which VPFX cannot do. The sun, the moon and "
                    "their light stay where the game draws them";
    }

    /// Empty if the pack asks for no shadow map but the usual one.
    [[nodiscard]] std::string gapOfShadowMap() const {
        if (pack_.bendsShadows)
            return "the pack's `shadow.vsh` bends its shadow map, and VPFX's is straight, so shadows fall in the wrong "
                   "places. Make the pack's distortion function return its argument";
        std::vector<std::string> names;
        for (const auto& [list, words] :
             {std::pair(WordList::IrisProperty, &pack_.properties), {WordList::IrisConstant, &pack_.constants}})
            for (const auto& [name, value] : *words)
                if (const HostWord* known = lookUp(list, name);
                    known && known->kind == HostWord::ChangesShadows && !known->isUsual(value))
                    names.push_back(name);
        if (names.empty())
            return "";
        return fmt::format("the pack sets up its shadow map with {}, and VPFX has only its own. Shadows may be "
                           "sharper, or reach further",
                           namedFew(names));
    }

    /// VPFX has no biomes, and 0 stands in for the player's. So each gets a number that is not 0.
    void addConstantsIn(std::string_view text) {
        for (const glsl::Token& word : glsl::tokenize(text))
            if (isIrisConstant(word.text))
                effect_.values.emplace(word.text, Value{std::to_string(effect_.values.size()), intType});
    }

    [[nodiscard]] std::string constantFor(int buffer, std::string_view ending) const {
        return IrisPack::constantFor(buffer, ending, pack_.constants);
    }

    [[nodiscard]] Picture firstContentOf(int buffer) const {
        const std::string name = namesOfIrisBuffer(buffer)[0];
        if (buffer == 0)
            return {};
        const std::string chosen = constantFor(buffer, "ClearColor");
        const bool isPlain = chosen.starts_with("vec4") && chosen.find_first_not_of("0123456789.,-()f \t", 4) == npos;
        const std::string usual = buffer == 1 ? "vec4(1.0)" : "vec4(0.0)";
        const std::string colour = isPlain ? clampedColour(chosen) : usual;
        if (pack_.geometryBuffers.contains(buffer))
            return Picture::flat(
                colour, fmt::format("{} is drawn by the pack's geometry programs, which VPFX cannot run, so one "
                                    "colour stands in. The cookbook gets normals and positions from the depth",
                                    quote(name)));
        if (!chosen.empty() && !isPlain)
            return Picture::flat(
                colour, fmt::format("the clear colour of {} is not written as four numbers, so the usual one stands in",
                                    quote(name)));
        return constantFor(buffer, "Clear") == "false" ? Picture::earlier(name, gapOfFormat(buffer), colour)
                                                       : Picture::flat(colour);
    }

    [[nodiscard]] int channelsOf(int buffer) const {
        const std::string format = constantFor(buffer, "Format");
        return format == "R8" || format == "RG8" || format == "RGB8" ? static_cast<int>(format.size()) - 1 : 4;
    }

    [[nodiscard]] std::string gapOfFormat(int buffer) const {
        const std::string name = namesOfIrisBuffer(buffer)[0];
        if (channelsOf(buffer) < 4 || has(std::array{"", "RGBA", "RGBA8"}, constantFor(buffer, "Format")))
            return "";
        return buffer != 0 && constantFor(buffer, "Clear") == "false" ? wideKeptFormatGap(name) : wideFormatGap(name);
    }

    [[nodiscard]] Dimensions sizeOf(int buffer) const {
        for (const std::string& name : namesOfIrisBuffer(buffer)) {
            const auto sideOf = [](const std::string& number) {
                const std::optional<double> size = leadingNumber(number);
                if (!size)
                    throw Failure("a `size.buffer` in `shaders.properties` has {}, which is neither a number nor an "
                                  "option. Write a number there",
                                  quote(number));
                return (contains(number, ".") ? Side() : Side{1, 1}).times(*size);
            };
            if (const std::vector<std::string> sides = wordsOf(pack_.property("size.buffer." + name));
                sides.size() == 2)
                return {sideOf(sides[0]), sideOf(sides[1])};
        }
        return {};
    }

    Picture textureAt(const std::string& sampler, const std::string& written) {
        if (const auto known = textures_.find(written); known != textures_.end())
            return known->second;
        try {
            if (contains(written, ":") || contains(written, " TEXTURE_"))
                throw Failure("it is one of the game's textures, or raw data. Give that input a PNG in the graph");
            const std::string path =
                files_.follow(pack_.folder + "shaders.properties", written.substr(written.starts_with('/') ? 1 : 0));
            SamplerState sampling{Filter::Nearest, Wrap::Repeat};
            if (files_.holds(path + ".mcmeta")) {
                const SloppyJson meta(path + ".mcmeta", files_.textOf(path + ".mcmeta"), files_.limits);
                if (const json::Node* texture = memberAt(meta.root(), "texture"))
                    sampling = {flagAt(*texture, "blur") ? Filter::Linear : Filter::Nearest,
                                flagAt(*texture, "clamp") ? Wrap::Clamp : Wrap::Repeat};
            }
            effect_.textures.push_back(files_.pictureAt(path));
            return textures_[written] = {Picture::Texture, effect_.textures.size() - 1, sampling};
        } catch (const Failure& failure) {
            // It matters only if the chain reads it.
            return {.gap = fmt::format("the scene stands in for {}: {}", quote(sampler), failure.what())};
        }
    }

    Picture noise() {
        if (const std::string written = pack_.property("texture.noise"); !written.empty())
            return textureAt("noisetex", written);
        const double size = leadingNumber(pack_.constants["noiseTextureResolution"]).value_or(256);
        return addNoise(effect_, "noise", static_cast<std::uint32_t>(std::clamp(size, 1.0, 1024.0)),
                        "`noisetex` is noise as in Iris, but with other random numbers");
    }

    void addFixedPictures() {
        for (const char* name : {"depthtex0", "depthtex1", "depthtex2", "gdepthtex"})
            fixed_[name] = Picture::depth(sceneDepthTarget);
        Picture shadow = Picture::depth(shadowDepthTarget);
        shadow.gap = gapOfShadowMap();
        for (const char* name : {"shadow", "watershadow", "shadowtex0", "shadowtex1", "shadowtex0HW", "shadowtex1HW"})
            fixed_[name] = shadow;
        for (const char* name : {"shadowcolor", "shadowcolor0", "shadowcolor1"})
            fixed_[name] = Picture::flat("vec4(1.0)",
                                         fmt::format("VPFX's shadow map has no colours, so {} is white", quote(name)));
        for (const char* name : {"normals", "specular", "lightmap", "dhDepthTex", "dhDepthTex0", "dhDepthTex1"})
            fixed_[name] =
                Picture::flat("vec4(1.0)", fmt::format("VPFX has nothing like {}, so it is white", quote(name)));

        if (anyOf(pack_.programs,
                  [](const IrisProgram& program) { return contains(bothStagesOf(program), "noisetex"); }))
            fixed_["noisetex"] = noise();
        for (const auto& [key, written] : pack_.properties)
            if (const std::string name = key.substr(key.find('.') + 1); key.starts_with("customTexture."))
                fixed_[name] = textureAt(name, written);
    }

    /// A stage's custom texture takes a buffer's name until a program of that stage draws to the buffer.
    Pictures picturesFor(const IrisProgram& program, const std::string& stage) {
        Pictures pictures = fixed_;
        for (auto [buffer, picture] : buffers_) {
            if (IrisPack::constantFor(buffer, "MipmapEnabled", program.constants) == "true")
                picture.sampling.mipmaps = Mipmaps::Always;
            for (const std::string& name : namesOfIrisBuffer(buffer))
                pictures[name] = picture;
        }
        const std::string prefix = fmt::format("texture.{}.", stage);
        for (const auto& [key, written] : pack_.properties) {
            if (!key.starts_with(prefix))
                continue;
            const std::string sampler = key.substr(prefix.size(), key.find('.', prefix.size()) - prefix.size());
            const std::optional<int> buffer = irisBufferNamed(sampler);
            if (!buffer || !drawnInStage_.contains(*buffer))
                for (const std::string& name : buffer ? namesOfIrisBuffer(*buffer) : std::vector{sampler})
                    pictures[name] = textureAt(sampler, written);
        }
        return pictures;
    }

    [[nodiscard]] std::vector<std::string> gapsOf(const IrisProgram& program) const {
        std::vector<std::string> gaps;
        for (const auto& [key, value] : pack_.properties) {
            const std::vector<std::string_view> parts = split(key, '.');
            if (parts.size() < 2 || parts[1] != program.name)
                continue;
            const std::vector<std::string> numbers = wordsOf(value);
            const bool isDrawn = has(program.outputs.live, irisBufferNamed(parts.back()).value_or(-1));
            const bool isWholeScreen = leadingNumber(value) == 1 &&
                                       allOf(std::span(numbers).subspan(1),
                                             [](const std::string& offset) { return leadingNumber(offset) == 0; });
            if ((parts[0] == "blend" && value != "off") || (parts[0] == "scale" && !isWholeScreen) ||
                (parts[0] == "flip" && (value == "true") != isDrawn))
                gaps.push_back(lostPropertyGap(key));
        }
        return gaps;
    }

    void addProgram(const IrisProgram& program) {
        const std::string stage =
            program.name == "final" ? "composite" : program.name.substr(0, program.name.find_first_of("0123456789"));
        if (std::exchange(stage_, stage) != stage)
            drawnInStage_.clear();
        addCreditsIn(program.fragment.bundled, effect_.credits);
        EffectPass common{.name = program.name,
                          .host = Host::Iris,
                          .vertex = program.vertex,
                          .fragment = program.fragment,
                          .discarded = Discarded::Unknown,
                          .pictures = picturesFor(program, stage),
                          .gaps = gapsOf(program)};
        // A sampler that Iris does not know reads the first texture unit.
        common.otherPictures = common.pictures.at("colortex0");
        if (program.name == "final") {
            effect_.passes.push_back(std::move(common));
            return;
        }
        bytes_ += program.outputs.outputs.size() *
                  (program.fragment.bundled.size() + common.pictures.size() * sizeof(Picture));
        if (bytes_ > files_.limits.allShadersMegabytes * megabyte)
            refuseAt(&Limits::allShadersMegabytes, "the pack's programs are too large together", files_.limits);
        const std::map<int, Picture> before = buffers_;
        for (const auto& [buffer, output] : program.outputs.outputs) {
            const std::string name = namesOfIrisBuffer(buffer)[0];
            // The world is drawn after these stages, over whatever they leave there.
            if (buffer == 0 && (stage == "begin" || stage == "prepare"))
                continue;
            EffectPass& pass = effect_.passes.emplace_back(common);
            pass.name += program.outputs.outputs.size() > 1 ? '_' + name : "";
            pass.output = output;
            pass.size = sizeOf(buffer);
            if (program.outputs.dependsOnOptions) {
                pass.output.unchanged = name + "Before";
                pass.pictures[pass.output.unchanged] = before.at(buffer);
            }
            if (constantFor(buffer, "Format").ends_with('I'))
                pass.gaps.push_back(
                    fmt::format("{} holds whole numbers, and VPFX's targets only colours of 8 bits", quote(name)));
            pass.storage.channels = channelsOf(buffer);
            buffers_[buffer] = {Picture::Drawn, effect_.passes.size() - 1, {}, gapOfFormat(buffer)};
            effect_.lastWriters[name] = effect_.passes.size() - 1;
            drawnInStage_.insert(buffer);
        }
    }

    /// Without `final`, Iris shows `colortex0`.
    void showFirstBuffer() {
        const Picture& shown = buffers_.at(0);
        if (shown.kind != Picture::Drawn)
            throw Failure(
                "this pack has no `deferred`, `composite` or `final` program that draws the picture. VPFX runs only "
                "those, and cannot change how blocks and entities are drawn, so there is nothing to import");
        EffectPass last = effect_.passes[shown.index];
        effect_.passes.push_back(last.size == Dimensions() ? std::move(last) : copyOf(shown, "show"));
    }

    Collection& files_;
    IrisPack pack_;
    Pictures fixed_;
    Pictures textures_; ///< By the path as it is written.
    std::map<int, Picture> buffers_;
    std::string stage_;
    std::set<int> drawnInStage_;
    std::size_t bytes_ = 0; ///< That the passes so far take.
    Effect effect_;
};

} // namespace

Effect readIris(Collection& files, const std::string& folder, const VpfxProfile& profile) {
    return IrisChain(files, folder, profile).run();
}

} // namespace vpfx::port
