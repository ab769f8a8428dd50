#include "cli/commands.hpp"

namespace vpfx::cli {

namespace {

using Commands = std::vector<CommandInfo>;

std::string commandNames(const Commands& commands, std::string_view separator) {
    std::vector<std::string_view> names;
    for (const CommandInfo& command : std::span(commands).subspan(1))
        names.push_back(command.name);
    return join(names, separator);
}

/// The words that can follow a command, beside file names.
std::string wordsAfter(const Commands& commands, const CommandInfo& command) {
    if (command.name.empty())
        return commandNames(commands, " ");
    return command.positionals.empty() ? "" : join(command.positionals.front().choices, " ");
}

/// Without the characters that would need quoting in one shell or another.
std::string shellSafe(std::string text) {
    std::erase_if(text, [](char c) { return contains("'[]\\", {&c, 1}); });
    return text;
}

std::string bashScript(const Commands& commands) {
    std::string choices;
    std::string words;
    for (const CommandInfo& command : commands) {
        std::string flags;
        for (const CommandInfo::Flag& flag : command.flags) {
            flags += flag.name + ' ';
            if (!flag.value.empty())
                choices +=
                    fmt::format("        '{} {}') words='{}' ;;\n", command.name, flag.name, join(flag.choices, " "));
        }
        words +=
            fmt::format("        '{}') flags='{}' words='{}' ;;\n", command.name, flags, wordsAfter(commands, command));
    }
    return fmt::format(R"(_vpfx_lint() {{
    local current=${{COMP_WORDS[COMP_CWORD]}} command='' flags='' words=''
    if ((COMP_CWORD > 1)); then
        case ${{COMP_WORDS[1]}} in {}) command=${{COMP_WORDS[1]}} ;; esac
    fi
    case $command in
{}    esac
    case "$command ${{COMP_WORDS[COMP_CWORD - 1]}}" in
{}    esac
    if [[ $current == -* ]]; then words=$flags; fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o default -o plusdirs -F _vpfx_lint vpfx-lint
)",
                       commandNames(commands, "|"), words, choices);
}

std::string zshScript(const Commands& commands) {
    std::string cases;
    for (auto command = commands.rbegin(); command != commands.rend(); ++command) {
        cases += command->name.empty()
                     ? "*)\n    _arguments"
                     : fmt::format("{})\n    shift words; ((CURRENT--))\n    _arguments", command->name);
        for (const CommandInfo::Flag& flag : command->flags) {
            const std::string action = flag.choices.empty() ? "_files" : '(' + join(flag.choices, " ") + ')';
            cases += fmt::format(" \\\n        '*{}[{}]{}'", flag.name, shellSafe(flag.description),
                                 flag.value.empty() ? "" : ':' + flag.value + ':' + action);
        }
        cases += fmt::format(" \\\n        '*:argument:{{compadd {}; _files}}' ;;\n", wordsAfter(commands, *command));
    }
    return "#compdef vpfx-lint\ncase $words[2] in\n" + cases + "esac\n";
}

std::string fishOptionsFor(const CommandInfo::Flag& flag) {
    if (flag.value.empty())
        return "";
    return flag.choices.empty() ? " -r" : " -x -a '" + join(flag.choices, " ") + "'";
}

std::string fishScript(const Commands& commands) {
    const std::string atTop = "not __fish_seen_subcommand_from " + commandNames(commands, " ");
    std::string text;
    for (const CommandInfo& command : commands) {
        const std::string start =
            fmt::format("complete -c vpfx-lint -n '{}'",
                        command.name.empty() ? atTop : "__fish_seen_subcommand_from " + command.name);
        if (const std::string words = wordsAfter(commands, command); !words.empty())
            text += fmt::format("{} -a '{}'\n", start, words);
        for (const CommandInfo::Flag& flag : command.flags)
            text += fmt::format("{} -l {}{} -d '{}'\n", start, flag.name.substr(2), fishOptionsFor(flag),
                                shellSafe(flag.description));
    }
    return text;
}

} // namespace

Status completionsCommand(Session& session) {
    const std::string& shell = session.options.subject;
    const Commands commands = describeCommands();
    if (shell == "bash")
        session.emit(bashScript(commands));
    else if (shell == "zsh")
        session.emit(zshScript(commands));
    else
        session.emit(fishScript(commands));
    return Clean;
}

} // namespace vpfx::cli
