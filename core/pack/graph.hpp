#pragma once

#include "core/archive/archive.hpp"
#include "core/image/size.hpp"
#include "core/profile/image_kind.hpp"
#include "core/profile/stage.hpp"

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

namespace vpfx {

// What a pack draws, in whichever format it is written. A reader keeps every part that it can make out, sound or not,
// and each part knows its place. What is absent, blank or of the wrong type is empty here, and has no place.

/// A string of the pack's, such as a name or a path.
struct PlacedText {
    std::string text{};
    Place place{}; ///< With its quotes.

    explicit operator bool() const { return place.file != nullptr; }
};

/// One of the images that passes read and write.
struct ImageId {
    ImageKind kind = ImageKind::Screen;
    std::size_t index = 0; ///< Among the graph's targets or its textures, for one of those. Or a WorldLayer.

    auto operator<=>(const ImageId&) const = default; // NOLINT(modernize-use-nullptr)
};

/// An image that the pack declares for its passes to draw into.
struct Target {
    PlacedText id;
    Place place; ///< Of all that is said about it.
    double scale = 1;
    /// As a frame begins, it holds what was left in it so many frames before. 0 if the game keeps nothing.
    std::size_t framesBack = 0;
    bool hasDepth = false;
    Size fixedSize{}; ///< A side that is not 0 stands in place of the scale.
    /// The RGBA8 colour with which each frame begins; if it keeps its pixels, only the first. Nothing if the game
    /// leaves that open.
    std::optional<std::uint32_t> clearColour{};
    bool namesClearColour = false; ///< The pack gives one, so pixels that no pass draws are meant to have it.

    [[nodiscard]] bool keepsPixels() const { return framesBack > 0; }
    [[nodiscard]] Size sizeOn(Size screen) const { return sizeOfTarget(screen, scale, fixedSize); }
    /// What the game allocates for it.
    [[nodiscard]] std::size_t bytesOn(Size screen) const { return sizeOn(screen).area() * (hasDepth ? 8 : 4); }
};

/// A picture file of the pack.
struct Texture {
    PlacedText name;
    Place place;
    PlacedText path;
    const Entry* file = nullptr;
    Filtering filtering{};
};

/// A use of a target's or a texture's name.
struct Reference : PlacedText {
    bool known = false;
    std::string meant{};            ///< The name itself if it is known, else a known one like it, else empty.
    std::optional<ImageId> image{}; ///< What `meant` names.

    [[nodiscard]] bool means(ImageKind kind) const { return image && image->kind == kind; }
};

struct Input {
    Place place;
    PlacedText name;
    Reference target;
    Reference texture;
    bool asksForDepth = false;
    /// What its sampler shows, once the format has had its say: the screen's name may stand for the scene, say. For a
    /// mistyped name it is what was likely meant.
    std::optional<ImageId> reads{};
    Filtering filtering{};

    /// Whether it names exactly one thing, and that thing exists.
    [[nodiscard]] bool resolves() const { return bool(target) != bool(texture) && (target.known || texture.known); }
    [[nodiscard]] std::string samplerName() const;
};

/// A pass's name for one of its shaders: `space:path`.
struct ShaderReference : PlacedText {
    Stage stage = Stage::Vertex;
    std::string space{};
    std::string path{};
    std::string fileName{}; ///< Where in the pack that leads.
    bool wellFormed = false;
    const Entry* file = nullptr;
    bool isGames = false;    ///< The file is our stand-in for a shader of the game's, and no part of the pack.
    bool mayBeGames = false; ///< There is no file, but the game may have one that is not known here.
};

/// The values that a pass gives one uniform block, in the order in which they are stored.
struct ValueBlock {
    struct Value {
        Place place;
        bool isWhole;
        std::vector<double> numbers; ///< One for each component. A matrix is listed row by row.
        std::vector<Place> numberPlaces{};
        PlacedText name{};      ///< Which the game ignores.
        std::size_t offset = 0; ///< In the block, in bytes.

