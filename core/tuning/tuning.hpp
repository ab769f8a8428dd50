#pragma once

#include "core/shader/shaders.hpp"
#include "core/tuning/marks.hpp"

namespace vpfx {

/// A constant that the author has marked for tuning, in one place or in several.
struct ShaderSetting {
    std::string name;
    std::vector<SettingMark> marks;

    /// Of all its marks, each once.
    [[nodiscard]] std::vector<std::string> values() const;
    /// Those that `#if` leaves on in some shader of a pass.
    [[nodiscard]] std::vector<const SettingMark*> marksInUse(const Shaders& shaders) const;
    /// The first that cannot have this value; null if all can.
    [[nodiscard]] const SettingMark* markAgainst(std::string_view value) const;
};

/// A value that the user gave a setting.
struct Choice {
    std::string name;
    std::string value;
    std::string source{}; ///< For a message: `--set`, or a config file and its line.
    std::size_t line = 0; ///< Of that file.
};
/// Of two for one name, the later counts.
using Choices = std::vector<Choice>;

/// "QUALITY=0, BLOOM=off".
std::string spelledOut(const Choices& choices);

/// The settings of a pack, and the values chosen for them. It points into the pack's files, which stay as they are.
class Tuning {
public:
    explicit Tuning(const Pack& pack);

    std::vector<ShaderSetting> settings; ///< By file, and then by line.
    std::vector<FailedMark> failedMarks;
    /// The numbers that the passes give their blocks. They are set like the others, but no other value is tried.
    std::vector<ShaderSetting> graphValues;

    /// The same settings, with no choice.
    [[nodiscard]] Tuning unchosen() const;
    /// Takes those that name a setting. Throws Failure for a value that one cannot have.
    void choose(const Choices& choices, const Archive& files);

    [[nodiscard]] const ShaderSetting* find(std::string_view name) const;
    /// The name of the setting that a mistyped name likely means; else empty.
    [[nodiscard]] std::string nearestTo(std::string_view name) const;
    /// Throws Failure for a choice of a name that is no setting, or of a value that it cannot have.
    void check(const Choice& choice, const Archive& files) const;
    /// The chosen value, or else the written one.
    [[nodiscard]] std::string valueAt(const SettingMark& mark) const;
    /// What the choices change in each file.
    [[nodiscard]] Substitutions substitutions() const;

private:
    [[nodiscard]] std::string adviceOnUnknown(const std::string& name, const Archive& files) const;

    const ShaderFormat& format_;
    std::map<std::string, std::size_t, std::less<>> byName_;
    std::map<std::string, std::string, std::less<>> chosen_;
};

} // namespace vpfx
