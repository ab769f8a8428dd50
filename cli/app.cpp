#include "cli/app.hpp"

#include "cli/commands.hpp"
#include "cli/watch.hpp"

namespace vpfx::cli {

namespace {

Status dispatch(Session& session) {
    using Command = Status (*)(Session&);
    const std::map<std::string_view, Command> commands{
        {"", lintCommand},         {"render", renderCommand},         {"pack", packCommand},
        {"init", initCommand},     {"import", importCommand},         {"settings", settingsCommand},
        {"graph", graphCommand},   {"preprocess", preprocessCommand}, {"explain", explainCommand},
        {"rules", rulesCommand},   {"schema", schemaCommand},         {"completions", completionsCommand},
        {"man", manCommand},       {"trace", traceCommand},           {"preview", previewCommand},
        {"server", serverCommand}, {"reference", referenceCommand},   {"export", exportCommand}};
    const Command command = commands.at(session.options.command);
    return session.options.watch ? watch(session, command) : command(session);
}

} // namespace

int run(const std::vector<std::string>& arguments, const Console& console) {
    try {
        Options options;
        if (const std::optional<std::string> answer = parseArguments(arguments, options)) {
            print(console.out, *answer);
            return Clean;
        }
        console.beforeWork();
        Session session(console, options);
        return dispatch(session);
    } catch (const OutputClosed&) {
        return Trouble;
    } catch (const std::exception& error) {
        complain(console, error.what());
        return Trouble;
    }
}

} // namespace vpfx::cli
