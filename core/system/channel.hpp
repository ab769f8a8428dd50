#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace vpfx {

/// Whole messages over two pipes, which it owns. In a browser both numbers are that of the peer.
class Channel {
public:
    Channel(int input, int output) : input_(input), output_(output) {}
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;
    ~Channel();

    /// A worker's end. From here on, whatever a library prints goes to stderr and cannot corrupt a message.
    static Channel toParent();

    /// Lets pictures through in a few steps. Not for every channel: the system limits the room of all pipes together.
    void widenOutput() const;

    /// A message to a process that has gone is dropped; the next `receive` says so.
    void send(std::string_view message) const;

    /// Nothing once the other side has gone.
    [[nodiscard]] std::optional<std::string> receive() const;

private:
    int input_;
    int output_;
};

} // namespace vpfx
