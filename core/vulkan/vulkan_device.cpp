#include "core/vulkan/vulkan_device.hpp"

#include "core/text/strings.hpp"
#include "core/vulkan/graph_runner.hpp"

namespace vpfx {

namespace {

class VulkanDevice : public RenderDevice {
public:
    explicit VulkanDevice(const DeviceRequest& opening)
        : device_(opening.device, opening.features), pipelines_(device_) {}

    [[nodiscard]] std::string name() const override { return device_.properties.deviceName; }
    [[nodiscard]] std::vector<ImageKind> lacks(const RenderPlan& plan, Size screen) const override {
        return device_.lacks(screen, plan.shadowMapSize);
    }

    void prepare(const std::shared_ptr<const RenderPlan>& plan, const DrawRequest& drawRequest,
                 const Progress& progress) override {
        progress(npos);
        if (!device_.missingFeature.empty())
            throw DeviceRefusal("a shader needs " + device_.missingFeature + ", which it does not have");
        if (!images_ || images_->screen != drawRequest.shot.size || images_->planned != plan->images) {
            runner_.reset();
            images_.reset();
            images_ = std::make_unique<GraphImages>(device_, plan->images, drawRequest.shot.size);
        }
        if (runner_ && runner_->plan == plan && runner_->canDraw(drawRequest))
            return;
        runner_.reset();
        runner_ = std::make_unique<GraphRunner>(device_, plan, *images_, pipelines_, drafts_, drawRequest, progress);
        pipelines_.sweep();
    }

    Frame draw(const SceneImages& scenery, const Uniforms& uniforms, KeptImages& kept, const DrawRequest& drawRequest,
               const Progress& progress) override {
        progress(npos);
        images_->load(scenery, kept);
        Frame frame = runner_->draw(uniforms, drawRequest, progress);
        images_->save(kept);
        return frame;
    }

private:
    Device device_;
    PipelineCache pipelines_;
    Drafts drafts_;
    std::unique_ptr<GraphImages> images_;
    std::unique_ptr<GraphRunner> runner_;
};

} // namespace

std::unique_ptr<RenderDevice> openVulkanDevice(const DeviceRequest& opening) {
    return std::make_unique<VulkanDevice>(opening);
}

} // namespace vpfx
