#pragma once

#include "core/hosts/collection.hpp"

namespace vpfx::port {

/// The keys of a `.glslp` file, with those of the presets that it refers to.
class Preset {
public:
    /// A `.glsl` file is a preset of one pass. Throws Failure.
    Preset(Collection& files, const std::string& path);

    /// Empty if the key is not there.
    [[nodiscard]] std::string text(std::string_view key) const;
    [[nodiscard]] std::optional<double> number(std::string_view key) const;
    [[nodiscard]] std::optional<bool> flag(std::string_view key) const;
    [[nodiscard]] std::vector<std::string> keys() const;
    /// The file that a key names. Throws Failure.
    [[nodiscard]] std::string path(std::string_view key) const;

private:
    struct Line {
        std::string value;
        std::string file;
    };
    void read(const std::string& path, std::vector<std::string> open);

    Collection& files_;
    std::string path_;
    std::map<std::string, Line, std::less<>> lines_;
    std::size_t filesRead_ = 0;
};

/// Takes the `#pragma parameter` lines out of a shader, and adds them to the effect with the values that RetroArch
/// gives.
std::string takeParameters(std::string_view text, const Preset& preset, Effect& effect);

} // namespace vpfx::port
