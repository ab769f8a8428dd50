#pragma once

#include "core/engine/code.hpp"
#include "core/engine/diagnostic.hpp"
#include "core/engine/rule_context.hpp"
#include "core/pack/graph.hpp"
#include "core/shader/shader.hpp"
#include <deque>
#include <fmt/format.h>
#include <variant>

namespace vpfx {

struct Rule;

/// Where a place begins.
struct PlaceStart {
    PlaceStart(const Place& place) : file(place.file), offset(place.span ? place.span->begin : std::string::npos) {}

    const Source* file;
    std::size_t offset;

    auto operator<=>(const PlaceStart&) const = default; // NOLINT(modernize-use-nullptr)
};

struct Anything {
    auto operator<=>(const Anything&) const = default;
};

/// What a finding is about. Unless its rule says otherwise, that is its place.
using Subject = std::variant<Anything, PlaceStart, const Pass*, const Input*, const Texture*, const Shader*,
                             const Resource*, const CompileError*>;

/// A mistake that several findings may come of: words for its kind, and what it is in.
struct Cause {
    std::string kind;
    Subject subject;

    auto operator<=>(const Cause&) const = default; // NOLINT(modernize-use-nullptr)
};

/// What a rule says, while it still points into the pack. Only the first help and the first fix that it is given are
/// kept, so a rule offers its most specific help first.
struct Finding {
    const Rule* rule;
    Origin origin;
    std::string message;
    /// What the methods below were told.
    struct Details {
        std::string help;
        std::string inGame;
        Mishap mishap = Mishap::None; ///< In place of the rule's.
        std::string_view twin;
        std::optional<Cause> cause;
        bool keepsMessage = false; ///< When it is folded into another.
        bool freezesGame = false;
        std::optional<Subject> about;
        std::optional<Severity> severity;
        std::vector<Related> related;
        std::vector<std::pair<Code, Subject>> replaces;
        std::set<const Source*> replacesAllIn;
        std::optional<Fix> fix;
        std::vector<Fix> otherFixes;
        std::optional<Witness> witness;
    } details{};
    std::optional<LoadOrder> order{};

    [[nodiscard]] Subject subject() const { return details.about.value_or(PlaceStart(origin.place)); }
    /// Whatever the user's config makes of it.
    [[nodiscard]] Severity ownSeverity() const;
    [[nodiscard]] FindingMark mark() const;
    /// Whether the game cannot load, activate or compile the pack because of it, or would freeze.
    [[nodiscard]] bool stopsGame() const;

    template <class... Args>
    Finding& help(fmt::format_string<Args...> format, Args&&... args) {
        return helpText(fmt::format(format, std::forward<Args>(args)...));
    }
    Finding& helpText(std::string text);
    /// In place of the rule's own line about the game.
    Finding& inGame(std::string_view text);
    Finding& mishap(Mishap kind);
    Finding& severity(Severity value);
    Finding& related(Place place, std::string text);
    /// The game's loader stops at this fault when it comes to this point.
    Finding& stopsLoader(std::optional<LoadOrder> when);
    /// A pixel may never finish, so the pack is not shipped and goes to no GPU, whatever this finding's severity.
    Finding& freezesGame();
    Finding& twin(Code code);
    /// Findings with one cause are shown as one, with the other places beside it.
    Finding& cause(std::string kind, Subject thing = Anything{});
    /// For those of this rule at one place, on one line, or in one file. Those on a line keep their own messages.
    Finding& foldAtPlace();
    Finding& foldOnLine();
    Finding& foldInFile();
    Finding& about(Subject thing);
    /// If this finding is shown, those of that code about that subject are not.
    Finding& replaces(Code code, Subject thing = Anything{});
    /// Likewise for every finding of another rule in the file.
    Finding& replacesAllIn(const Source& file);
    Finding& fix(std::string title, std::vector<Edit> edits, Safety safety = Safety::Safe,
                 Hides hides = Hides::Nothing);
    /// Says that its fix keeps the picture whatever values the settings have.
    Finding& suitsAnyValues();
    /// A guess at what the pack lacks. If there is a fix already, an editor offers both.
    Finding& orFix(std::string title, std::vector<Edit> edits, std::vector<NewFile> newFiles = {});
    /// Likewise, but for an editor alone, since it is not what the help advises.
    Finding& alsoOffer(std::string title, std::vector<Edit> edits);
    /// Of a file or a folder.
    Finding& fixByRenaming(const std::string& from, const std::string& to, std::vector<Edit> edits = {});
};

/// Takes one rule's findings, and counts its work. Each method may throw OutOfSteps or Cancelled.
class Sink {
public:
    /// Ends a rule that is past `rule-findings`.
    struct Full {};

    Sink(const Rule& rule, std::deque<Finding>& findings, std::size_t most, RuleContext& context)
        : rule_(rule), findings_(findings), left_(most), context_(context) {}

    /// For a rule's own walk through a shader.
    void spend(std::size_t steps = 1) { context_.steps.spend(steps); }
    glsl::Dataflow& flowOf(const Shader& shader) { return context_.flowOf(*shader.unit); }
    template <class T>
    T& kept() {
        return context_.kept<T>();
    }

    template <class... Args>
    Finding& add(const Origin& origin, fmt::format_string<Args...> format, Args&&... args) {
        return append(origin, fmt::format(format, std::forward<Args>(args)...));
    }
    template <class... Args>
    Finding& add(const Place& place, fmt::format_string<Args...> format, Args&&... args) {
        return append({place}, fmt::format(format, std::forward<Args>(args)...));
    }

private:
    Finding& append(const Origin& origin, std::string message);

    const Rule& rule_;
    std::deque<Finding>& findings_;
    std::size_t left_;
    RuleContext& context_;
};

} // namespace vpfx
