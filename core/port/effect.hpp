#pragma once

#include "core/formats/vpfx/host_names.hpp"
#include "core/formats/vpfx/wiring.hpp"
#include "core/port/value.hpp"

namespace vpfx::port {

// A foreign effect, as a host's reader describes it: what that host would do, with no thought yet of what VPFX can.
// A `gap` says where the pack will differ from the host, and what to do about that. It is empty if nothing differs.

/// Of one shader's uniforms and varyings, or of an effect's inputs.
inline constexpr std::size_t mostDeclared = 2048;

/// Transparent black.
inline constexpr std::string_view zeros = "vec4(0.0)";

/// A width or a height.
struct Side {
    double share = 1;         ///< Of the screen's.
    std::uint32_t pixels = 0; ///< If this is not 0, the side is fixed.
    std::string formula{}; ///< If there is one, it gives the pixels in GLSL, and `share` is the most that they come to.

    [[nodiscard]] Side times(double factor) const;
    bool operator==(const Side&) const = default;
};

/// The size of a pass's picture. A target of VPFX has the screen's shape and is no larger. So a larger picture is cut
/// down to that, and one of another shape takes the bottom left corner of its target.
struct Dimensions {
    Side width{};
    Side height{};

    static Dimensions scaled(double share) { return {{share}, {share}}; }
    [[nodiscard]] bool isOnePixel() const { return width.pixels == 1 && height.pixels == 1; }
    /// Of the target that holds it.
    [[nodiscard]] double scale() const;
    [[nodiscard]] bool fillsTarget() const;
    /// In pixels, as a `vec2`.
    [[nodiscard]] std::string glsl() const;
    /// Likewise, of the target that holds it.
    [[nodiscard]] std::string targetGlsl() const { return fillsTarget() ? glsl() : scaled(scale()).glsl(); }
    bool operator==(const Dimensions&) const = default;
};

enum class Filter { Linear, Nearest };
enum class Wrap { Clamp, Border, Repeat, Mirror };
enum class Mipmaps { None, WhenAskedFor, Always };

struct SamplerState {
    Filter filter = Filter::Linear;
    Wrap wrap = Wrap::Clamp;
    bool isFlipped = false; ///< Whether the host's y runs against the way in which VPFX holds the picture.
    Mipmaps mipmaps = Mipmaps::None;
};

/// What one of the host's samplers shows.
struct Picture {
    enum Kind {
        Input,   ///< What the game gives, or what the author of a pack has wired.
        Drawn,   ///< The result of the pass `index`.
        Earlier, ///< What the host's `buffer` held as the last frame ended; before that, `colour`.
        Texture, ///< The effect's texture `index`.
        Colour,  ///< One colour all over.
    };
    Kind kind = Input;
    std::size_t index = 0;
    SamplerState sampling{};
    std::string gap{};
    std::string colour{};
    std::string buffer{};
    /// If it lies in a target, whose owner may change its scale: the size that the shader goes on seeing.
    std::optional<Dimensions> targetSize{};

    // For an Input.
    InputSource source{std::string(sceneColorTarget)};
    std::string inputName{}; ///< If it is not to be named after the host's sampler.
    SamplerState given{};    ///< What VPFX's own sampler does.
    bool isOpenGlDepth = false;

    static Picture drawnBy(std::size_t pass) { return {Drawn, pass}; }
    static Picture flat(std::string colour, std::string gap = {}) {
        return {Colour, 0, {}, std::move(gap), std::move(colour)};
    }
    /// The scene's or the shadow's, as OpenGL has it: 1 is far away.
    static Picture depth(std::string_view target);
    static Picture earlier(std::string buffer, std::string gap = {}, std::string start = std::string(zeros)) {
        return {Earlier, 0, {}, std::move(gap), std::move(start), std::move(buffer)};
    }

