#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace vpfx::port {

struct PortedTarget {
    std::string id;
    double scale;
    bool isPersistent = false;
};

/// What a pass takes from others, which go by their numbers.
struct PassNeeds {
    double scale = 1;
    bool hasOwnTarget = false;       ///< As a pack's own pass has.
    std::set<std::size_t> drawn{};   ///< What they drew in this frame.
    std::set<std::size_t> earlier{}; ///< What they drew in the last.
};

/// Where an effect's passes draw. A target that no later pass still reads is used again, to spare the player's memory.
///
/// A picture that the next frame needs lies in a persistent target. A pass draws straight into that if all readers of
/// the last frame's come before it. Otherwise its picture is copied there after the last of them.
class TargetPlan {
public:
    /// `space` is the targets' namespace.
    TargetPlan(const std::map<std::size_t, PassNeeds>& passes, std::size_t screenPass, std::string_view space);

    struct Kept {
        std::string target;
        std::size_t storedBy; ///< The pass that draws it, or after which it is copied.
    };
    struct Copy {
        std::size_t writer;
        std::string from;
        std::string to;
    };

    [[nodiscard]] const std::vector<PortedTarget>& targets() const { return targets_; }
    /// By the pass whose picture is kept.
    [[nodiscard]] const std::map<std::size_t, Kept>& kept() const { return kept_; }
    /// Empty for a pass that has its own.
    [[nodiscard]] std::string outputOf(std::size_t pass) const;
    /// Where one pass finds what another has drawn in this frame.
    [[nodiscard]] std::string drawnFor(std::size_t reader, std::size_t writer) const;
    /// Into persistent targets, and to the screen if others read the screen's pass too.
    [[nodiscard]] std::vector<Copy> copiesAfter(std::size_t pass) const;

private:
    std::string takeTarget(double scale, std::size_t writer, std::size_t lastReader);

    std::size_t screenPass_;
    std::string space_;
    std::vector<PortedTarget> targets_;
    std::map<std::size_t, Kept> kept_;
    std::map<std::size_t, std::string> outputs_;
    std::map<std::string, std::size_t> busyUntil_; ///< For each target that is not persistent, its last reader so far.
};

} // namespace vpfx::port
