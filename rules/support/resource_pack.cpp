#include "rules/support/resource_pack.hpp"

#include "rules/support/syntax.hpp"

namespace vpfx::rules {

Finding& report(Sink& out, const minecraft::JsonFault& fault) {
    Finding& finding = out.add(fault.place, "{}", fault.message).helpText(fault.help).replaces(Code::J103, fault.place);
    if (fault.mend)
        finding.fix("write " + quote(fault.mend->text), {*fault.mend}, Safety::Safe, Hides::OtherFaults);
    return finding;
}

void checkStrictJson(const Entry& file, const json::Document& document, Sink& out) {
    checkSyntax(file, document, out);
    checkRoot(document, out);
    if (document.object())
        checkQuirks(document, out, R"(a key such as `"_comment"`)");
}

bool isSampled(const Link& link, const Input& input) {
    const auto readsIt = [&](const Binding& binding) { return binding.input == &input && binding.resource->used; };
    return link.pass->isRun && input.resolves() && (!link.fragment || anyOf(link.bindings, readsIt));
}

Finding& spoilsPicture(Finding& finding) {
    return finding.replaces(Code::R103).replaces(Code::R104).replaces(Code::R105);
}

std::string adviceOnUpgrade(const ResourcePack& pack) {
    if (!pack.game.hasSince(minecraft::formatWithShaderc))
        return "";
    return fmt::format(
        ". If the effect works in an older game, `vpfx-lint --fix --unsafe-fixes --game {}` does all that",
        pack.game.version);
}

} // namespace vpfx::rules
