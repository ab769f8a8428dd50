#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

void checkDuplicatePassId(const Facts& facts, Sink& out) {
    std::map<std::string_view, const Node*> ids;
    for (const Pass& pass : facts.graph.passes)
        if (const Node* id = vpfxOf(facts).jsonOf(pass).node->string("id"))
            if (const auto [first, fresh] = ids.emplace(id->text, id); !fresh)
                out.add(id->place(), "two passes have the id {}", quote(id->text))
                    .cause("pass id " + id->text)
                    .related(first->second->place(), "the first")
                    .help("give each pass an id of its own");
}

} // namespace

Rule duplicatePassId() {
    return {.code = "G108",
            .name = "duplicate-pass-id",
            .severity = Severity::Warning,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "Two passes have one id.",
            .inGame = "the log cannot tell the two apart",
            .explanation = "The id names the pass in logs and in the names of its GPU resources.",
            .example = twoPass({graphFile, R"("id": "finish")", R"("id": "tint")"}),
            .check = checkDuplicatePassId};
}

} // namespace vpfx::rules
