#include "cli/options.hpp"

#include "cli/templates.hpp"
#include "core/formats/vpfx/vpfx_profile.hpp"
#include "core/pack/format.hpp"
#include "core/profile/profile.hpp"
#include "core/render/pictures.hpp"
#include "core/scene/layers.hpp"
#include "core/scene/shot.hpp"
#include "core/shader/compiler.hpp"
#include "core/system/files.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"
#include "core/text/suggest.hpp"

#include <CLI/CLI.hpp>

namespace vpfx::cli {

namespace {

using Words = std::vector<std::string>;

/// CLI11's own range lets `nan` through.
CLI::Validator numberIn(double least, double most) {
    return {[=](const std::string& text) {
                const double number = std::strtod(text.c_str(), nullptr);
                return number >= least && number <= most
                           ? ""
                           : fmt::format("{} is not a number from {:g} to {:.0f}", quote(text), least, most);
            },
            ""};
}

class CommandLine {
public:
    explicit CommandLine(Options& options) : options_(options) {
        app_.allow_windows_style_options(false)->require_subcommand(0, 1);
        app_.footer(
            "Exit status: 0 no findings at or above --fail-on, 1 findings, 2 the tool could not do what was asked.");
        app_.set_help_flag("-h,--help", "Show this help");
        app_.set_version_flag("--version",
                              fmt::format("vpfx-lint {} (for {}; resource packs of Minecraft {} to {}; {})",
                                          VPFX_VERSION, defaultProfile().name, gameVersions().front(),
                                          gameVersions().back(), compilerVersion()),
                              "Show the version");
        addLint();
        addRender();
        addTrace();
        addLive();
        addAuthoring();
        addReference();
        for (CLI::App* command : app_.get_subcommands({}))
            tidyHelp(*command->footer(""));
        tidyHelp(app_);
    }

    std::optional<std::string> parse(const Words& arguments) {
        try {
            app_.parse(Words(arguments.rbegin(), arguments.rend()));
        } catch (const CLI::CallForVersion&) {
            return app_.version() + '\n';
        } catch (const CLI::Success&) {
            return app_.help();
        } catch (const CLI::ParseError& error) {
            throw Failure("{}", explain(error, arguments));
        }
        options_.command = commandName();
        for (const CLI::Option* option : app_.get_options())
            if (option->count() > 0 && !chosen().get_option_no_throw(option->get_name()))
                throw Failure("the command `{}` must come first, and does not take {}", options_.command,
                              option->get_name());
        return std::nullopt;
    }

    std::string commandName() { return chosen().get_parent() ? chosen().get_name() : ""; }

    std::vector<CommandInfo> describe() {
        std::vector<CommandInfo> commands{infoOf(app_)};
        for (const CLI::App* command : app_.get_subcommands({}))
            commands.push_back(infoOf(*command));
        return commands;
    }

private:
    /// Keeps "Excludes: ..." from standing between a switch and its description.
    static void tidyHelp(CLI::App& command) {
        for (CLI::Option* option : command.get_options())
            if (option->get_option_text().empty())
                option->option_text(" ");
    }

    CLI::App& chosen() { return app_.get_subcommands().empty() ? app_ : *app_.get_subcommands().front(); }

    std::string explain(const CLI::ParseError& error, const Words& arguments) {
        const CommandInfo command = infoOf(chosen());
        const std::string help =
            fmt::format("`vpfx-lint {}--help` lists the options", command.name.empty() ? "" : command.name + ' ');
        Words known;
        for (const CommandInfo::Flag& flag : command.flags)
            known.push_back(flag.name);
        for (const std::string& argument : arguments)
            if (const std::string name = argument.substr(0, argument.find('='));
                error.get_exit_code() == static_cast<int>(CLI::ExitCodes::ExtrasError) && name.starts_with("--") &&
                !has(known, name))
                return fmt::format("unknown option {}; {}", quote(name), didYouMean(nearest(name, known), help));
        return fmt::format("{}; {}", error.what(), help);
    }

