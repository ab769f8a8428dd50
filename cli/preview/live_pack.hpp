#pragma once

#include "cli/session.hpp"
#include "core/analysis/live_loop.hpp"
#include "core/json/writer.hpp"

#include <condition_variable>
#include <thread>

namespace vpfx::preview {

/// One pack, followed from save to save, with the last version of it that could be drawn. Any thread may use it.
class LivePack {
public:
    /// A version that can be drawn.
    struct Good {
        AnalysisPointer analysis;
        DrawablePointer plan;
    };

    LivePack(cli::Session& session, PackLocation where);
    LivePack(const LivePack&) = delete;
    LivePack& operator=(const LivePack&) = delete;
    ~LivePack();

    /// As JSON, once it is other than at that revision, or after some seconds.
    std::string stateAfter(std::optional<double> revision);
    /// These throw Failure if there is nothing to draw, or the device fails. A failure also becomes a finding.
    Good good();
    Frame draw(const Good& version, const Drawing& drawing);
    Trace trace(const Good& version, const Tracing& tracing);
    void setScreenshot(const Image& picture);
    /// Where a finding of `--deep` was made; empty for any other.
    std::vector<Site> sitesOf(std::size_t finding);

    const PackLocation location;

private:
    /// One turn of the loop.
    void update(const Cancel& cancel);
    AnalysisPointer lint(const Cancel& cancel);
    /// `plan` is null to keep the last picture, as stale. The lock must be held.
    void publish(const AnalysisPointer& analysis, const DrawablePointer& plan);
    void deepen(const AnalysisPointer& analysis, const Cancel& cancel);
    [[nodiscard]] json::Value state() const;

    cli::Session& session_;
    const std::string device_;
    std::mutex drawing_; ///< Taken before `mutex_`.
    bool hasScreenshot_ = false;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::size_t revision_ = 0;
    std::size_t generation_ = 0; ///< Of `good_`.
    Good good_;
    PackReport report_;
    std::string problem_;
    bool stale_ = false;
    bool checking_ = false;
    LiveLoop loop_;
    std::thread follower_;
};

} // namespace vpfx::preview
