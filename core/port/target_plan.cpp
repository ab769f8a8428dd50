#include "core/port/target_plan.hpp"

#include "core/formats/vpfx/vpfx_profile.hpp"

#include <fmt/format.h>

namespace vpfx::port {

TargetPlan::TargetPlan(const std::map<std::size_t, PassNeeds>& passes, std::size_t screenPass, std::string_view space)
    : screenPass_(screenPass), space_(space) {
    std::map<std::size_t, std::size_t> lastReaders;
    std::map<std::size_t, std::size_t> lastReadersOfEarlier;
    for (const auto& [reader, needs] : passes) {
        for (const std::size_t writer : needs.drawn)
            lastReaders[writer] = reader;
        for (const std::size_t writer : needs.earlier)
            lastReadersOfEarlier[writer] = reader;
    }
    for (const auto& [pass, needs] : passes) {
        if (needs.hasOwnTarget)
            continue;
        if (const auto reader = lastReadersOfEarlier.find(pass); reader != lastReadersOfEarlier.end()) {
            const std::string id = fmt::format("{}:kept_{}", space_, kept_.size() + 1);
            targets_.push_back({id, needs.scale, true});
            kept_[pass] = {id, std::max(pass, reader->second)};
            outputs_[pass] = reader->second < pass ? id : takeTarget(needs.scale, pass, reader->second);
        } else if (lastReaders.contains(pass)) {
            outputs_[pass] = takeTarget(needs.scale, pass, lastReaders[pass]);
        } else {
            outputs_[pass] = mainTarget;
        }
    }
}

std::string TargetPlan::takeTarget(double scale, std::size_t writer, std::size_t lastReader) {
    for (const PortedTarget& target : targets_) {
        if (!target.isPersistent && target.scale == scale && busyUntil_[target.id] < writer) {
            busyUntil_[target.id] = lastReader;
            return target.id;
        }
    }
    std::string id = fmt::format("{}:buffer_{}", space_, busyUntil_.size() + 1);
    busyUntil_[id] = lastReader;
    targets_.push_back({id, scale});
    return id;
}

std::string TargetPlan::outputOf(std::size_t pass) const {
    return outputs_.contains(pass) ? outputs_.at(pass) : "";
}

std::string TargetPlan::drawnFor(std::size_t reader, std::size_t writer) const {
    const auto kept = kept_.find(writer);
    return kept != kept_.end() && kept->second.storedBy < reader ? kept->second.target : outputOf(writer);
}

std::vector<TargetPlan::Copy> TargetPlan::copiesAfter(std::size_t pass) const {
    std::vector<Copy> copies;
    for (const auto& [writer, kept] : kept_)
        if (kept.storedBy == pass && outputOf(writer) != kept.target)
            copies.push_back({writer, outputOf(writer), kept.target});
    if (pass == screenPass_ && outputs_.contains(pass) && outputOf(pass) != mainTarget)
        copies.push_back({pass, outputOf(pass), std::string(mainTarget)});
    return copies;
}

} // namespace vpfx::port
