#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace vpfx {

/// Whole messages over two pipes, which it owns. In a browser there are no pipes, and both numbers name the other
/// instance.
class Channel {
public:
    Channel(int input, int output) : input_(input), output_(output) {}
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;
    ~Channel();

    /// A worker's end. From here on, whatever a library prints goes to stderr and cannot corrupt a message.
    static Channel toParent();

    /// Enlarges the pipe's buffer, so that a picture takes few writes. Use it sparingly: the system limits the buffers
    /// of all pipes together.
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
