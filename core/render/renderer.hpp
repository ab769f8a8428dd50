#pragma once

#include "core/render/protocol.hpp"
#include "core/scene/conditions.hpp"
#include "core/system/worker.hpp"

namespace vpfx {

struct SceneChoice {
    std::string name;
    std::vector<Layer> layers;
};

struct RenderRequest {
    Size size;
    std::vector<SceneChoice> scenes;
    std::size_t frames = 1; ///< Of each scene.
    std::optional<double> time{};
    std::optional<Image> input{}; ///< In place of the world's colour.
    std::string device{};
    double timeout = 10;
    bool keepPassImages = false; ///< Of the last frame.
};

/// Draws packs on a device in a worker process, so that a driver's crash or hang costs one result.
class Renderer {
public:
    Renderer(fs::path program, CompileService& compiler) : program_(std::move(program)), compiler_(compiler) {}

    /// The pack must have no errors. Throws Failure if there is no device to draw on.
    Rendering render(const LinkedPack& linked, const Limits& limits, const RenderRequest& request);
    /// Throws Failure if there is no device to draw on.
    void requireDevice(const std::string& device);

private:
    void send(std::string_view message);
    /// The next Ready or Drawn. Nothing after a failure, which it records.
    std::optional<RenderReply> await(Rendering& result, double timeout);

    fs::path program_;
    CompileService& compiler_;
    std::unique_ptr<Worker> worker_;
    bool sawDevice_ = false;
};

} // namespace vpfx
