#pragma once

#include "core/edit/input_sources.hpp"
#include "core/engine/facts.hpp"

namespace vpfx {

/// Parts of a graph that are to go.
struct SpareParts {
    std::set<const Pass*> passes;
    std::set<const Input*> inputs;
    std::set<const Input*> sources; ///< These inputs must stay, but may as well show the scene.
};

/// The changes to a pack's manifest and graph that rules, the editor and `pack` ask for, in the format's own syntax.
/// Each gives nothing where those files are too broken for it.
class PackEditor {
public:
    PackEditor() = default;
    PackEditor(const PackEditor&) = delete;
    PackEditor& operator=(const PackEditor&) = delete;
    virtual ~PackEditor() = default;

    /// With all else that the new input needs.
    [[nodiscard]] virtual std::vector<Edit> addInput(const Pack& pack, const Pass& pass, std::string_view input,
                                                     const InputSource& source) const = 0;

    /// Gives a pass a list of values that fills a block with these members.
    [[nodiscard]] virtual std::vector<Edit> giveValues(const Pack& /*pack*/, const Pass& /*pass*/,
                                                       const Resource& /*block*/) const {
        return {};
    }
    /// What makes a target hold the last frame's pixels.
    [[nodiscard]] virtual std::vector<Edit> keepPixels(const Pack& pack, const Target& target) const = 0;

    /// Adds a last pass, which takes what the screen got before. `fragment` must have been read; if it is blank, it is
    /// given some text. Nothing if the game could not find the file, or if the passes so far leave parts of the scene
    /// showing, which a target would lose.
    [[nodiscard]] virtual std::optional<Fix> addPassFor(const PackText& text, const Shader& fragment) const = 0;
    /// Likewise, with a new file for its shader.
    [[nodiscard]] virtual std::optional<Fix> addNewPass(const PackText& text) const = 0;

    /// The edits with which the manifest, the graph and the includes still find these files and folders once they have
    /// moved. A reference that could not name the new place stays as it is.
    [[nodiscard]] virtual std::vector<Edit> followMoves(const Pack& pack, const Limits& limits,
                                                        const std::vector<Rename>& moves) const = 0;

    [[nodiscard]] virtual std::vector<Edit> setScale(const Pack& pack, const Target& target, double scale) const = 0;
    /// Takes these out, with the targets, textures and capabilities that only they needed. The pack must load.
    [[nodiscard]] virtual std::vector<Edit> takeOut(const Pack& pack, const SpareParts& parts) const = 0;

    /// Throws Failure if `giveOwnIdentity` could not serve this variant, once the pack loads.
    virtual void checkVariant(const Pack& pack, const Variant& variant) const = 0;
    /// What lets players keep a variant beside the pack, such as an id and a name of its own. The pack must load.
    [[nodiscard]] virtual std::vector<Edit> giveOwnIdentity(const Pack& pack, const Variant& variant) const = 0;
};

} // namespace vpfx
