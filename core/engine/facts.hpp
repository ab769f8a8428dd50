#pragma once

#include "core/engine/config.hpp"
#include "core/pack/flow.hpp"
#include "core/pack/lookalike.hpp"
#include "core/shader/link.hpp"
#include <mutex>

namespace vpfx {

/// Throws Failure if a variant sets the scale of a target that the pack does not have. A broken graph may hide one.
void checkScales(const Pack& pack, const Variant& variant);
/// One reading of a pack, whose text has been read, and whose shaders and textures are with the workers, if there are
/// any.
struct PackText {
    /// What it shares with another reading or edition of the same files.
    struct Shared {
        const Tuning* marks = nullptr;
        const SettingsChange* change = nullptr;
    };

    /// Throws Cancelled, or Failure for a choice that does not fit the pack. One of a name that is no setting is left
    /// for `requireKnownChoices`, since another reading may have it.
    PackText(std::shared_ptr<const Archive> files, Config chosen, UnitCache& units, CompileService* compiler,
             const Cancel& cancel, Shared shared);

    const Config config;
    const std::vector<Reading> readings; ///< This one is the first.

private:
    friend class Facts;

    const std::unique_ptr<Pack> read_;
    Tuning tuned_;

public:
    const Pack& pack = *read_;
    const Tuning& tuning = tuned_;
    Shaders shaders;
    Textures textures;
    bool hasOtherValues = false;                   ///< In its graph, than those that are written there.
    std::vector<std::unique_ptr<PackText>> others; ///< The rest of the readings, if they have been read.

    /// Throws Failure.
    void requireKnownChoices() const;
};

struct JudgedReading;
struct Editions;
struct DeepResult;
struct RenderResult;

/// Everything that the rules may know about one pack. Any thread may read it, and copies are cheap.
class Facts {
    struct Shared;
    std::shared_ptr<const Shared> shared_;

public:
    /// Waits for the workers. Throws Cancelled.
    Facts(std::unique_ptr<PackText> text, const Cancel& cancel);

    const Config& config;
    const Pack& pack;
    const Graph& graph;
    const Tuning& tuning;
    const Shaders& shaders;
    const Textures& textures;
    std::shared_ptr<const RenderResult> rendering; ///< Null unless it was drawn.
    std::shared_ptr<const DeepResult> deepResult;  ///< Null until `--deep` has run.
    std::shared_ptr<const Editions> editions;      ///< Null until the variants and the other values have been tried.
    /// The pack's other effects, and its effects in other games.
    std::vector<std::shared_ptr<const JudgedReading>> others;

    [[nodiscard]] const std::vector<Fate>& fates() const;
    /// One for each pass.
    [[nodiscard]] const std::vector<Link>& links() const;
    [[nodiscard]] std::optional<LinkedPack> linked() const { return LinkedPack::of(pack, textures, links()); }
    [[nodiscard]] const Lookalike& lookalike(const std::string& missing) const;
};

} // namespace vpfx
