#pragma once

#include "core/glsl/unit.hpp"
#include "core/text/mapped_text.hpp"
#include <list>
#include <mutex>

namespace vpfx {

/// Reads shaders, and remembers the last few, so that a save or a keystroke reads only what it changed. Any thread may
/// use it.
class UnitCache {
public:
    std::shared_ptr<const glsl::Unit> read(const MappedText& text, const Profile& profile, const Limits& limits);

private:
    struct Known {
        std::shared_ptr<const glsl::Unit> unit;
        std::string_view compiler; ///< The profile's `compilesLike`.
        Span prelude;
        std::size_t nesting;
    };

    std::mutex mutex_;
    std::list<Known> recent_;
    std::size_t work_ = 0;
};

} // namespace vpfx