    [[nodiscard]] CommandInfo infoOf(const CLI::App& command) const {
        CommandInfo info{command.get_parent() ? command.get_name() : "", command.get_description()};
        for (const CLI::Option* option : command.get_options()) {
            const auto choices = choices_.find(option);
            const std::string value = option->get_expected_max() == 0 ? "" : option->get_option_text();
            (option->get_positional() ? info.positionals : info.flags)
                .push_back({option->get_name(), value, option->get_description(),
                            choices == choices_.end() ? Words() : choices->second});
        }
        return info;
    }

    template <class T>
    static CLI::Option* add(CLI::App& command, const char* name, const char* value, T& target,
                            const std::string& description) {
        CLI::Option* option = command.add_option(name, target, description)->option_text(value);
        if constexpr (std::is_same_v<T, Words>)
            return option->allow_extra_args(name[0] != '-');
        else
            return name[0] == '-' ? option->take_last() : option->option_text(" ")->required();
    }

    template <class T>
    CLI::Option* choose(CLI::App& command, const char* name, const char* value, T& target,
                        const std::string& description, const Words& choices) {
        CLI::Option* option =
            add(command, name, value, target, description + ": " + join(choices, ", "))->check(CLI::IsMember(choices));
        choices_[option] = choices;
        return option;
    }

    void addConfigFile(CLI::App& command) {
        CLI::Option* file =
            add(command, "--config", "FILE", options_.configPath, "Use this in place of the nearest vpfx-lint.toml");
        command.add_flag("--no-config", options_.noConfig, "Read no vpfx-lint.toml")->excludes(file);
    }

    void addConfig(CLI::App& command) {
        addConfigFile(command);
        add(command, "--set", "NAME=VALUE", options_.choices, "Read the pack as if this setting had this value");
        add(command, "--variant", "NAME", options_.variant,
            "Read it with the values of [variants.NAME] in vpfx-lint.toml");
        choose(command, "--game", "NAME", options_.game, "Judge a resource pack for this Minecraft alone",
               gameVersions());
        if (command.get_name() != "pack" && command.get_name() != "server") // which are about all of a pack
            add(command, "--effect", "ID", options_.effect, "Only this one of a resource pack's effects");
    }

    void addReporting(CLI::App& command) {
        const auto& capabilities = vpfxProfile().capabilities;
        choose(command, "--format", "FORMAT", options_.format, "How to report",
               {"text", "concise", "json", "sarif", "github", "gitlab"});
        choose(command, "--color", "WHEN", options_.colour, "Colour the text", {"auto", "always", "never"});
        add(command, "--select", "CODES", options_.select, "Report only these codes or prefixes, such as G,S101")
            ->delimiter(',');
        add(command, "--ignore", "CODES", options_.ignore, "Do not report these codes or prefixes")->delimiter(',');
        choose(command, "--fail-on", "SEVERITY", options_.failOn, "The least severity that gives exit status 1",
               {"error", "warning", "note"});
        addConfig(command);
        choose(command, "--runtime-lacks", "CAPABILITY", options_.lacks, "Judge for a game that lacks this",
               {capabilities.begin(), capabilities.end()})
            ->delimiter(',');
        add(command, "-j,--jobs", "N", options_.jobs, "Shaders to compile at once (default 0: automatic)")
            ->check(CLI::Range(0, 1024));
        command.add_flag("--fail-fast", options_.failFast, "Stop compiling a pack at its first failing shader");
        command.add_flag("--timings", options_.timings, "Show each shader's state, times and cache result");
    }

    void addDeep(CLI::App& command, const std::string& description) {
        command.add_flag_callback(
            "--deep", [this] { options_.deep = true; }, description);
        command.add_flag_callback(
            "--no-deep", [this] { options_.deep = false; }, "Do not run the passes, whatever the config says");
    }

