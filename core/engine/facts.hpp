#pragma once

#include "core/engine/settings.hpp"
#include "core/pack/flow.hpp"
#include "core/pack/lookalike.hpp"
#include "core/shader/link.hpp"
#include <mutex>

namespace vpfx {

/// A pack whose text has been read, and whose shaders and textures are with the workers, if there are any.
struct PackText {
    /// Throws Cancelled, or Failure for a choice that does not fit the pack's settings.
    PackText(Archive files, Settings chosen, UnitCache& units, CompileService* compiler, const Cancel& cancel,
             const Retuning* retuning = nullptr)
        : settings(std::move(chosen)), read_(readPack(std::move(files), *settings.profile, settings.limits)),
          pack(*read_), tuning(pack.archive, pack.format().shaders(), settings.allChoices()),
          shaders(pack, settings.limits, {tuning.substitutions(), settings.drafts, retuning}, units, compiler, cancel),
          textures(pack, settings.limits, compiler) {}

    const Settings settings;

private:
    const std::unique_ptr<const Pack> read_;

public:
    const Pack& pack;
    const Tuning tuning;
    Shaders shaders;
    Textures textures;
};

struct Editions;
struct Exploration;
struct Rendering;

/// Everything that the rules may know about one pack. Any thread may read it, and copies are cheap.
class Facts {
    struct Shared;
    std::shared_ptr<const Shared> shared_;

public:
    /// Waits for the workers. Throws Cancelled.
    Facts(std::unique_ptr<PackText> text, const Cancel& cancel);

    const Settings& settings;
    const Pack& pack;
    const Graph& graph;
    const Tuning& tuning;
    const Shaders& shaders;
    const Textures& textures;
    std::shared_ptr<const Rendering> rendering;     ///< Null unless it was drawn.
    std::shared_ptr<const Exploration> exploration; ///< Null until `--deep` has run.
    std::shared_ptr<const Editions> editions;       ///< Null until the variants and the other values have been tried.

    [[nodiscard]] const std::vector<Fate>& fates() const;
    /// One for each pass.
    [[nodiscard]] const std::vector<Link>& links() const;
    [[nodiscard]] std::optional<LinkedPack> linked() const { return LinkedPack::of(pack, textures, links()); }
    [[nodiscard]] const Lookalike& lookalike(const std::string& missing) const;
};

} // namespace vpfx
