#pragma once

namespace vpfx {

/// While one of these lives, Ctrl-C waits. It then ends the program as usual.
class Uninterrupted {
public:
    Uninterrupted();
    Uninterrupted(const Uninterrupted&) = delete;
    Uninterrupted& operator=(const Uninterrupted&) = delete;
    ~Uninterrupted();
};

/// Makes Uninterrupted work, and a closed pipe or a full disk an ordinary write error.
void installSignalHandlers();

} // namespace vpfx
