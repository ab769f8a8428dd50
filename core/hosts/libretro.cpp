#include "core/hosts/credits.hpp"
#include "core/hosts/foreign_formats.hpp"
#include "core/hosts/host_words.hpp"
#include "core/hosts/libretro_preset.hpp"
#include "core/hosts/readers.hpp"
#include "core/port/conditions.hpp"
#include "core/port/words.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx::port {

// RetroArch's OpenGL driver holds each picture with its top row first, and turns it over only when it draws the screen.
// The pack does the same, so its targets are upside down, and `gl_FragCoord` is what each shader expects.

namespace {

constexpr std::string_view shrinkingShader = R"(#version 330
uniform sampler2D scene;
uniform vec2 size;
in vec2 texCoord;
out vec4 result;

// Each large pixel is the mean of 16 places in it.
void main() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 16; ++i)
        sum += texture(scene, texCoord + (vec2(i & 3, i >> 2) - 1.5) * 0.25 / size).rgb;
    result = vec4(sum / 16.0, 1.0);
}
)";

/// The source of one frame ago, of two, and so on.
constexpr std::array earlierSources{"Prev", "Prev1", "Prev2", "Prev3", "Prev4", "Prev5", "Prev6"};

Wrap wrapNamed(std::string_view name) {
    const std::map<std::string_view, Wrap> wraps{
        {"clamp_to_edge", Wrap::Clamp}, {"repeat", Wrap::Repeat}, {"mirrored_repeat", Wrap::Mirror}};
    return wraps.contains(name) ? wraps.at(name) : Wrap::Border;
}

/// The source, or what a pass drew, as the next pass's keys say to sample it.
struct Frame {
    Picture picture;
    Dimensions size;
    std::string alias{};
};

class LibretroReader {
public:
    LibretroReader(Collection& files, const std::string& path) : files_(files), path_(path), preset_(files, path) {}

    Effect run(int pixelSize) && {
        constexpr double mostPasses = 64; // more than RetroArch takes
        const double count = preset_.number("shaders").value_or(0);
        if (count < 1 || count > mostPasses)
            throw Failure("{} must say `shaders = N`, with N from 1 to {}. Check that it is a RetroArch preset",
                          quote(path_), mostPasses);
        readTextures();
        addSource(pixelSize);
        findFeedback(static_cast<int>(count));
        for (int index = 0; index < static_cast<int>(count); ++index)
            addPass(index, index + 1 == static_cast<int>(count));
        if (needsCopy_) {
            frames_.back().picture.sampling = {.filter = Filter::Nearest, .isFlipped = true};
            effect_.passes.push_back(copyOf(frames_.back().picture, "show"));
        }
        keepSources();
        checkKeys();
        if (pixelSize == 1)
            effect_.remarks.emplace_back("CRT, handheld and upscaling effects need large source pixels to show: for "
                                         "those, import it with `--pixel-size 4`");
        return std::move(effect_);
    }

private:
    /// RetroArch reads a key that is not its own only as a texture's path or a parameter's value.
    void checkKeys() {
        std::vector<std::string> unused;
        for (const std::string& key : preset_.keys()) {
            const bool mayBeParameter = preset_.number(key) && !lookUp(WordList::LibretroPreset, key);
            const bool isPicture = textures_.contains(key) || lower(preset_.text(key)).ends_with(".png");
            if (!mayBeParameter && !isPicture)
                listIfLost(WordList::LibretroPreset, key, preset_.text(key), baseName(path_), effect_);
            else if (mayBeParameter &&
                     !anyOf(effect_.parameters, [&](const Parameter& one) { return one.name == key; }))
                unused.push_back(key);
        }
        if (!unused.empty())
            effect_.remark(fmt::format(
                "the preset sets {}, which none of its shaders has as a parameter. RetroArch ignores that too",
                namedFew(unused)));
    }

