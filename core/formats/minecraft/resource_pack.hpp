#pragma once

#include "core/formats/minecraft/effect_schema.hpp"
#include "core/formats/minecraft/resources.hpp"
#include "core/pack/pack.hpp"

#include <deque>

namespace vpfx::minecraft {

/// One effect of a resource pack, as one game reads it.
class ResourcePack : public Pack {
public:
    ResourcePack(std::shared_ptr<const Archive> files, const Reading& how, const Limits& limits);

    const Game& game; ///< The same as `profile`.
    const PackMeta meta;
    const Resources resources;
    const std::map<std::string, const Entry*> effects; ///< All that this game finds.
    json::Document effectJson;
    SchemaCheck schema;

    /// Our stand-in for a shader of the game's.
    struct StandIn {
        Entry file;
        Place namedAt;
        bool mayHaveMore;
    };
    std::deque<StandIn> standIns;

    /// Null for a file of the pack.
    [[nodiscard]] const StandIn* standInFor(const Source& file) const;
    /// Of one of the effect's targets, passes, inputs or values. A pass that is only implied has none.
    [[nodiscard]] const json::Node& jsonOf(const auto& part) const {
        return *parts_.at(part.place.span.value_or(Span{}).begin);
    }

    [[nodiscard]] bool replacesCoreShaders() const override;
    [[nodiscard]] bool uses(std::string_view file) const override;
    [[nodiscard]] bool loadsEvenIfUnused(std::string_view file) const override;
    [[nodiscard]] bool mayCompileAlone(std::string_view file) const override;
    [[nodiscard]] std::optional<std::string> pointerTo(const Place& place) const override;
    [[nodiscard]] std::string outcomeOf(Mishap mishap) const override;
    [[nodiscard]] std::string zipName(std::string_view variant) const override;
    [[nodiscard]] std::string howToPlay() const override;

private:
    friend class EffectReader;

    [[nodiscard]] bool isNamedByAnEffect(std::string_view file) const;

    const Limits limits_;
    std::map<std::size_t, const json::Node*> parts_; ///< By where they begin.
};

/// Throws std::bad_cast for a pack of another format.
inline const ResourcePack& asResourcePack(const Pack& pack) {
    return dynamic_cast<const ResourcePack&>(pack);
}

/// When a game runs an effect, or how a player makes it. It is a sentence.
std::string whenItRuns(const Game& game, std::string_view effect);

} // namespace vpfx::minecraft
