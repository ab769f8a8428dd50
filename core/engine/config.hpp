#pragma once

#include "core/archive/limits.hpp"
#include "core/engine/diagnostic.hpp"
#include "core/pack/reading.hpp"
#include "core/profile/profile.hpp"
#include "core/scene/shot.hpp"
#include "core/tuning/tuning.hpp"

#include <map>

namespace vpfx {

/// The scale that a variant gives a target.
struct TargetScale {
    std::string target;
    double scale;
    std::string source; ///< For a message: the config file and its line.
    std::size_t line = 0;
};

/// An edition of a pack that is shipped under a name of its own.
struct Variant {
    std::string name;
    Choices choices;
    std::string source; ///< For a message: the config file and its line.
    std::vector<TargetScale> scales{};
};

/// "QUALITY=0, demo:glow at 0.25".
std::string spelledOut(const Variant& variant);

/// What `--variant` takes for each of them.
inline constexpr std::string_view allVariants = "all";

/// How one pack is linted: its config file, with the command line on top. Codes and prefixes are in upper case.
struct Config {
    using Codes = std::vector<std::string>;

    Codes select; ///< Empty for all.
    Codes ignore;
    std::map<std::string, Severity> severities;
    std::map<std::string, Codes> perFileIgnores;
    std::vector<std::string> exclude;
    std::vector<std::string> leaveOut;
    ReadingChoice wanted;
    std::optional<Reading> reading; ///< Just this one, in place of all that are wanted.
    bool deep = false;
    bool isDeepChosen = false; ///< By the config or a flag, and not by default.
    std::vector<Shot> scenes;  ///< For `--deep`; empty for the built-in ones.
    Severity failOn = Severity::Error;
    Limits limits;
    std::vector<std::string> lacks;
    bool failFast = false;
    bool obeysComments = true;                ///< Those that ignore a line.
    std::string packPath;                     ///< From the config file's folder, for its patterns.
    std::shared_ptr<const Source> configFile; ///< Null if none was read.

    std::vector<Variant> variants;
    std::optional<Variant> variant;       ///< The one that is read in place of the pack as it is written.
    Choices choices;                      ///< On top of that.
    bool triesOtherValues = false;        ///< Of the shaders' settings, and the variants.
    std::vector<std::string> openShaders; ///< Shaders that are compiled even if no pass uses them.

    void chooseDeep(bool isOn) {
        deep = isOn;
        isDeepChosen = true;
    }
    /// The variant's, and then the others.
    [[nodiscard]] Choices allChoices() const;
    /// The longest prefix decides, and `ignore` wins a tie.
    [[nodiscard]] bool shows(std::string_view code) const;
    [[nodiscard]] bool hidesIn(std::string_view file, std::string_view code) const;
    [[nodiscard]] bool excludesPack() const;
    /// Whether a file or folder is no part of the pack that a folder makes.
    [[nodiscard]] bool leavesOut(std::string_view file) const;
    [[nodiscard]] Severity severityOf(std::string_view code, Severity usual) const;
};

inline constexpr std::string_view limitCode = "Z106";

/// The codes in a `// vpfx-lint: ignore ...` comment on this line.
std::vector<std::string_view> ignoredByComment(std::string_view line);

} // namespace vpfx
