#pragma once

#include "core/render/cost.hpp"
#include "core/render/estimate.hpp"
#include "core/scene/start.hpp"
#include "core/text/source.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace vpfx {

// A report stands alone: it holds nothing of the pack that it describes.

enum class Severity { Note, Warning, Error };

std::string_view nameOf(Severity severity);
std::optional<Severity> severityNamed(std::string_view name);

struct Region {
    Position begin;
    Position end; ///< One past the last character.
};

/// The first line of a region, cut down and printable.
struct Snippet {
    std::string before;
    std::string marked;
    std::string after;
};

struct Location {
    std::string file; ///< Inside the pack; empty for the pack as a whole.
    std::optional<Region> region{};
    Span span{};
    Snippet snippet{};
};

Location locate(const Place& place);
/// "file:line", or just the file.
std::string fileAndLine(const Location& where);

// A rule speaks of Places, which point into the pack. A report has the same things at Locations, which do not.

template <class Where>
struct EditAt {
    Where where;
    std::string text;
};

struct NewFile {
    std::string name;
    std::string text;
};

/// Of a file, or of a folder and all that it holds.
struct Rename {
    std::string from;
    std::string to;

    /// What this name becomes.
    [[nodiscard]] std::string of(const std::string& name) const {
        return name == from || name.starts_with(from + '/') ? to + name.substr(from.size()) : name;
    }
};

enum class Safety { Safe, Unsafe };
enum class Hides { Nothing, OtherFaults };

/// Enough of a finding to know it again after an edit.
struct FindingMark {
    std::string_view code;
    std::string file;
    std::size_t offset;
    std::string message;

    auto operator<=>(const FindingMark&) const = default; // NOLINT(modernize-use-nullptr)
};

template <class Where>
struct FixAt {
    std::string title;
    std::vector<EditAt<Where>> edits{};
    /// Whether it leaves the picture as it is. A rule says so where the text proves it or `--deep` saw it, and trying
    /// the fix may then overrule that.
    bool safe = true;
    bool unblocks = false; ///< Whether the fault hid others, which may show once it is fixed.
    std::optional<Rename> rename{};
    std::vector<NewFile> newFiles{};
    bool rewrites = false; ///< Whether it is a port, which is progress whatever errors then show.
    /// Whether it keeps the picture whatever values the settings have, so that other editions need not be run.
    bool suitsAnyValues = false;

    // In a report.
    std::vector<FindingMark> mends{}; ///< The findings that must go.
    bool mendsError = false;
};

enum class Relation { Other, Include, SameMistake };

template <class Where>
struct RelatedAt {
    Where where;
    std::string message;
    Relation kind = Relation::Other;
};

using Edit = EditAt<Place>;
using Fix = FixAt<Place>;
using Related = RelatedAt<Place>;
using LocatedEdit = EditAt<Location>;
using LocatedFix = FixAt<Location>;
using LocatedRelated = RelatedAt<Location>;

LocatedFix locateFix(const Fix& fix);

/// Where `--deep` saw a fault.
struct Witness {
    std::string scene;
    std::string pass;
    std::uint32_t x = 0; ///< In the pass's target, from the top left.
    std::uint32_t y = 0;
    std::vector<double> operands{};
    double share = 0;           ///< Of the screen.
    std::string passArgument{}; ///< What `--pass` takes: a plain and unique id, or else the number.
    Site site{};
    std::size_t passIndex = 0;
    bool spoilsPixels = true;              ///< Or else its value is defined, and no pixel can be striped for it.
    std::vector<std::string> sceneFlags{}; ///< What asks for the scene and the settings on the command line.
    std::optional<CountedFrame> frame{};   ///< If the pack reads earlier frames.
};

struct Diagnostic {
    std::string code;
    Severity severity = Severity::Error;
    bool stopsGame = false; ///< The game cannot load, activate or compile the pack because of it, or would freeze.
    std::string message;
    std::string help;
    std::string inGame;
    std::string twin; ///< The loader's other code for the same fault.
    Location where;
    std::optional<std::string> pointer;
    std::vector<LocatedRelated> related;
    std::size_t moreRelated = 0;
    std::optional<LocatedFix> fix;
    std::vector<LocatedFix> otherFixes; ///< For an editor, in which the author can choose.
    std::optional<Witness> witness;
    /// For what the pack does not show as it is written: the values that show it, and their variant if they are one.
    std::map<std::string, std::string> settings;
    std::string variant;
    /// Each other value that shows it by itself, after its setting's name.
    std::multimap<std::string, std::string> valuesThatShow;

    std::vector<std::string> games; ///< The versions that show it, unless all that were judged do so alike.

    bool isOfOtherReading = false; ///< Its place in a pass is not of the effect or the game that is drawn.

    /// Whether only a variant or another value of a setting shows it.
    [[nodiscard]] bool isOfOtherEdition() const { return !settings.empty() || !variant.empty(); }
};

struct ShaderTiming {
    std::string file;
    std::string_view state;
    double prepareSeconds = 0;
    double compileSeconds = 0;
    std::string_view cache;
};

struct RenderSummary {
    struct CostlyLine {
        Location where;
        double share; ///< Of its pass.
    };
    /// A frame's time on one GPU.
    struct Estimate {
        std::string_view gpu;
        std::vector<TimeRange> times; ///< One for each of `estimatedScreens`.
    };
    struct PassTime {
        std::string name;
        std::string output;
        std::uint32_t width;
        std::uint32_t height;
        std::optional<double> gpuSeconds;
        std::optional<Cost> cost{};
        std::optional<TimeRange> estimate{};   ///< On the first of the GPUs and of the screens.
        std::vector<CostlyLine> costlyLines{}; ///< Of a heavy pass.
        std::optional<double> share{};         ///< Of the estimates of all passes.
        bool isSwitchedOff = false;
    };
    std::string device;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::size_t targetBytes = 0;
    std::vector<PassTime> passes{};
    std::vector<Estimate> estimates{};
    std::string drawnAs{};     ///< As the pack has it.
    bool estimatesAll = false; ///< Whether every pass was counted.
};

struct PackReport {
    std::string path;
    std::string repositoryPath; ///< From the root of the repository, for CI formats.
    bool isZip = false;
    std::string_view kind;          ///< The name of its format.
    std::vector<std::string> games; ///< The versions that it was judged for, if its format has several.
    std::string_view manifestFile;  ///< Where a finding about the whole pack is shown, if it must have a file.
    std::optional<bool> accepts;    ///< What the game's loader would do; unknown past a limit.
    std::string loaderCode;
    std::vector<Diagnostic> diagnostics;
    std::vector<ShaderTiming> timings;
    std::optional<RenderSummary> render;
    std::vector<std::string> failures; ///< Our own, not the pack's.

    [[nodiscard]] std::size_t count(Severity severity) const;
    [[nodiscard]] bool reaches(Severity severity) const;
};

} // namespace vpfx
