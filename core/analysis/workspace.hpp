#pragma once

#include "core/analysis/analysis.hpp"
#include "core/analysis/discovery.hpp"
#include "core/render/renderer.hpp"
#include "core/system/wire.hpp"
#include <list>

namespace vpfx {

/// What the user chose outside any config file. It wins over the file. Codes are in upper case.
struct Overrides {
    std::string configPath;
    bool noConfig = false;
    Config::Codes select{};
    Config::Codes ignore{};
    std::optional<Severity> failOn{};
    std::vector<std::string> lacks{};
    bool failFast = false;
    std::optional<bool> deep{};
    bool deepByDefault = false; ///< Where neither this nor the file says.
    Choices choices{};
    std::string variant{};
    bool triesOtherValues = false; ///< Unless one variant is named.
    ReadingChoice wanted{};
};

/// Makes analyses: it finds a pack's config and files, and keeps the workers and their caches. Any thread
/// may use it. What takes a Cancel throws Cancelled, and what reads the disk throws Failure.
class Workspace {
public:
    /// `program` is a vpfx-lint executable, for the workers.
    Workspace(const Registry& registry, const fs::path& program, unsigned jobs = 0, Overrides overrides = {})
        : rules(registry), compiler({program, jobs}), overrides_(std::move(overrides)), explorer_(program) {}
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    /// The workers take a while to go, so they are told before the caches are freed.
    ~Workspace() { compiler.stop(); }

    const Registry& rules;
    CompileService compiler;
    /// Is told how far `--deep` has come, and at last 1, however it ends. Set it before the first analysis.
    Renderer::Progress onProgress = [](double /*share*/) {};

    /// Lays unsaved text over a file of the disk. `nullopt` removes the overlay.
    void overlay(const fs::path& file, std::optional<std::string> text);

    /// A small file of the user's, such as a config file.
    Source readText(const fs::path& path);
    /// Notes a file outside any pack on which results depend.
    void noteRead(const fs::path& path);
    [[nodiscard]] std::set<fs::path> filesRead() const;

    Config configOf(const PackLocation& pack);
    /// From here on, configs have no variant and no chosen values. Call it before another thread uses the workspace.
    void dropChoices();
    /// An editor shows a UTF-16 file as text, and saves it as UTF-16 again, which is what the game then gets.
    enum class Utf16 { AsSaved, AsShown };
    Archive read(const PackLocation& pack, const Config& config, Utf16 unsaved = Utf16::AsSaved);

    /// The text alone of the pack's first reading, with no compiler and no rules.
    std::unique_ptr<PackText> outline(Archive files, const Config& config);
    /// The findings of the text alone, whatever the config asks for.
    AnalysisPointer analyseText(Archive files, const Config& config, const Cancel& cancel = {});
    /// The two halves of `analyse`, between which the workers are busy. Both run `--deep` if the config asks for it.
    std::unique_ptr<PackText> start(Archive files, const Config& config, const Cancel& cancel = {});
    AnalysisPointer finish(std::unique_ptr<PackText> text, const Cancel& cancel = {});
    AnalysisPointer analyse(Archive files, const Config& config, const Cancel& cancel = {});
    AnalysisPointer analyse(const PackLocation& pack, const Cancel& cancel = {});

    /// Calls `deepen` and `withEditions`, each only if the config asks for it.
    AnalysisPointer complete(const AnalysisPointer& analysis, const Cancel& cancel = {});
    /// The same pack, judged with what `--deep` finds in each reading that can be run.
    AnalysisPointer deepen(const AnalysisPointer& analysis, const Cancel& cancel = {});
    /// Likewise, but only its first reading, in these scenes, and whether or not it has been run.
    AnalysisPointer deepenIn(const AnalysisPointer& analysis, const std::vector<Shot>& scenes, const Cancel& cancel);
    /// The same pack, with what only its variants and the other values of its settings show. `finish` does this if the
    /// config asks for it, and `deepen` undoes it.
    AnalysisPointer withEditions(const AnalysisPointer& analysis, const Cancel& cancel = {});
    /// What the pack may cost players, as `render` says it.
    RenderSummary estimate(const Analysis& analysis, const EncodedPlanPointer& plan, const Cancel& cancel);
    /// On the built-in device. Nothing if the pack has not linked, or is past a limit.
    std::optional<Image> draw(const Facts& pack, const Shot& shot, const Limits& limits, const Cancel& cancel);

    /// The same pack, judged with what came of drawing it.
    [[nodiscard]] AnalysisPointer withRendering(const Analysis& analysis, RenderResult rendering) const;

    /// These two are the steps for one other edition: `start` for the shaders that it reaches, and the run alone.
    std::unique_ptr<PackText> retune(const Facts& before, Config config, const SettingsChange& change,
                                     const Cancel& cancel);
    /// Adds its time to `secondsSpent`, which several threads may share, and does not run once that is `deep-seconds`.
    DeepResult explore(const LinkedPack& linked, const Limits& limits, DeepRequest wanted, double& secondsSpent,
                       const Cancel& cancel);

private:
    AnalysisPointer judgeText(std::unique_ptr<PackText> text, const Cancel& cancel);
    /// Null if it cannot be run, or has been.
    EncodedPlanPointer planToRun(const Analysis& reading, const Cancel& cancel);
    std::shared_ptr<const DeepResult> exploreOnce(const EncodedPlanPointer& plan, const DeepRequest& wanted,
                                                  const Limits& limits, const Cancel& cancel);
    /// Waits while another pack is being run.
    std::unique_lock<std::timed_mutex> awaitExplorer(const Cancel& cancel);

    Overrides overrides_;
    UnitCache units_;

    std::timed_mutex exploring_; ///< For these two.
    Renderer explorer_;
    /// The last few, by their plan and scenes. A change that leaves those as they were needs no new run, and nor does a
    /// game that draws as another does.
    std::list<std::pair<Hash, std::shared_ptr<const DeepResult>>> explored_;

    mutable std::mutex mutex_; ///< For the rest.
    fs::path lastFolder_;      ///< Its files are not read again until they change.
    Archive lastFiles_;
    std::map<fs::path, std::string> unsaved_;
    std::set<fs::path> read_;
};

} // namespace vpfx
