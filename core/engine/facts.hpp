#pragma once

#include "core/engine/config.hpp"
#include "core/pack/flow.hpp"
#include "core/pack/lookalike.hpp"
#include "core/shader/link.hpp"
#include <mutex>

namespace vpfx {

/// Throws Failure if a variant sets the scale of a target that the pack does not have. A broken graph may hide one.
void checkScales(const Pack& pack, const Variant& variant);
/// With the scales of the config's variant. Throws Failure, as above.
std::unique_ptr<const Pack> readAsConfigured(Archive files, const Config& config);

/// A pack whose text has been read, and whose shaders and textures are with the workers, if there are any.
struct PackText {
    /// Throws Cancelled, or Failure for a choice that does not fit the pack's settings.
    PackText(Archive files, Config chosen, UnitCache& units, CompileService* compiler, const Cancel& cancel,
             const SettingsChange* change = nullptr)
        : config(std::move(chosen)), read_(readAsConfigured(std::move(files), config)), pack(*read_),
          tuning(pack.archive, pack.format().shaders(), config.allChoices()),
          shaders(pack, config.limits, {tuning.substitutions(), config.openShaders, change}, units, compiler, cancel),
          textures(pack, config.limits, compiler) {}

    const Config config;

private:
    const std::unique_ptr<const Pack> read_;

public:
    const Pack& pack;
    const Tuning tuning;
    Shaders shaders;
    Textures textures;
};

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

    [[nodiscard]] const std::vector<Fate>& fates() const;
    /// One for each pass.
    [[nodiscard]] const std::vector<Link>& links() const;
    [[nodiscard]] std::optional<LinkedPack> linked() const { return LinkedPack::of(pack, textures, links()); }
    [[nodiscard]] const Lookalike& lookalike(const std::string& missing) const;
};

} // namespace vpfx