    [[nodiscard]] bool isFromPass() const { return kind == Drawn || kind == Earlier; }
};

/// What the host lets a user adjust. It becomes a setting, or one for each of its components.
struct Parameter {
    struct Component {
        double value = 0;
        std::vector<double> choices{};
        bool isHostsList = false; ///< Rather than one that was made for it from a range.
    };
    std::string name;
    glsl::Type type; ///< `float`, `int`, `bool`, `vec2`, `vec3` or `vec4`.
    std::string label;
    std::vector<Component> components;
    std::string_view letters = "xyzw";
};

enum class PortExtent {
    Keep,   ///< It is a VPFX shader.
    Strays, ///< It is one, but for a few foreign names.
    Whole,
};

struct ShaderText {
    std::string file;    ///< The name that it should have in the pack.
    std::string bundled; ///< With its includes: see bundle.hpp.
    PortExtent treatment = PortExtent::Whole;
};

/// What a host's buffer does to a colour that is stored in it.
struct Storage {
    bool isSrgb = false;
    int channels = 4;
    bool blendsOverNothing = false; ///< By its alpha, over transparent black.
};

/// What `discard` leaves in a pixel.
enum class Discarded { Unknown, Cleared, AsInVpfx };

/// Which of a shader's outputs is its pass's result.
struct OutputChoice {
    int number = 0;
    std::string macro{};     ///< If that hangs on the shader's settings: a macro that is the number, or -1 for none.
    std::string unchanged{}; ///< The picture that is the result where none is.
};

struct EffectPass {
    std::string name{};
    Host host = Host::None;
    std::optional<ShaderText> vertex{};
    ShaderText fragment{};
    Dimensions size{};
    Storage storage{};
    Discarded discarded = Discarded::Cleared;
    /// Whether the host may give the pixel's place under a name that is not known here.
    bool mayGiveOtherVaryings = true;
    std::map<std::string, Picture, std::less<>> pictures{};
    std::optional<Picture> otherPictures{}; ///< For a sampler that the host does not know.
    Values values{};
    /// What the host's own vertex shader would give, where the effect does not bring one.
    Values varyings{};
    std::vector<std::string> gaps{};

    OutputChoice output{};

    /// For a port in place: the pack's pass, or the one before which this is added.
    const Pass* origin = nullptr;
    bool isAdded = false;

    [[nodiscard]] bool isPacksOwn() const { return origin && !isAdded; }
};

struct TextureFile {
    std::string name;
    std::string png;
};

struct Credits {
    std::string author{};
    std::string description{};
    std::string licence{};
    std::vector<NewFile> notices{}; ///< Licence files.
};

struct Effect {
    std::string kind{};   ///< "an ISF filter".
    std::string source{}; ///< The name of its file or folder.
    std::string title{};
    Credits credits{};
    std::vector<EffectPass> passes{};
    std::size_t passesAfterScreen = 0; ///< They draw only for the next frame.
    /// For each of the host's buffers, the last pass of a frame that draws it.
    std::map<std::string, std::size_t> lastWriters{};
    std::vector<TextureFile> textures{};
    std::vector<Parameter> parameters{};
    Values values{};
    bool followsOthers = false;         ///< Whether another effect's target is to take the scene's place.
    bool takesPixelSize = false;        ///< Whether it draws on a scene of large pixels, whose size the user chooses.
    std::vector<std::string> remarks{}; ///< What its new owner should know, though the picture is right.
    std::vector<std::string> gaps{};    ///< Those that belong to no one pass.

    [[nodiscard]] std::size_t screenPass() const { return passes.size() - 1 - passesAfterScreen; }

    // Each adds one, unless it is there.
    void remark(std::string text);
    void addGap(std::string text);
};

/// Those of the names in `hostNames` that are values of these hosts. Iris's include those that VPFX took from it.
Values valuesOf(std::initializer_list<Host> hosts, const VpfxProfile& profile);

/// For a shader that stands by itself, and so may come from any host but those that have a header of their own.
inline Values valuesOfAnyHost(const VpfxProfile& profile) {
    return valuesOf({Host::None, Host::OldGlsl, Host::Minecraft, Host::Iris, Host::Shadertoy}, profile);
}

/// For a buffer of floats, or of more than 8 bits.
std::string wideFormatGap(std::string_view buffer);
/// Likewise, for one that lasts from frame to frame.
std::string wideKeptFormatGap(std::string_view buffer);

/// A pass that draws one picture as it is.
EffectPass copyOf(Picture picture, std::string name);

/// As GLSL spells a float.
std::string floatText(double number);
/// `Name` of `name`.
std::string capitalised(std::string_view name);
/// A name like this one that the game can find, as one part of a path.
std::string asFileName(std::string_view text);
/// Text that can stand after `//`, whoever wrote it.
std::string asComment(std::string_view text);

} // namespace vpfx::port
