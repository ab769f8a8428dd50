#include "rules/support/spelling.hpp"
#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

void checkUndeclaredCapability(const Facts& facts, Sink& out) {
    const VpfxPack& pack = vpfxOf(facts);
    for (const auto& [capability, use] : pack.usage.capabilities) {
        const Node* field = pack.capabilities ? pack.capabilities->find(capability, Type::Boolean) : nullptr;
        if (!field || field->boolean)
            continue;
        std::vector<Edit> edits = capability == "shadow_depth" ? addShadowMapping(*pack.manifest) : std::vector<Edit>();
        const std::string mapping =
            edits.empty() ? "" : fmt::format(R"(, and add `"targets": {{"shadow_depth": "{}"}}`)", shadowDepthTarget);
        edits.push_back({field->place(), "true"});
        out.add(field->place(), "the graph uses `{}`, but it is false here", capability)
            .related(use, "used here")
            .help("set it to true{}", mapping)
            .fix(fmt::format("turn on `{}`", capability), std::move(edits));
    }
}

} // namespace

Rule undeclaredCapability() {
    return {.code = "F105",
            .name = "undeclared-capability",
            .severity = Severity::Warning,
            .formats = onlyVpfx,
            .hasFix = HasFix::Always,
            .summary = "The graph uses a capability that the manifest leaves false.",
            .inGame = "the pack loads even where that is not available, and then draws wrongly",
            .explanation = "The game compares `capabilities` with what it can give, and never with the graph. A pack "
                           "that understates its needs is not turned away when they cannot be met.",
            .example = twoPass({manifestFile, R"("custom_targets": true)", R"("custom_targets": false)"}),
            .check = checkUndeclaredCapability};
}

} // namespace vpfx::rules
