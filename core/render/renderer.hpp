#pragma once

#include "core/render/deep_result.hpp"
#include "core/render/device_kind.hpp"
#include "core/render/planner.hpp"
#include "core/render/protocol.hpp"
#include "core/render/trace.hpp"
#include "core/shader/compile_service.hpp"
#include "core/system/cancel.hpp"
#include "core/system/worker.hpp"

namespace vpfx {

/// A pack as it is sent to the worker.
struct EncodedPlan {
    std::string bytes;
    std::uint32_t features;
    std::vector<PlannedImage> images; ///< Without their files.
    std::vector<std::size_t> outputs; ///< Of each pass.
    Limits limits;
    bool readsEarlierFrames;
};
using EncodedPlanPointer = std::shared_ptr<const EncodedPlan>;

/// Throws Cancelled.
EncodedPlanPointer planFor(const LinkedPack& linked, const Limits& limits, CompileService& compiler,
                           const Cancel& cancel = {});

/// Runs packs in one long-lived worker process, which keeps the device, the pipelines, the textures and the scene. A
/// driver's crash or hang costs one result. For one thread at a time.
class Renderer {
public:
    /// Is given a share of the work, from 0 to 1.
    using Progress = std::function<void(double)>;

    explicit Renderer(fs::path program) : program_(std::move(program)) {}

    /// Starts the worker now, so that it is ready when it is needed.
    void warmUp();
    /// `device` is `builtin`, a Vulkan device's number or part of its name, or empty for the best. Throws Failure.
    void open(const std::string& device);
    [[nodiscard]] bool isOpen() const { return !deviceName_.empty(); }
    [[nodiscard]] const std::string& deviceName() const { return deviceName_; }
    /// Of the open device. With VPFX_CHECK_FIRST set, every device is treated as a GPU.
    [[nodiscard]] DeviceKind deviceKind() const;

    void setScreenshot(const Image& picture);

    /// Adds what the rules need to `rendering`. Nothing after a failure, which it records there. Throws Failure or
    /// Cancelled.
    std::optional<Frame> draw(const EncodedPlanPointer& pack, const DrawRequest& drawRequest, RenderResult& rendering,
                              const Cancel& cancel = {});
    /// `--deep`. `progress` is told 1 at the end, however that comes. Throws
    /// Cancelled, or Failure if the device crashes.
    DeepResult explore(const EncodedPlanPointer& pack, const DeepRequest& wanted, const Progress& progress,
                       const Cancel& cancel);
    /// A frame's work on each of `estimatedScreens`; empty if it could not be counted. Throws Cancelled.
    std::vector<FrameWork> count(const EncodedPlanPointer& pack, const Shot& shot, const Cancel& cancel);
    /// Throws Failure or Cancelled.
    Trace trace(const EncodedPlanPointer& pack, const TraceRequest& traceRequest, const Cancel& cancel = {});

private:
    void send(RenderCommand request, std::string_view value);
    void load(const EncodedPlanPointer& pack);
    void openFor(std::uint32_t features);
    /// Nothing once the worker has gone. Cancelling ends it.
    std::optional<std::string> receive(const Cancel& cancel);
    /// The result of the last request. Nothing after a failure, which it records.
    std::optional<std::string> await(RenderResult& rendering, const Cancel& cancel = {}, const Progress& progress = {});

    fs::path program_;

    std::string device_;
    std::string deviceName_;
    std::string screenshot_;

    /// What the present worker has been given.
    struct Connection {
        explicit Connection(const fs::path& program) : worker(program, std::string(renderWorkerRole)) {}
        Worker worker;
        std::optional<DeviceRequest> opened;
        EncodedPlanPointer loaded;
        bool hasScreenshot = false;
    };
    std::unique_ptr<Connection> connection_;
};

} // namespace vpfx