    void readTextures() {
        const std::string names = preset_.text("textures");
        for (const std::string_view name : split(names, ';')) {
            if (name.empty())
                continue;
            const std::string key(name);
            const SamplerState sampling{preset_.flag(key + "_linear").value_or(true) ? Filter::Linear : Filter::Nearest,
                                        wrapNamed(preset_.text(key + "_wrap_mode")), false,
                                        preset_.flag(key + "_mipmap").value_or(false) ? Mipmaps::Always
                                                                                      : Mipmaps::None};
            textures_[key] = {Picture::Texture, effect_.textures.size(), sampling};
            effect_.textures.push_back(files_.pictureAt(preset_.path(key)));
        }
    }

    void addSource(int pixelSize) {
        const Dimensions size{Side().times(1.0 / pixelSize), Side().times(1.0 / pixelSize)};
        effect_.takesPixelSize = true;
        frames_.push_back({pixelSize == 1 ? Picture() : Picture::drawnBy(0), size});
        if (pixelSize > 1)
            effect_.passes.push_back({.name = "large_pixels",
                                      .fragment = {"shaders/large_pixels.fsh", std::string(shrinkingShader)},
                                      .size = size,
                                      .pictures = {{"scene", {}}},
                                      .values = {{"size", {Expression::PassSize, vec2Type}}}});
    }

    /// As the frame ends, each earlier source moves one further back.
    void keepSources() {
        const Frame& source = frames_.front();
        for (std::size_t back = earlierSources.size(); back-- > 0;) {
            Picture newer = back == 0 ? source.picture : Picture::earlier(earlierSources.at(back - 1));
            newer.sampling = {};
            effect_.lastWriters[earlierSources.at(back)] = effect_.passes.size();
            EffectPass& copy = effect_.passes.emplace_back(copyOf(std::move(newer), "earlier_scene"));
            copy.name = fmt::format("scene_{}_ago", back + 1);
            copy.size = source.size;
            ++effect_.passesAfterScreen;
        }
    }

    /// RetroArch keeps the picture of one pass, if that has a buffer. Otherwise the source stands in there too.
    void findFeedback(int passes) {
        const double chosen = preset_.number("feedback_pass").value_or(-1);
        if (chosen < 0 || chosen >= passes)
            return;
        const int index = static_cast<int>(chosen);
        Dimensions size = frames_.front().size;
        if (index + 1 == passes && !sizeOf(index, size))
            return;
        for (int before = 0; before <= index; ++before)
            size = sizeOf(before, size).value_or(size);
        const bool isFloat = preset_.flag(keyOf("float_framebuffer", index)).value_or(false);
        feedback_ = {Picture::earlier("Feedback", isFloat ? wideKeptFormatGap("FeedbackTexture") : ""), size};
        feedback_->picture.sampling = samplingOf(index + 1);
        feedbackPass_ = index;
    }

    /// How a pass samples the picture before it.
    [[nodiscard]] SamplerState samplingOf(int index) const {
        return {
            .filter = preset_.flag(keyOf("filter_linear", index)).value_or(false) ? Filter::Linear : Filter::Nearest,
            .wrap = wrapNamed(preset_.text(keyOf("wrap_mode", index))),
            .isFlipped = index == 0,
            .mipmaps = preset_.flag(keyOf("mipmap_input", index)).value_or(false) ? Mipmaps::Always : Mipmaps::None};
    }

    [[nodiscard]] std::string keyOf(std::string_view name, int index) const { return fmt::format("{}{}", name, index); }