        [[nodiscard]] bool isMatrix() const { return numbers.size() > 4; }
        /// In the order of the block's bytes, where a matrix runs column by column.
        [[nodiscard]] double storedNumber(std::size_t at) const {
            return numbers[isMatrix() ? at % 4 * 4 + at / 4 : at];
        }
    };

    PlacedText name;
    std::vector<Value> values;
    bool isSound = true; ///< Whether every value could be read.

    /// Gives the values their offsets. A game may count 16 bytes for a vector of three, which fills 12.
    void layOut(std::size_t bytesOfThreeNumbers);
};

struct Pass {
    std::size_t index = 0;
    Place place;
    PlacedText label{}; ///< What its author calls it.
    std::array<ShaderReference, 2> shaders{};
    std::vector<Input> inputs{};
    bool areInputsKnown = false; ///< False where a mistake in their list may hide some.
    Place inputsPlace{};         ///< Of the word that opens their list.
    Reference output{};
    std::optional<std::vector<ValueBlock>> blocks{}; ///< Nothing if it does not speak of any.
    bool areBlocksKnown = true;                      ///< False where a mistake in their object may hide some.
    bool isRun = true;        ///< False if the game compiles it, but sees that nothing needs its result.
    std::string effect{};     ///< Its id, where the pack has several.
    bool isPlainCopy = false; ///< A shader of the game's, which leaves the colours of its one input as they are.
    bool isImplied = false;   ///< The pack does not list it: it is what the game does with the result.

    [[nodiscard]] std::span<const ValueBlock> valueBlocks() const {
        return blocks ? std::span(*blocks) : std::span<const ValueBlock>();
    }
    [[nodiscard]] const ShaderReference& shader(Stage stage) const { return shaders[static_cast<std::size_t>(stage)]; }
    [[nodiscard]] const ValueBlock* block(std::string_view blockName) const;
    [[nodiscard]] bool writesScreen() const { return output.known && output.means(ImageKind::Screen); }

    /// Its label, else its number.
    [[nodiscard]] std::string name() const;
    /// "pass `blur`", or "pass 3".
    [[nodiscard]] std::string title() const;
    /// Of its label, else of all of it.
    [[nodiscard]] Place namePlace() const { return label ? label.place : place; }
};

class Graph {
public:
    std::vector<Pass> passes; ///< In the order in which they run.
    /// Those that a file with a syntax error seems to name, so that they are still checked.
    std::vector<ShaderReference> salvagedShaders;
    /// Where the pack names a target outside its passes. A rename must follow these.
    std::vector<PlacedText> otherTargetUses;

    bool mergesLayers = false;   ///< Whether the game leaves it to the passes to lay the WorldLayers over the screen.
    bool cullsClockwise = false; ///< Whether a triangle whose corners go round that way is left undrawn.

    void add(Target target);
    void add(Texture texture);
    /// Nothing happens if there is no such target, or if its own scale is a mistake.
    void setScale(std::string_view target, double scale);
    [[nodiscard]] std::span<Target> targetsToEdit() { return targets_; }
    [[nodiscard]] const std::vector<Target>& targets() const { return targets_; }
    [[nodiscard]] const std::vector<Texture>& textures() const { return textures_; }

    /// The one whose picture the screen ends up with: the last that writes it, or the one whose result that copies.
    /// Some pass must write the screen.
    [[nodiscard]] const Pass& finalPass() const;
    // Each gives null if there is none.
    [[nodiscard]] const Target* target(std::string_view id) const;
    [[nodiscard]] const Texture* texture(std::string_view name) const;
    /// The pack's own target that a reference means. A built-in name means the game's, even if the pack declares it.
    [[nodiscard]] const Target* targetMeantBy(const Reference& reference) const;

private:
    std::vector<Target> targets_;
    std::vector<Texture> textures_;
    std::map<std::string, std::size_t, std::less<>> targetsById_;
    std::map<std::string, std::size_t, std::less<>> texturesByName_;
};

} // namespace vpfx
