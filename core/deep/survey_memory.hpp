#pragma once

#include "core/execute/surface.hpp"
#include "core/render/shot.hpp"

#include <mutex>
#include <set>

namespace vpfx::execute {

/// What the surveys of a pack drew, so that those of its other editions draw only what differs. Each picture is known
/// by a hash of all that it was made from. Any thread may use it.
class SurveyMemory {
public:
    struct Drawn {
        std::vector<std::uint32_t> texels;
        Cost cost{};
        std::set<Site> edgesNotFalling{};
    };

    /// It stays until `clear`. Null if it is not known.
    [[nodiscard]] const Drawn* find(std::size_t key) const;
    /// Once it is full it takes no more, and the rest is drawn again.
    void keep(std::size_t key, Drawn drawn);
    void clear();

private:
    mutable std::mutex mutex_;
    std::unordered_map<std::size_t, Drawn> drawn_;
    std::size_t bytes_ = 0;
};

/// One plan's way into the memory.
class Recall {
public:
    enum class Access { Read, Write };

    Recall(SurveyMemory& shared, const RenderPlan& plan, Access access);

    /// Of an image before the first pass. `scene` stands for the shot and the sample.
    [[nodiscard]] std::size_t keyOfImage(std::size_t image, std::size_t scene) const;
    /// `contents` has a hash of each image as it is before the pass.
    [[nodiscard]] std::size_t keyOfPass(std::size_t pass, std::span<const std::size_t> contents) const;

    [[nodiscard]] const SurveyMemory::Drawn* find(std::size_t key) const { return memory_.find(key); }
    void keep(std::size_t key, SurveyMemory::Drawn drawn) const;

private:
    SurveyMemory& memory_;
    const RenderPlan& plan_;
    Access access_;
    std::vector<std::size_t> images_; ///< Hashes of the plan's, as are the next.
    std::vector<std::size_t> stages_;
};

} // namespace vpfx::execute
