#pragma once

#include "core/pack/pack.hpp"
#include "core/shader/compile_service.hpp"

#include <map>

namespace vpfx {

/// A pack's texture files, as the game's decoder judges them. Making this sends them to the workers.
class Textures {
public:
    Textures(const Pack& pack, const Limits& limits, CompileService* decoder);

    /// Waits for the workers. Throws Cancelled.
    void finish(const Cancel& cancel);

    /// Why the game cannot decode the file; empty if it can, or if that is not known.
    [[nodiscard]] std::string_view errorOf(const Entry& file) const;
    [[nodiscard]] bool decodes(const Entry& file) const;

    /// The PNG that a pass is given: the file, or the game's pattern for one that is missing or does not decode.
    [[nodiscard]] std::string_view pictureOf(const Texture& texture) const;

    std::optional<LimitHit> limit;

private:
    std::vector<const Entry*> files_;
    std::map<const Entry*, CompileTicket> tickets_;
};

} // namespace vpfx