    /// Nothing if the preset gives the pass no size.
    [[nodiscard]] std::optional<Dimensions> sizeOf(int index, const Dimensions& input) const {
        const std::string both = preset_.text(keyOf("scale_type", index));
        bool isGiven = false;
        const auto sideOf = [&](std::string_view axis, const Side& source) {
            const std::string type =
                both.empty() ? preset_.text(keyOf(fmt::format("scale_type_{}", axis), index)) : both;
            const double scale = preset_.number(keyOf("scale", index))
                                     .value_or(preset_.number(keyOf(fmt::format("scale_{}", axis), index)).value_or(1));
            isGiven = isGiven || !type.empty();
            if (!has(std::array{"", "source", "viewport", "absolute"}, type))
                throw Failure("{} gives pass {} the scale type {}, which RetroArch refuses too. Write `source`, "
                              "`viewport` or `absolute`",
                              quote(path_), index, quote(type));
            if (type == "absolute")
                return Side{1, 1}.times(scale);
            return (type == "viewport" ? Side() : source).times(scale);
        };
        const Dimensions size{sideOf("x", input.width), sideOf("y", input.height)};
        return isGiven ? std::optional(size) : std::nullopt;
    }

    /// Each name of a picture comes with its sizes and its coordinates. VPFX pads no picture, so its two sizes are one.
    static void offer(EffectPass& pass, const std::string& prefix, const Frame& frame) {
        pass.pictures.emplace(prefix + "Texture", frame.picture);
        pass.values.emplace(prefix + "TextureSize", Value{frame.size.glsl(), vec2Type});
        pass.values.emplace(prefix + "InputSize", Value{frame.size.glsl(), vec2Type});
        pass.values.emplace(prefix + "TexCoord", pass.values.at("TexCoord"));
    }

    void offerFrames(EffectPass& pass) const {
        offer(pass, "", frames_.back());
        offer(pass, "ruby", frames_.back());
        offer(pass, "Orig", frames_.front());
        offer(pass, "rubyOrig", frames_.front());
        for (std::size_t at = 0; at < frames_.size(); ++at) {
            offer(pass, fmt::format("PassPrev{}", frames_.size() - at), frames_[at]);
            if (at > 0)
                offer(pass, fmt::format("Pass{}", at), frames_[at]);
            if (!frames_[at].alias.empty())
                offer(pass, frames_[at].alias, frames_[at]);
        }
        for (const char* name : earlierSources) {
            Frame earlier{Picture::earlier(name), frames_.front().size};
            earlier.picture.sampling = frames_.front().picture.sampling;
            offer(pass, name, earlier);
        }
        offer(pass, "Feedback", feedback_.value_or(frames_.front()));
        pass.pictures.insert(textures_.begin(), textures_.end());
        // A sampler that is never set reads the first texture unit.
        pass.otherPictures = frames_.back().picture;
    }

    [[nodiscard]] Values valuesFor(int index, bool drawsScreen) const {
        const Value coordinate{Expression::of(drawsScreen ? "vec2(@corner.x, 1.0 - @corner.y)" : "@corner"), vec2Type};
        const double period = std::min(preset_.number(keyOf("frame_count_mod", index)).value_or(0), 1e9);
        Values values{
            {"VertexCoord", {Expression::Corner, vec2Type}},
            {"TexCoord", coordinate},
            {"LUTTexCoord", coordinate},
            {"Color", {"vec4(1.0)", vec4Type}},
            {"COLOR", {"vec4(0.0, 0.0, 0.0, 1.0)", vec4Type}},
            {"MVPMatrix", {std::string(unitSquareToScreen), mat4Type, "", Value::PlacesQuad}},
            {"OutputSize", {Expression::PassSize, vec2Type}},
            {"FinalViewportSize", {"vpfx_ViewSize", vec2Type}},
            {"FrameDirection", {"1", intType}},
            {"FrameCount",
             {period >= 1 ? fmt::format("int(vpfx_FrameIndex) % {:.0f}", period) : "int(vpfx_FrameIndex)", intType}},
            {"FrameTimeDelta", {"int(vpfx_DeltaTime * 1e6)", intType}},
            {"Rotation", {"0", intType}},
            {"OriginalFPS", {"60.0", floatType}},
            {"OriginalAspect", {"vpfx_ViewSize.x / vpfx_ViewSize.y", floatType}},
            {"OriginalAspectRotated", {"vpfx_ViewSize.x / vpfx_ViewSize.y", floatType}}};
        for (const auto& [name, value] : Values(values))
            values["ruby" + name] = value;
        return values;
    }

