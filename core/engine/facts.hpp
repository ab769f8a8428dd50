#pragma once

#include "core/engine/settings.hpp"
#include "core/pack/flow.hpp"
#include "core/pack/lookalike.hpp"
#include "core/render/frame.hpp"
#include "core/shader/link.hpp"
#include <mutex>

namespace vpfx {

/// A pack whose text has been read, and whose shaders and textures are with the workers, if there are any.
struct PackText {
    /// Throws Cancelled, or Failure for a choice that does not fit the pack's settings.
    PackText(Archive files, Settings chosen, UnitCache& units, CompileService* compiler, const Cancel& cancel,
             const Retuning* retuning = nullptr)
        : settings(std::move(chosen)), pack(std::move(files), *settings.profile, settings.limits),
          tuning(pack.archive, settings.allChoices()),
          shaders(pack, settings.limits, {tuning.substitutions(), settings.drafts, retuning}, units, compiler, cancel),
          textures(pack, settings.limits, compiler) {}

    const Settings settings;
    const Pack pack;
    const Tuning tuning;
    Shaders shaders;
    Textures textures;
};

struct Editions;

/// Everything that the rules may know about one pack. Any thread may read it, and copies share all but what was drawn.
class Facts {
    struct Shared;
    std::shared_ptr<const Shared> shared_;

public:
    /// Waits for the workers. Throws Cancelled.
    Facts(std::unique_ptr<PackText> text, const Cancel& cancel);

    const Settings& settings;
    const Pack& pack;
    const Tuning& tuning;
    const Shaders& shaders;
    const Textures& textures;
    std::optional<Rendering> rendering;
    std::optional<Exploration> exploration;   ///< What `--deep` found.
    std::shared_ptr<const Editions> editions; ///< Null until the variants and the other values have been tried.

    [[nodiscard]] bool runtimeLacks(std::string_view capability) const;
    [[nodiscard]] const Usage& usage() const;
    [[nodiscard]] const std::vector<Fate>& fates() const;
    /// One for each pass.
    [[nodiscard]] const std::vector<Link>& links() const;
    [[nodiscard]] std::optional<LinkedPack> linked() const { return LinkedPack::of(pack, textures, links()); }
    [[nodiscard]] const Lookalike& lookalike(const std::string& missing) const;
};

} // namespace vpfx
