#pragma once

#include "core/engine/selection.hpp"

#include <map>
#include <set>
#include <tuple>

namespace vpfx {

/// Makes one list of what a pack's effects show in each of its games. A mistake that several share is one finding. One
/// that only some of the games show is at most a warning.
class ReadingMerger {
public:
    /// The newest game comes first, so that its words stand.
    void add(const Profile& game, std::vector<ShownFinding> shown);
    std::vector<ShownFinding> merged() &&;

private:
    /// The code, the file and the offset; or for a finding with no offset, its message.
    using Spot = std::tuple<std::string_view, std::string_view, std::size_t, std::string_view>;

    struct InGame {
        Severity severity;
        bool stopsGame;
        std::string_view message;
    };
    struct Mistake {
        ShownFinding shown;
        std::map<const Profile*, InGame> games{};
    };

    Mistake& mistakeFor(const Profile& game, const ShownFinding& found);
    void settle(Mistake& mistake) const;

    std::vector<const Profile*> games_;
    std::deque<Mistake> mistakes_;
    std::multimap<Spot, Mistake*> bySpot_;
};

/// "Minecraft 26.1 and 26.2 on Vulkan". `judged` has all the games, and so tells whether a back end must be named.
std::string describeGames(const std::vector<const Profile*>& games, const std::vector<const Profile*>& judged);
/// Those of a pack's readings, each once, the oldest first.
std::vector<const Profile*> gamesOf(const Facts& facts);

} // namespace vpfx
