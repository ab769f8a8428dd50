#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace vpfx {

/// The tool cannot do what was asked (exit status 2). A fault in a pack is a finding, never a Failure.
class Failure : public std::runtime_error {
public:
    template <class... Args>
    explicit Failure(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

} // namespace vpfx
