#pragma once

#include <optional>
#include <string>
#include <vector>

namespace vpfx::cli {

/// The command line, as it was typed.
struct Options {
    std::string command; ///< Empty for linting.
    std::vector<std::string> paths;
    std::string path;
    std::string subject; ///< A code, a shader, a schema, a shell or a foreign effect.

    std::string format = "text";
    std::string output;
    std::string colour = "auto";
    std::vector<std::string> select;
    std::vector<std::string> ignore;
    std::vector<std::string> lacks;
    std::string failOn;
    std::string configPath;
    bool noConfig = false;
    std::vector<std::string> choices; ///< NAME=VALUE.
    std::string variant;
    std::string game;
    std::string effect;
    unsigned jobs = 0;
    bool failFast = false;
    bool timings = false;
    bool watch = false;

    bool fix = false;
    bool diff = false;
    bool unsafeFixes = false;

    std::optional<bool> deep;
    bool smoke = false;
    std::string device;
    std::string size;
    std::vector<std::string> scenes;
    std::optional<double> time;
    double timeout = 10;
    int frames = 1;
    std::optional<int> warmUp;
    std::optional<int> frame;
    std::string start = "black";
    std::string input;
    std::string dump;
    std::string sheet;
    std::string expect;
    int tolerance = 2;
    bool markUndefined = false;
    std::string show;
    std::string channel;

    std::string pixel;
    std::string pass;

    int port = 0;
    bool noOpen = false;

    std::string packTemplate = "minimal";

    std::optional<int> pixelSize;
    bool appends = false;
    bool keepsErrors = false;
};

/// Gives the text to print instead of running, for `--help` and `--version`. Throws Failure on bad usage.
std::optional<std::string> parseArguments(const std::vector<std::string>& arguments, Options& options);

/// The command line's own description, for the man page and the completions.
struct CommandInfo {
    struct Flag {
        std::string name;
        std::string value; ///< What it takes, such as FILE; empty for a switch.
        std::string description;
        std::vector<std::string> choices;
    };
    std::string name;
    std::string description;
    std::vector<Flag> flags{};
    std::vector<Flag> positionals{};
};

/// Linting comes first, with no name.
std::vector<CommandInfo> describeCommands();

} // namespace vpfx::cli
