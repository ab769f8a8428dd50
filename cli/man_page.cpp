#include "cli/commands.hpp"

namespace vpfx::cli {

namespace {

std::string roff(std::string_view text) {
    return replaceAll(replaceAll(text, "\\", "\\e"), "-", "\\-");
}

std::string manOptions(const CommandInfo& command) {
    std::string text;
    for (const auto* list : {&command.positionals, &command.flags})
        for (const CommandInfo::Flag& flag : *list)
            text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}.\n", roff(flag.name), trim(flag.value),
                                roff(flag.description));
    return text;
}

} // namespace

Status manCommand(Session& session) {
    const std::vector<CommandInfo> commands = describeCommands();
    std::string text = fmt::format(
        ".TH VPFX\\-LINT 1 \"\" \"vpfx\\-lint {}\"\n.SH NAME\nvpfx\\-lint \\- check and preview VPFX shader packs and "
        "Minecraft's post effects\n.SH "
        "SYNOPSIS\n"
        "\\fBvpfx\\-lint\\fR [options] [\\fIPATH\\fR...]\n.br\n\\fBvpfx\\-lint\\fR \\fICOMMAND\\fR [options]\n"
        ".SH DESCRIPTION\n{}\n.SH OPTIONS\n{}.SH COMMANDS\n",
        VPFX_VERSION, commands.front().description, manOptions(commands.front()));
    for (const CommandInfo& command : std::span(commands).subspan(1))
        text += fmt::format(".SS {}\n{}.\n{}", command.name, roff(command.description), manOptions(command));
    session.emit(
        text + ".SH EXIT STATUS\n.TP\n0\nNothing at or above \\-\\-fail\\-on was found.\n.TP\n1\nThere are findings.\n"
               ".TP\n2\nThe tool could not do what was asked.\n"
               ".SH FILES\n.TP\nvpfx\\-lint.toml\nSettings, found in the pack's folder or one above it.\n");
    return Clean;
}

} // namespace vpfx::cli
