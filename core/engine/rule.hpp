#pragma once

#include "core/engine/facts.hpp"
#include "core/engine/finding.hpp"

#include <array>
#include <functional>

namespace vpfx {

/// One change to a sample pack.
struct ExampleEdit {
    enum Kind {
        Edit,    ///< In `file`, the first `good` becomes `bad`.
        EditAll, ///< Likewise, every `good`.
        Copy,    ///< `file` is made a copy of the file `good`.
        Prefix,  ///< `bad` goes at the top of `file`.
        Write,   ///< `file` is given the contents `bad`.

        Duplicate, ///< The zip gets a second entry named `file`.
        Corrupt,   ///< The zip's data for `file` is damaged.
        Checksum,  ///< The zip records a wrong CRC for `file`.
        Whole,     ///< `bad` is the whole zip file.
    };
    std::string_view file;
    std::string_view good;
    std::string_view bad;
    Kind kind = Edit;
};

/// The sample pack is the good example, and `mistake` turns it into the bad one. The tests try both.
struct Example {
    std::string_view sample; ///< A folder of fixtures/valid.
    ExampleEdit mistake;
    std::vector<ExampleEdit> setup{}; ///< For both.
    std::vector<std::string_view> flags{};
};

/// The formats of the packs that a rule is run on.
struct RuleFormats {
    std::array<std::string_view, 2> names{}; ///< None for all of them, those to come too.

    [[nodiscard]] bool has(const Format& format) const {
        return names[0].empty() || names[0] == format.name || names[1] == format.name;
    }
};

inline constexpr RuleFormats everyFormat{};

/// Whether a rule's findings come with a fix. A trial may still take one away.
enum class HasFix { Never, Sometimes, Always };

struct Rule {
    std::string_view code;
    std::string_view name;
    Severity severity;
    RuleFormats formats;
    HasFix hasFix;
    std::string_view summary;
    std::string_view inGame;
    std::string_view explanation;
    Example example;
    std::function<void(const Facts&, Sink&)> check;
    Mishap mishap = Mishap::None; ///< With one, the pack may have words of its own in place of `inGame`.
    int priority = 0;
    /// For an error: whether the game still loads, activates and compiles the pack, so that it may be ignored and
    /// shipped.
    bool gameStillRuns = false;
    /// Whether its findings depend only on the text, so that it need not run again after `--deep` or a rendering.
    bool needsOnlyText = false;
    std::string_view owner{}; ///< Its folder.

    /// Whether a finding of this rule is as `hasFix` says.
    [[nodiscard]] bool allows(const Finding& finding) const {
        return hasFix == HasFix::Sometimes || finding.details.fix.has_value() == (hasFix == HasFix::Always);
    }
};

class Registry {
public:
    /// Throws Failure, naming the present owner, if the code is taken.
    void add(std::string_view owner, Rule rule);

    /// By priority, then by code.
    [[nodiscard]] const std::vector<Rule>& rules() const { return rules_; }
    [[nodiscard]] const Rule* find(std::string_view codeOrName) const;
    /// What is wrong with a code or prefix that a user wrote; empty if it matches a rule.
    [[nodiscard]] std::string problemWith(std::string_view selector) const;

private:
    std::vector<Rule> rules_;
};

} // namespace vpfx