    void addScene(CLI::App& command, const std::string& usualSize) {
        Words names;
        for (const auto& [name, layer] : builtinLayers())
            names.emplace_back(name);
        add(command, "--scene", "SCENE", options_.scenes,
            join(names, ", ") + ", all, a TOML file, or one value such as camera.yaw=40, with an optional weight such "
                                "as rain:0.5. Repeat it to mix scenes");
        add(command, "--size", "WxH", options_.size, "The screen's size (default " + usualSize + ")");
        add(command, "--time", "SECONDS", options_.time, "The seconds since the game started (default 120)")
            ->check(numberIn(0, 1e8));
    }

    void addStart(CLI::App& command, const std::string& usualWarmUp) {
        add(command, "--warm-up", "N", options_.warmUp,
            "For a pack that reads earlier frames: draw this many before the scene's time (default " + usualWarmUp +
                ")")
            ->check(CLI::Range(0, mostFrames));
        choose(command, "--start", "COLOUR", options_.start, "What such a pack's kept targets hold before that",
               {"black", "white"});
    }

    void addDevice(CLI::App& command) {
        add(command, "--device", "NAME", options_.device,
            "builtin, or a Vulkan device's number or part of its name (default: the best)");
        add(command, "--timeout", "SECONDS", options_.timeout, "The time that one pass may take (default 10)")
            ->check(numberIn(0.001, 1e6));
    }

    void addLint() {
        add(app_, "PATH", " ", options_.paths,
            "A zip, a pack's folder, a file inside one, or a folder to search (default: this one)");
        addReporting(app_);
        add(app_, "-o,--output", "FILE", options_.output, "Write the report to this file; - is stdout");
        CLI::Option* fix = app_.add_flag("--fix", options_.fix, "Apply the safe fixes to a pack's folder");
        CLI::Option* diff = app_.add_flag("--diff", options_.diff, "Show what --fix would change, and change nothing");
        app_.add_flag("--unsafe-fixes", options_.unsafeFixes,
                      "With --fix or --diff: also the fixes that may change the meaning");
        app_.add_flag("--watch", options_.watch, "Run again whenever a file is saved")->excludes(fix)->excludes(diff);
        addDeep(app_, "Run every pass in every scene, to find wrong pictures. This is the default");
        app_.add_flag("--smoke", options_.smoke, "Also render one frame on a Vulkan device, and check it");
        addScene(app_, "each scene's own, and 480x270 for --smoke");
        addDevice(app_);
    }

    CLI::App& addCommand(const char* name, const char* description, bool takesPack) {
        CLI::App& command = *app_.add_subcommand(name, description);
        if (takesPack)
            add(command, "PACK", "", options_.path, "A zip or a pack's folder");
        return command;
    }

    void addRender() {
        CLI::App& render = addCommand("render", "Draw a preview of a pack, without the game", true);
        add(render, "-o,--output", "FILE", options_.output,
            "The PNG to write (default preview.png); {frame} in it writes every frame, and {scene} is the scene");
        add(render, "--input", "FILE", options_.input,
            "A PNG or JPEG screenshot to use in place of the built-in world");
        addScene(render, "the scene's, or that of --input or --expect, or 1280x720");
        addDevice(render);
        render.add_flag("--mark-undefined", options_.markUndefined,
                        "Draw on the built-in device, and stripe the undefined pixels in magenta");
        add(render, "--frames", "N", options_.frames, "Draw this many frames in a row (default 1)")
            ->check(CLI::Range(1, mostFrames));
        addStart(render, "60");
        add(render, "--dump", "DIR", options_.dump,
            "Write every pass's output, and the depth and shadow inputs, into this folder");
        add(render, "--sheet", "FILE", options_.sheet,
            "Write before and after for the six everyday scenes in one picture");
        add(render, "--expect", "FILE", options_.expect,
            "Fail unless the picture matches this PNG; {scene} in its name is the scene");
        add(render, "--tolerance", "N", options_.tolerance,
            "How far a channel may be from --expect, out of 255 (default 2)")
            ->check(CLI::Range(0, 255));
        addPartOfFrame(render);
        render.add_flag("--watch", options_.watch, "Draw again whenever a file is saved");
        addDeep(render, "Run --deep first");
        addReporting(render);
    }

