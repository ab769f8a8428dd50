#pragma once

#include "core/archive/archive.hpp"
#include "core/pack/format.hpp"
#include "core/pack/graph.hpp"
#include "core/pack/reading.hpp"
#include "core/profile/profile.hpp"

#include <memory>
#include <optional>
#include <string>

namespace vpfx {

/// A kind of fault whose outcome depends on the game, and on the effect that has it.
enum class Mishap { None, NotListed, EffectRefused, TargetRefused, NotCompiled, NotSupplied, NotLoaded };

/// A pack's files, as one version of the game reads them for one effect. A format's reader derives from this, and keeps
/// there what only its own rules need.
class Pack {
    const std::shared_ptr<const Archive> files_;

public:
    Pack(std::shared_ptr<const Archive> files, Reading how)
        : files_(std::move(files)), reading(std::move(how)), profile(*reading.game), archive(*files_),
          limit(archive.limit) {}
    Pack(const Pack&) = delete;
    Pack& operator=(const Pack&) = delete;
    virtual ~Pack() = default;

    const Reading reading;
    const Profile& profile;
    const Archive& archive;
    std::optional<LimitHit> limit; ///< That kept it from being read.
    PlacedText id;
    PlacedText name;
    PlacedText version;
    const Entry* graphFile = nullptr; ///< The one most likely meant, if the manifest does not lead to one.
    Graph graph;
    bool isTooOld = false;  ///< It is written for a game that is not known here, and can only be imported.
    bool isDormant = false; ///< The game never runs this effect by itself, so nothing in it is an error.
    std::string drawnAs{};  ///< A sentence, if the game draws it otherwise than it does most packs.

    [[nodiscard]] const Format& format() const { return *profile.format; }
    [[nodiscard]] const std::shared_ptr<const Archive>& sharedArchive() const { return files_; }
    /// The target, if the pack declares it, and no built-in one of that id comes first.
    [[nodiscard]] const Target* customTarget(std::string_view targetId) const {
        return profile.builtinTarget(targetId) && !profile.hidesBuiltinTargets ? nullptr : graph.target(targetId);
    }

    /// Whether the game reads this file.
    [[nodiscard]] virtual bool uses(std::string_view file) const = 0;
    /// Whether the game puts this shader's text together, even if no pass uses it.
    [[nodiscard]] virtual bool loadsEvenIfUnused(std::string_view file) const = 0;
    /// Whether this is the reading in which to compile a shader that its passes do not use.
    [[nodiscard]] virtual bool mayCompileAlone(std::string_view /*file*/) const { return true; }
    /// For a place in the manifest or the graph: the keys that lead to it, as a report's `pointer`.
    [[nodiscard]] virtual std::optional<std::string> pointerTo(const Place& place) const = 0;
    /// Whether it has shaders that draw the world otherwise, and that our scenes are drawn without.
    [[nodiscard]] virtual bool replacesCoreShaders() const { return false; }
    /// What the player sees. Empty where the rule's own words hold.
    [[nodiscard]] virtual std::string outcomeOf(Mishap /*mishap*/) const { return {}; }
    /// One plain file name. `variant` is that of which these are the files, if any.
    [[nodiscard]] virtual std::string zipName(std::string_view variant) const = 0;
    /// What to do with its finished zip.
    [[nodiscard]] virtual std::string howToPlay() const = 0;
    /// Is told whether a shader declares the `sizesBlock` or one of its pass's own. Gives true if the game draws the
    /// pack in another way than usual, and the graph has been changed to match.
    virtual bool chooseBackEnd(bool /*declaresPassBlock*/) { return false; }
};

/// Its first reading. Throws Failure for a choice that the pack does not offer.
inline std::unique_ptr<Pack> readPack(Archive files, const Limits& limits, const ReadingChoice& choice = {}) {
    const Format& format = formatOf(files);
    const Reading reading = format.readingsOf(files, choice, limits).front();
    return format.read(std::make_shared<const Archive>(std::move(files)), reading, limits);
}

} // namespace vpfx