    [[nodiscard]] ShaderText stageOf(const std::string& path, std::string_view text, Stage stage) const {
        KnownMacros macros = macrosOfOpenGl(text);
        macros["PARAMETER_UNIFORM"] = "1";
        macros["VERTEX"] = macros["FRAGMENT"] = std::nullopt;
        macros[stage == Stage::Vertex ? "VERTEX" : "FRAGMENT"] = "1";
        for (int index = 0; !preset_.text(keyOf("shader", index)).empty(); ++index)
            if (const std::string alias = preset_.text(keyOf("alias", index)); !alias.empty())
                macros[alias + "_ALIAS"] = "1";
        return {shaderNameFor(path, stage), settle(text, macros, files_.limits)};
    }

    void addPass(int index, bool isLast) {
        const std::string path = preset_.path(keyOf("shader", index));
        const std::string source = files_.textOf(path);
        if (!isLibretroShader(source))
            throw Failure(
                "{} is not one of libretro's GLSL shaders, which have a `VERTEX` and a `FRAGMENT` part. Use the "
                "preset from the collection `shaders_glsl`",
                quote(path));
        addCreditsIn(source, effect_.credits);
        addNoticesNear(std::string(folderOf(path.starts_with("../") ? "" : path)), files_, effect_.credits);
        const std::string text = takeParameters(source, preset_, effect_);

        frames_.back().picture.sampling = samplingOf(index);
        isFeedbackRead_ = isFeedbackRead_ || contains(text, "FeedbackTexture");

        // A last pass that has a size is drawn to a buffer, and that to the screen. Few shaders can tell the
        // difference.
        const std::optional<Dimensions> size = sizeOf(index, frames_.back().size);
        const bool knowsWhichWayIsUp =
            hasWord(text, "gl_FragCoord") || hasWord(text, "dFdy") || timesSpelled(text, "VertexCoord") > 5;
        const bool isFedBack = index == feedbackPass_ && isFeedbackRead_;
        const bool drawsScreen = isLast && (!size || (*size == Dimensions() && !knowsWhichWayIsUp && !isFedBack));
        if (index == feedbackPass_)
            effect_.lastWriters["Feedback"] = effect_.passes.size();
        needsCopy_ = !drawsScreen;

        EffectPass pass{.name = stemOf(path),
                        .host = Host::Libretro,
                        .vertex = stageOf(path, text, Stage::Vertex),
                        .fragment = stageOf(path, text, Stage::Fragment),
                        .size = drawsScreen ? Dimensions() : size.value_or(frames_.back().size),
                        .values = valuesFor(index, drawsScreen)};
        offerFrames(pass);
        Frame drawn{Picture::drawnBy(effect_.passes.size()), pass.size, preset_.text(keyOf("alias", index))};
        const bool isFloat = preset_.flag(keyOf("float_framebuffer", index)).value_or(false);
        if (isFloat && !isLast)
            drawn.picture.gap = wideFormatGap(pass.name);
        pass.storage.isSrgb = !isLast && !isFloat && preset_.flag(keyOf("srgb_framebuffer", index)).value_or(false);
        frames_.push_back(std::move(drawn));
        effect_.passes.push_back(std::move(pass));
    }

    Collection& files_;
    const std::string& path_;
    Preset preset_;
    std::map<std::string, Picture, std::less<>> textures_;
    std::vector<Frame> frames_;
    std::optional<Frame> feedback_;
    std::optional<int> feedbackPass_;
    bool isFeedbackRead_ = false; ///< By the passes so far.
    bool needsCopy_ = false;
    Effect effect_;
};

} // namespace

Effect readLibretro(Collection& files, const std::string& path, int pixelSize) {
    return LibretroReader(files, path).run(pixelSize);
}

} // namespace vpfx::port