    void addPartOfFrame(CLI::App& render) {
        CLI::Option* pass = add(render, "--pass", "ID", options_.pass,
                                "Write this pass's output, by its id or number, in place of the final picture");
        CLI::Option* show = choose(render, "--show", "INPUT", options_.show,
                                   "Write this input in place of the final picture", {"scene", "depth", "shadow"});
        CLI::Option* channel = choose(render, "--channel", "CHANNEL", options_.channel,
                                      "Write only this channel, as grey", {channelNames.begin(), channelNames.end()});
        pass->excludes(show);
        for (CLI::Option* part : {pass, show, channel})
            part->excludes("--expect")->excludes("--sheet")->excludes("--dump");
    }

    void addLive() {
        CLI::App& preview =
            addCommand("preview", "Show a pack in the browser, moving, and redraw it at each save", true);
        add(preview, "--port", "N", options_.port, "The port on 127.0.0.1 (default: a free one)")
            ->check(CLI::Range(0, 65535));
        preview.add_flag("--no-open", options_.noOpen, "Print the address, but do not open the browser");
        addDevice(preview);
        addConfig(preview);
        CLI::App& server =
            addCommand("server", "Serve an editor, by the Language Server Protocol on stdin and stdout", false);
        server.add_flag("--stdio")->description("Changes nothing; some editors pass it");
        server.add_option("--clientProcessId")->option_text("N")->description("Likewise");
        addConfig(server);
    }

    void addTrace() {
        CLI::App& trace = addCommand("trace", "Show what each line computed for one pixel", true);
        add(trace, "--pixel", "X,Y", options_.pixel, "The pixel of the pass's target, from 0,0 at the top left")
            ->required();
        add(trace, "--pass", "ID", options_.pass, "Its id or number (default: the last that writes the screen)");
        addScene(trace, "the scene's own, as for --deep");
        add(trace, "--frame", "N", options_.frame, "Which frame, counted from 1 at the scene's time")
            ->check(CLI::Range(1, mostFrames));
        addStart(trace, "60, or 0 with --frame");
        add(trace, "--input", "FILE", options_.input, "A PNG or JPEG screenshot to use in place of the built-in world");
        choose(trace, "--format", "FORMAT", options_.format, "How to show it", {"text", "json"});
        choose(trace, "--color", "WHEN", options_.colour, "Colour the text", {"auto", "always", "never"});
        addOutput(trace);
        addConfig(trace);
    }

    void addImport() {
        CLI::App& import =
            addCommand("import", "Make a pack of an effect for another program, or add it to one", false);
        add(import, "SOURCE", "", options_.subject,
            "A Shadertoy shader or its JSON, a GLSL file, an ISF .fs, a libretro .glslp or .glsl, an Iris or OptiFine "
            "pack, a Minecraft post effect's JSON, or a .cube; with --append, a VPFX pack too");
        add(import, "FOLDER", "", options_.path, "Where to put the pack; no file is overwritten");
        import.add_flag("--append", options_.appends, "Add the effect to the end of the pack that is in FOLDER");
        add(import, "--pixel-size", "N", options_.pixelSize,
            "For libretro: the source's pixels are N screen pixels wide, as CRT shaders need (default 1)")
            ->check(CLI::Range(1, 64));
        import.add_flag("--keep-errors", options_.keepsErrors, "Write the pack even if it has errors, to mend by hand");
        addDeep(import, "Run the new pack's passes in every scene, which is the default");
        addConfigFile(import);
    }

    void addExport() {
        CLI::App& command = addCommand("export", "Make a resource pack of a pack, for Minecraft without mods", false);
        add(command, "PACK", "", options_.path, "A VPFX pack, as a folder or a zip");
        add(command, "OUT", "", options_.output, "A new folder, or a new file that ends in .zip");
        addDeep(command, "Run every pass in every scene first, which is the default");
        addConfig(command);
        command.get_option("--game")->description(
            "The version of Minecraft to write for (default: the newest released)");
        command.get_option("--effect")
            ->description("The effect's id (default: minecraft:end_of_frame, which runs all the time; before 26.3, "
                          "minecraft:transparency)");
    }

