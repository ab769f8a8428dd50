#include "cli/commands.hpp"
#include "core/assist/format_help.hpp"
#include "core/formats/minecraft/games.hpp"
#include "core/formats/minecraft/schemas.hpp"
#include "core/formats/vpfx/manual.hpp"
#include "core/formats/vpfx/schemas.hpp"
#include "core/report/rule_text.hpp"
#include "core/report/schema.hpp"
#include "core/text/suggest.hpp"

namespace vpfx::cli {

/// For each format, in its newest released game.
static std::string explainInEachFormat(const std::string& name) {
    const std::string ofVpfx = explainName(name, defaultProfile());
    const minecraft::Game& game = minecraft::newestReleasedGame();
    const std::string ofResourcePacks = game.format->help().explain(name, game);
    if (ofVpfx.empty() || ofResourcePacks.empty() || ofVpfx == ofResourcePacks)
        return ofVpfx.empty() ? ofResourcePacks : ofVpfx;
    return fmt::format("{}\n{}{}", ofVpfx, game.findBuiltin(name) ? "In a resource pack:\n" : "", ofResourcePacks);
}

Status explainCommand(Session& session) {
    const std::string& code = session.options.subject;
    const Rule* rule = session.console.rules.find(code);
    const std::string text =
        rule ? explainRule(*rule).substr(std::string_view("## ").size()) : explainInEachFormat(code);
    if (!text.empty()) {
        session.emit(text);
        return Clean;
    }
    if (code.size() > 1 && !isDigit(code[1])) {
        NearMiss search(code);
        for (const Builtin& builtin : defaultProfile().builtins)
            search.offer(builtin.name);
        throw Failure("there is no code or built-in name {}; {}", quote(code),
                      didYouMean(search.best(),
                                 "`vpfx-lint rules` lists the codes, and `vpfx-lint reference builtins` the names"));
    }
    const std::string problem = session.console.rules.problemWith(code);
    throw Failure("{}", problem.empty() ? quote(code) + " is only the start of a code; `vpfx-lint rules` lists them"
                                        : problem);
}

Status referenceCommand(Session& session) {
    session.emit(session.options.subject == "format" ? formatPage() : builtinPage(defaultProfile()));
    return Clean;
}

Status rulesCommand(Session& session) {
    const Registry& rules = session.console.rules;
    const std::string& format = session.options.format;
    if (format == "json")
        session.emit(ruleListJson(rules));
    else if (format == "markdown")
        session.emit(ruleReference(rules));
    else
        session.emit(ruleList(rules));
    return Clean;
}

Status schemaCommand(Session& session) {
    const std::string& name = session.options.subject;
    if (name == "pack")
        session.emit(packSchema());
    else if (name == "graph")
        session.emit(graphSchema());
    else if (name == "effect")
        session.emit(minecraft::effectSchema());
    else if (name == "mcmeta")
        session.emit(minecraft::metaSchema());
    else if (name == "config")
        session.emit(configSchema(session.console.rules));
    else
        session.emit(reportSchema());
    return Clean;
}

} // namespace vpfx::cli
