#include "core/deep/hidden_faults.hpp"

namespace vpfx::execute {

namespace {

class HiddenFaultSearch {
public:
    HiddenFaultSearch(const SeenFault& seen, const Compiled& compiled, const Shot& shot, std::set<Site>& known)
        : seen_(seen), compiled_(compiled), shot_(shot), known_(known) {}

    std::vector<SeenFault> run() && {
        while (shadeAgain()) {
        }
        return std::move(found_);
    }

private:
    [[nodiscard]] Size sizeOf(std::size_t pass) const { return compiled_.outputOf(pass).sizeOn(shot_.size); }

    [[nodiscard]] Tile tileOnScreen() const {
        const Size from = sizeOf(seen_.pass);
        const Size screen = sizeOf(compiled_.finalPass());
        const std::uint32_t x = seen_.x * screen.width / from.width;
        const std::uint32_t y = (from.height - 1 - seen_.y) * screen.height / from.height;
        return Tile::at(x - x % Surface::tileSide, y - y % Surface::tileSide);
    }

    /// Gives whether it found a new one.
    bool shadeAgain() {
        const std::size_t before = found_.size();
        pixelsOfSite_.clear();
        const Probe probe{[](const Op& op) { return operation(op.kind).fault.has_value(); },
                          [this](const Op& op, Machine& machine) { afterOperation(op, machine); }};
        ExactRenderer exact(compiled_, shot_, {nullptr, &probe, nullptr, 0});
        const std::size_t last = compiled_.finalPass();
        const Tile tile = tileOnScreen();
        eachLane(tile.lanesWithin(sizeOf(last)), [&](std::size_t lane) {
            const Surface::Tags tags = exact.tagsAt(last, tile.x[lane], tile.y[lane]);
            for (const std::uint32_t mark : std::span(tags).first(3))
                takeIfNew(tag::keyOf(mark), exact.faultLog());
        });
        return found_.size() > before;
    }

    /// Counts the pixels in which the operation made a fault. If that is a known one, it gets the least chance.
    void afterOperation(const Op& op, Machine& machine) {
        const auto lookAt = [&](Reg reg) {
            if (!machine.tagged[reg])
                return;
            const bool isKnown = known_.contains(compiled_.sites[op.site]);
            Mask own = 0;
            eachLane(machine.pixelsRunning(), [&](std::size_t lane) {
                std::uint32_t& mark = machine.tags[reg][lane];
                if (mark == 0 || tag::siteOf(mark) != op.site)
                    return;
                own |= maskOfLane(lane);
                mark = isKnown ? tag::keyOf(mark) : mark;
            });
            pixelsOfSite_[op.site] |= own;
        };
        lookAt(op.to);
        std::ranges::for_each(machine.program[op.writes], lookAt);
    }

    void takeIfNew(std::uint32_t key, const FaultLog& faultLog) {
        const Fault fault = tag::faultOf(key);
        const auto record = faultLog.records.find(key);
        // Whether a fault in one pixel, or an infinity, is more than a note is judged by its share of the screen.
        if (!tag::isUndefined(key) || fault == Fault::Infinite || fault == Fault::Precision ||
            std::popcount(pixelsOfSite_[tag::siteOf(key)]) < 2 || record == faultLog.records.end() ||
            record->second.made.empty())
            return;
        const Site& site = compiled_.sites[tag::siteOf(key)];
        if (!known_.insert(site).second)
            return;
        const auto& [pass, spots] = *record->second.made.begin();
        const FaultLog::SeenPixel& spot = spots.pixels.front();
        found_.push_back({.fault = fault,
                          .site = site,
                          .slight = !tag::isGrave(key),
                          .scene = shot_.name,
                          .pass = static_cast<std::uint32_t>(pass),
                          .x = spot.x,
                          .y = sizeOf(pass).height - 1 - spot.y,
                          .operands = spot.operands,
                          .frame = seen_.frame});
    }

    const SeenFault& seen_;
    const Compiled& compiled_;
    const Shot& shot_;
    std::set<Site>& known_;
    std::map<SiteNumber, Mask> pixelsOfSite_; ///< The lanes in which it made a fault, in any tile.
    std::vector<SeenFault> found_;
};

} // namespace

std::vector<SeenFault> faultsHiddenAt(const SeenFault& seen, const Compiled& compiled, const Shot& shot,
                                      std::set<Site>& known) {
    return HiddenFaultSearch(seen, compiled, shot, known).run();
}

} // namespace vpfx::execute
