#pragma once

#include "core/execute/translate.hpp"

namespace vpfx::execute {

/// The programs of a plan's stages. Each is translated once, however many passes use it.
class Compiled {
public:
    explicit Compiled(std::shared_ptr<const RenderPlan> source);

    /// These are for a pass that can be drawn.
    [[nodiscard]] const Program& vertexOf(std::size_t pass) const { return programs_[plan->passes[pass].vertex]; }
    [[nodiscard]] const Program& fragmentOf(std::size_t pass) const { return programs_[plan->passes[pass].fragment]; }

    /// Why a pass cannot be checked or traced; nothing if it can.
    [[nodiscard]] std::optional<Unsupported> obstacleTo(std::size_t pass) const;
    /// One for each shader that has one.
    [[nodiscard]] std::vector<Unsupported> obstacles() const;
    /// Whether a later pass reads what this one stores.
    [[nodiscard]] bool isReadLater(std::size_t pass) const { return readLater_[pass]; }

    const std::shared_ptr<const RenderPlan> plan;
    Sites sites;

private:
    std::vector<Program> programs_; ///< By stage.
    std::vector<std::optional<Unsupported>> obstacles_;
    std::vector<bool> readLater_;
};

} // namespace vpfx::execute
