#pragma once

#include "core/engine/settings.hpp"
#include "core/pack/flow.hpp"
#include "core/pack/lookalike.hpp"
#include "core/render/frame.hpp"
#include "core/shader/shaders.hpp"

namespace vpfx {

/// Everything that the rules may know about one pack. Making this starts its shaders compiling; the rest is worked
/// out on demand, once.
class Facts {
public:
    Facts(Archive files, Settings chosen, CompileService& compiler)
        : settings(std::move(chosen)), pack(std::move(files), settings.limits),
          shaders(pack, settings.limits, compiler) {}

    const Settings settings;
    const Pack pack;
    Shaders shaders;
    std::optional<Rendering> rendering;

    [[nodiscard]] bool runtimeLacks(std::string_view capability) const;
    [[nodiscard]] const Usage& usage() const;
    [[nodiscard]] const std::vector<Fate>& fates() const;
    [[nodiscard]] const Lookalike& lookalike(const std::string& missing) const;
    /// How decoding went for each texture's file, without the pixels.
    [[nodiscard]] const std::map<const Entry*, DecodedPng>& pictures() const;
    /// Null unless that stage of the pass compiled.
    [[nodiscard]] const Reflection* reflection(const Pass& pass, Stage stage) const;

private:
    mutable std::optional<Usage> usage_;
    mutable std::optional<std::vector<Fate>> fates_;
    mutable std::map<std::string, Lookalike> lookalikes_;
    mutable std::optional<std::map<const Entry*, DecodedPng>> pictures_;
};

} // namespace vpfx
