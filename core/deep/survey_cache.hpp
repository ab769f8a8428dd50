#pragma once

#include "core/execute/surface.hpp"
#include "core/render/cost.hpp"
#include "core/render/requests.hpp"
#include "core/system/wire.hpp"

#include <mutex>
#include <set>

namespace vpfx::execute {

/// What the surveys of a pack drew, so that those of its other editions draw only what differs. Each picture is known
/// by a hash of all that it was made from. Any thread may use it.
class SurveyCache {
public:
    struct Drawn {
        std::vector<std::uint32_t> texels;
        Cost cost{};
        std::set<Site> edgesNotFalling{};
    };

    /// It stays until `clear`. Null if it is not known.
    [[nodiscard]] const Drawn* find(Hash key) const;
    /// Once it is full it takes no more, and the rest is drawn again.
    void keep(Hash key, Drawn drawn);
    void clear();

private:
    mutable std::mutex mutex_;
    std::unordered_map<Hash, Drawn> drawn_;
    std::size_t bytes_ = 0;
};

/// Works out one plan's keys in the cache, and reads or writes by them.
class SurveyCacheKeys {
public:
    enum class Access { Read, Write };

    SurveyCacheKeys(SurveyCache& shared, const RenderPlan& plan, Access access);

    /// Of an image before the first pass. `scene` stands for the shot and the sample.
    [[nodiscard]] Hash keyOfImage(std::size_t image, Hash scene) const;
    /// `contents` has a hash of each image as it is before the pass.
    [[nodiscard]] Hash keyOfPass(std::size_t pass, std::span<const Hash> contents) const;

    [[nodiscard]] const SurveyCache::Drawn* find(Hash key) const { return memory_.find(key); }
    void keep(Hash key, SurveyCache::Drawn drawn) const;

private:
    SurveyCache& memory_;
    const RenderPlan& plan_;
    Access access_;
    std::vector<Hash> images_; ///< Hashes of the plan's, as are the next.
    std::vector<Hash> stages_;
};

} // namespace vpfx::execute
