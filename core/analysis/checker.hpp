#pragma once

#include "core/analysis/exporter.hpp"
#include "core/analysis/fixer.hpp"
#include "core/analysis/save.hpp"
#include "core/analysis/shipping.hpp"
#include "core/analysis/upgrader.hpp"

namespace vpfx {

/// Which fixes are wanted.
struct FixRequest {
    Safety allowed = Safety::Safe;
    std::optional<std::vector<FindingMark>> onlyFor{}; ///< Just the fix that mends these findings.
    bool keepsFileNames = false;                       ///< None that moves or adds a file.
    /// A version of the game, to which a resource pack is upgraded first. No unsafe fix then touches an older game's
    /// files.
    std::string upgradeTo{};

    /// That upgrade, and no other fix.
    static FixRequest upgradeAlone(std::string game) {
        return {Safety::Unsafe, std::vector<FindingMark>(), false, std::move(game)};
    }
};

/// Whether a pack may go to a device.
struct DrawPermission {
    AnalysisPointer analysis;         ///< If the passes had to be run to find the obstacle, it has those findings too.
    std::optional<LinkedPack> pack{}; ///< Nothing if it may not.
    std::string refusal{};            ///< Why not, and what to do.
};

/// The one way to check a pack, try its fixes, write to it, draw it and ship it. The terminal, the editor, the preview
/// and the site only translate to and from this, so that they agree. Any thread may use it. Its methods throw Cancelled
/// and Failure.
class Checker {
public:
    explicit Checker(Workspace& workspace) : workspace_(workspace) {}

    // Checking. Those who show findings as they come take the steps one by one. Each step does only what the pack's
    // config asks for, and nothing if it has been done.

    [[nodiscard]] AnalysisPointer checkText(Archive files, const Config& config, const Cancel& cancel = {}) const;
    [[nodiscard]] AnalysisPointer runPasses(const AnalysisPointer& analysis, const Cancel& cancel = {}) const;
    /// Runs the passes, and tries the variants and the other values.
    [[nodiscard]] AnalysisPointer complete(const AnalysisPointer& analysis, const Cancel& cancel = {}) const;

    // Fixing. No fix is offered or made until it has been tried, in every edition of the pack.

    [[nodiscard]] PackReport reportWithFixes(const Analysis& analysis, const Cancel& cancel = {}) const;
    /// The findings that pass a test, each with all the fixes from which an author may pick. Before it calls one
    /// safe, it runs the passes.
    [[nodiscard]] std::vector<Diagnostic> fixesToPick(const AnalysisPointer& analysis,
                                                      const std::function<bool(const Diagnostic&)>& isWanted,
                                                      const Cancel& cancel = {}) const;
    /// In memory. With a store, it leaves out the fixes of files that are read-only there.
    [[nodiscard]] FixOutcome planFixes(const Archive& files, const Config& config, const FixRequest& request,
                                       const PackStore* store, const Cancel& cancel = {}) const;

    // Writing.

    FixOutcome fix(const Archive& files, const Config& config, const FixRequest& request, PackStore& store,
                   const Cancel& cancel = {}) const;
    /// What writes the analysis's values into the shaders. Throws Failure if the pack does not work with them.
    [[nodiscard]] Change planToKeepValues(const AnalysisPointer& analysis, const Cancel& cancel = {}) const;

    // What keeps a pack that may freeze from a GPU, and one that cannot run from a zip.

    /// For a GPU it first runs the passes, whatever the config says: in the usual scenes, and in those to be drawn.
    [[nodiscard]] DrawPermission clearToDraw(const AnalysisPointer& analysis, DeviceKind device,
                                             const std::vector<Shot>& scenes = {}, const Cancel& cancel = {}) const;
    /// Completes the analysis first.
    [[nodiscard]] Shipment ship(const AnalysisPointer& analysis, Shipped which, const Cancel& cancel = {}) const;

    /// Likewise. Both the pack and its export must pass the gate.
    [[nodiscard]] ExportedPack exportPack(const AnalysisPointer& analysis, const ExportRequest& request,
                                          const Cancel& cancel = {}) const;

private:
    Workspace& workspace_;
};

} // namespace vpfx
