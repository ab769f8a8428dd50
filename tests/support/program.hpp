#pragma once

#include "tests/support/packs.hpp"

namespace vpfx::test {

/// An empty folder that is the current one while this lives.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

private:
    fs::path before_ = fs::current_path();
    fs::path path_;
};

/// Sets an environment variable while this lives.
class Environment {
public:
    Environment(const char* name, const char* value);
    Environment(const Environment&) = delete;
    Environment& operator=(const Environment&) = delete;
    ~Environment();

private:
    const char* name_;
    std::optional<std::string> before_;
};

struct Outcome {
    int status;
    std::string out;
    std::string err;

    /// The codes in a text or concise report, such as "G005 S101".
    [[nodiscard]] std::string codes() const;
};

/// The whole command line, in this process.
Outcome runCli(const Words& arguments, const std::function<void(cli::Console&)>& adjust = {});

/// The real program through a shell. `$VPFX` names it.
Outcome runShell(const std::string& script);

Image pictureIn(const fs::path& file);
/// The most that a colour channel differs between two pictures of one size.
int largestDistance(const Image& a, const Image& b);

/// The devices that this build can draw on here.
inline const Words devices = VPFX_RENDER != 0 ? Words{"builtin", "lavapipe"} : Words{"builtin"};

/// Standard JSON, parsed. Fails the test on anything else.
class Json {
public:
    explicit Json(std::string text);
    /// The value at a path such as "packs/0/path".
    const json::Node& operator[](std::string_view path) const;

private:
    Source source_;
    json::Node root_;
};

} // namespace vpfx::test
