#include "core/system/channel.hpp"

#include "core/system/host_web.hpp"

namespace vpfx {

/// The Worker that owns it lets the peer go.
Channel::~Channel() {} // NOLINT(modernize-use-equals-default): the declaration is that of every system

Channel Channel::toParent() {
    return {host::parent, host::parent};
}

void Channel::widenOutput() const {}

void Channel::send(std::string_view message) const {
    host::send(output_, message.data(), message.size());
}

std::optional<std::string> Channel::receive() const {
    const int size = host::await(input_);
    if (size < 0)
        return std::nullopt;
    std::string message(static_cast<std::size_t>(size), '\0');
    host::take(input_, message.data());
    return message;
}

} // namespace vpfx
