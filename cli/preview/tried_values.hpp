#pragma once

#include "core/engine/config.hpp"

namespace vpfx::preview {

/// The variant and the values that are being tried on the page, followed from save to save.
class TriedValues {
public:
    /// Starts from those of the command line.
    explicit TriedValues(const Config& first);

    /// An empty value stops trying one. Throws Failure if the pack has no such setting, or it cannot have that value.
    void set(const Choice& choice, const Tuning& written, const Archive& files);
    /// An empty name is the pack as it is written. Throws Failure.
    void chooseVariant(const std::string& name, const std::vector<Variant>& variants);
    /// The values of one effect's passes mean nothing to another, so those of `written` are no longer tried.
    void chooseEffect(const std::string& id, const Tuning& written);
    /// The effect stays.
    void clear();

    /// Drops what a save has made impossible, and each value whose setting the author has edited, since that edit
    /// should show. Says what it dropped, if anything.
    std::string follow(const Tuning& written, const Config& config);
    void applyTo(Config& config) const;

    /// Empty for the pack as it is written.
    [[nodiscard]] const std::string& variant() const { return variant_; }
    /// Empty for the first.
    [[nodiscard]] const std::string& effect() const { return effect_; }
    [[nodiscard]] Choices values() const;

private:
    struct Tried {
        std::string value;
        std::vector<std::string> written{}; ///< In each of its places, when that was last seen.
    };

    std::string variant_;
    std::string effect_;
    std::map<std::string, Tried> values_;
};

} // namespace vpfx::preview
