#pragma once

#include "core/shader/draft_shader.hpp"

#include <map>

namespace vpfx {

/// A fragment shader as the device is given it.
struct Fragment {
    Spirv code;
    DraftShader::Values values{}; ///< Its push constants. Only a draft has any.
};

/// Follows each pass's fragment shader from plan to plan, and sees which floats a slider is moving.
class Drafts {
public:
    /// The pass now has this code. A draft is given only if one is allowed, and may spare the driver compiling.
    Fragment follow(std::size_t pass, const Spirv& code, bool allowsDraft);

private:
    struct History {
        Spirv last;
        std::optional<DraftShader> loose;
    };
    std::map<std::size_t, History> passes_;
};

} // namespace vpfx
