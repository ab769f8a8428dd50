#include "core/shader/unit_cache.hpp"

namespace vpfx {

std::shared_ptr<const glsl::Unit> UnitCache::read(const MappedText& text, const Profile& profile,
                                                  const Limits& limits) {
    constexpr std::size_t mostUnits = 64;
    constexpr std::size_t mostWork = 250'000;
    const Span prelude = text.spanBy(WrittenBy::Prelude);
    std::unique_lock lock(mutex_);
    for (auto known = recent_.begin(); known != recent_.end(); ++known) {
        if (known->compiler == profile.compilesLike && known->prelude == prelude &&
            known->nesting == limits.shaderNesting && known->unit->work <= limits.shaderTokens &&
            known->unit->text == text.text()) {
            recent_.splice(recent_.begin(), recent_, known);
            return known->unit;
        }
    }
    lock.unlock();
    std::shared_ptr<const glsl::Unit> unit = glsl::read(text.text(), prelude, profile, limits);
    lock.lock();
    if (!unit->limit) {
        recent_.push_front({unit, profile.compilesLike, prelude, limits.shaderNesting});
        work_ += unit->work;
    }
    for (; recent_.size() > mostUnits || work_ > mostWork; recent_.pop_back())
        work_ -= recent_.back().unit->work;
    return unit;
}

} // namespace vpfx