    void addAuthoring() {
        CLI::App& init = addCommand("init", "Start a new pack", false);
        add(init, "FOLDER", "", options_.path, "Where to put it; no file is overwritten");
        choose(init, "--template", "NAME", options_.packTemplate, "What to start from",
               {templateNames.begin(), templateNames.end()});
        addImport();
        addExport();

        CLI::App& pack = addCommand("pack", "Lint a folder, then zip it for the game", false);
        add(pack, "FOLDER", "", options_.path, "The pack's folder");
        add(pack, "-o,--output", "PATH", options_.output,
            "A .zip to write, or a folder for one that is named after the pack (default: this one)");
        addDeep(pack, "Run every pass in every scene first, which is the default");
        addReporting(pack);
        pack.get_option("--variant")
            ->description("Write [variants.NAME] of vpfx-lint.toml as a pack of its own; all writes each");

        CLI::App& settings = addCommand("settings", "List a pack's settings and variants", true);
        choose(settings, "--format", "FORMAT", options_.format, "How to list them", {"text", "json"});
        addOutput(settings);
        addConfig(settings);

        CLI::App& graph = addCommand("graph", "Show a pack's passes and targets", true);
        choose(graph, "--format", "FORMAT", options_.format, "How to draw them", {"text", "dot", "mermaid"});
        add(graph, "--size", "WxH", options_.size, "The screen's size (default 1920x1080)");
        addOutput(graph);
        addConfig(graph);

        CLI::App& preprocess = addCommand("preprocess", "Print a shader exactly as it is compiled", true);
        add(preprocess, "SHADER", "", options_.subject, "Its file in the pack, or its name in the graph");
        addOutput(preprocess);
        addConfig(preprocess);
    }

    void addOutput(CLI::App& command) { add(command, "-o,--output", "FILE", options_.output, "Write to this file"); }

    void addReference() {
        add(addCommand("explain", "Explain a code, or a name that the game offers", false), "CODE", "",
            options_.subject, "Such as G005, vpfx_SunPosition, GameTime or sampler_name");
        CLI::App& reference =
            addCommand("reference", "Print all that the game offers, or the keys of its files", false);
        choose(reference, "PAGE", "", options_.subject, "Which page", {"builtins", "format"});
        CLI::App& rules = addCommand("rules", "List the rules", false);
        choose(rules, "--format", "FORMAT", options_.format, "How to list them", {"text", "json", "markdown"});
        CLI::App& schema = addCommand("schema", "Print a JSON Schema for an editor", false);
        choose(schema, "NAME", "", options_.subject, "Which file it describes",
               {"pack", "graph", "effect", "mcmeta", "config", "report"});
        CLI::App& completions = addCommand("completions", "Print a completion script for a shell", false);
        choose(completions, "SHELL", "", options_.subject, "The shell", {"bash", "zsh", "fish"});
        for (CLI::App* command :
             {&reference, &rules, &schema, &completions, &addCommand("man", "Print the man page", false)})
            addOutput(*command);
    }

    Options& options_;
    CLI::App app_{"Checks VPFX shader packs, and the post effects of Minecraft resource packs, for whatever would stop "
                  "them working in the game.",
                  "vpfx-lint"};
    std::map<const CLI::Option*, Words> choices_;
};

} // namespace

std::optional<std::string> parseArguments(const std::vector<std::string>& arguments, Options& options) {
    CommandLine commandLine(options);
    try {
        return commandLine.parse(arguments);
    } catch (const Failure&) {
        // A folder is often called `pack`. Where that makes no sense as the command, the folder is meant.
        const std::string name = commandLine.commandName();
        if (name.empty() || !isFolder(toPath(name)))
            throw;
        Words asPath = arguments;
        std::find(asPath.begin(), asPath.end(), name)->insert(0, "./");
        options = {};
        return parseArguments(asPath, options);
    }
}

std::vector<CommandInfo> describeCommands() {
    Options unused;
    return CommandLine(unused).describe();
}

} // namespace vpfx::cli
