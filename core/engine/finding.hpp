#pragma once

#include "core/engine/code.hpp"
#include "core/engine/diagnostic.hpp"
#include "core/shader/shader.hpp"
#include <deque>
#include <fmt/format.h>
#include <variant>

namespace vpfx {

struct Rule;

/// Where a place begins.
struct Spot {
    Spot(const Place& place)
        : file(place.file), offset(place.span ? place.span->begin : std::string::npos) {
    } // NOLINT(google-explicit-constructor)

    const Source* file;
    std::size_t offset;

    auto operator<=>(const Spot&) const = default; // NOLINT(modernize-use-nullptr)
};

struct Anything {
    auto operator<=>(const Anything&) const = default;
};

/// What a finding is about. Unless its rule says otherwise, that is its place.
using Subject = std::variant<Anything, Spot, const Pass*, const Input*, const Texture*, const Shader*, const Resource*,
                             const CompileError*>;

/// What a rule says, while it still points into the pack. The first help and the first fix that it is given stand, so
/// a rule offers its most specific help first.
struct Finding {
    const Rule* rule;
    Origin origin;
    std::string message;
    /// What the methods below were told.
    struct Said {
        std::string help;
        std::string_view inGame;
        std::string_view twin;
        std::string cause;
        std::optional<Subject> about;
        std::optional<Severity> severity;
        std::vector<Related> related;
        std::vector<std::pair<Code, Subject>> replaces;
        std::set<const Source*> replacesAllIn;
        std::optional<Fix> fix;
        std::optional<Witness> witness;
    } said{};
    std::optional<LoadOrder> order{};

    [[nodiscard]] Subject subject() const { return said.about.value_or(Spot(origin.place)); }

    template <class... Args>
    Finding& help(fmt::format_string<Args...> format, Args&&... args) {
        return helpText(fmt::format(format, std::forward<Args>(args)...));
    }
    Finding& helpText(std::string text);
    /// In place of the rule's own line about the game.
    Finding& inGame(std::string_view text);
    Finding& severity(Severity value);
    Finding& related(Place place, std::string text);
    /// The mod's loader stops at this fault when it comes to this point.
    Finding& stopsLoader(LoadOrder when);
    Finding& twin(Code code);
    /// Findings with one cause are shown as one, with the other places beside it.
    Finding& cause(std::string key);
    Finding& about(Subject thing);
    /// If this finding is shown, those of that code about that subject are not.
    Finding& replaces(Code code, Subject thing = Anything{});
    /// Likewise for every finding of another rule in the file.
    Finding& replacesAllIn(const Source& file);
    Finding& fix(std::string title, std::vector<Edit> edits, Safety safety = Safety::Safe,
                 Hides hides = Hides::Nothing);
    /// Of a file or a folder.
    Finding& fixByRenaming(const std::string& from, const std::string& to, std::vector<Edit> edits = {});
};

/// Takes one rule's findings.
class Sink {
public:
    /// Ends a rule that is past `rule-findings`.
    struct Full {};

    Sink(const Rule& rule, std::deque<Finding>& findings, std::size_t most)
        : rule_(rule), findings_(findings), left_(most) {}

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
};

} // namespace vpfx
