#pragma once

#include "core/execute/compiled.hpp"
#include "core/execute/surface.hpp"
#include "core/render/device.hpp"

namespace vpfx::execute {

/// Draws whole frames on the processor. `prepare` throws CannotRun.
class BuiltinDevice : public RenderDevice {
public:
    [[nodiscard]] std::string name() const override;
    [[nodiscard]] std::vector<ImageKind> lacks(const RenderPlan& /*plan*/, Size /*screen*/) const override {
        return {};
    }
    void prepare(const std::shared_ptr<const RenderPlan>& plan, const DrawRequest& drawRequest,
                 const Progress& progress) override;
    Frame draw(const SceneImages& sceneImages, const Uniforms& uniforms, KeptImages& kept,
               const DrawRequest& drawRequest, const Progress& progress) override;

    /// The programs are kept while the plan stays the same.
    const Compiled& compile(const std::shared_ptr<const RenderPlan>& plan);

private:
    std::unique_ptr<Compiled> compiled_;
};

} // namespace vpfx::execute
