#include "cli/commands.hpp"
#include "core/report/rule_text.hpp"
#include "core/report/schema.hpp"

namespace vpfx::cli {

Status explainCommand(Session& session) {
    const std::string& code = session.options.subject;
    const Rule* rule = session.console.rules.find(code);
    if (!rule) {
        const std::string problem = session.console.rules.problemWith(code);
        throw Failure("{}", problem.empty() ? quote(code) + " is only the start of a code; `vpfx-lint rules` lists them"
                                            : problem);
    }
    session.emit(explainRule(*rule).substr(std::string_view("## ").size()));
    return Clean;
}

Status rulesCommand(Session& session) {
    const Registry& rules = session.console.rules;
    const std::string& format = session.options.format;
    session.emit(format == "json"       ? ruleListJson(rules)
                 : format == "markdown" ? ruleReference(rules)
                                        : ruleList(rules));
    return Clean;
}

Status schemaCommand(Session& session) {
    const std::string& name = session.options.subject;
    session.emit(name == "pack"     ? packSchema()
                 : name == "graph"  ? graphSchema()
                 : name == "config" ? configSchema(session.console.rules)
                                    : reportSchema());
    return Clean;
}

} // namespace vpfx::cli
