#include "core/shader/change_impact.hpp"

#include "core/text/strings.hpp"

namespace vpfx {

namespace {

/// The directives that do more than choose code and name a macro. A second `#define` of one name may be an error.
std::vector<std::string_view> directivesThatAct(const glsl::Unit& unit) {
    constexpr auto choosing = std::to_array<std::string_view>({"if", "ifdef", "ifndef", "elif", "else", "endif"});
    std::map<std::string_view, std::size_t> definitions;
    for (const glsl::Macro& macro : unit.macros)
        definitions[macro.name.text] += macro.replacesBuiltin ? 2 : 1;
    std::vector<std::string_view> acting;
    for (const glsl::Directive& directive : unit.directives) {
        const bool onlyNames =
            directive.name == "define" && !directive.arguments.empty() && definitions[directive.arguments[0].text] == 1;
        if (directive.active && !onlyNames && !has(choosing, directive.name))
            acting.push_back(directive.whole.of(unit.text));
    }
    return acting;
}

/// Its tokens, without the value of a setting that is a constant which nothing uses.
std::vector<std::string_view> codeOf(const glsl::Unit& unit, std::span<const std::string> settings) {
    std::vector<std::string_view> code;
    code.reserve(unit.tokens.size());
    for (const glsl::Token& token : unit.tokens)
        code.push_back(token.text);
    for (const std::string& name : settings) {
        const glsl::Symbol* constant = unit.global(name);
        if (const glsl::Node* value =
                constant && std::ranges::count(code, name) == 1 ? constant->initialiser() : nullptr)
            std::fill(code.begin() + value->first, code.begin() + value->last + 1, "");
    }
    std::erase(code, "");
    return code;
}

bool isSameCode(const glsl::Unit& a, const glsl::Unit& b, std::span<const std::string> settings) {
    return !a.limit && !b.limit && codeOf(a, settings) == codeOf(b, settings) &&
           directivesThatAct(a) == directivesThatAct(b);
}

/// A file that is included twice spells a name twice, but in one place.
bool isInTwoPlaces(const MappedText& text, std::string_view name) {
    std::optional<Place> first;
    for (std::size_t at = findWord(text.text(), name); at != npos; at = findWord(text.text(), name, at + 1)) {
        const Place place = text.originOf({at, at + name.size()}).place;
        if (first && (first->file != place.file || first->span != place.span))
            return true;
        first = place;
    }
    return false;
}

} // namespace

bool mayUseAny(const Shader& shader, std::span<const std::string> names) {
    const MappedText& text = shader.prepared.text();
    return anyOf(names, [&](const std::string& name) { return isInTwoPlaces(text, name); }) ||
           (!names.empty() && contains(text.text(), "##"));
}

bool ChangeImpact::mayReach(const Shader& before, const Shader& after) const {
    return after.prepared.text().text() != before.prepared.text().text() && mayUseAny(after, changed_);
}

bool ChangeImpact::reaches(const Shader& before, const Shader& after) {
    if (isSameCode(*before.unit, *after.unit, changed_) && !hasUnseenDirectives(before, after))
        return false;
    seenByCompiler_.insert(after.prepared.expansion.files.begin(), after.prepared.expansion.files.end());
    return true;
}

/// The compiler may object to a condition that it works out, or to a directive that was off before.
bool ChangeImpact::hasUnseenDirectives(const Shader& before, const Shader& after) const {
    const std::vector<glsl::Branch>& branches = after.unit->branches;
    if (branches.size() != before.unit->branches.size())
        return true;
    for (std::size_t at = 0; at < branches.size(); ++at) {
        const glsl::Branch& branch = branches[at];
        const std::string_view opening = branch.opening.of(after.unit->text);
        const bool isWorkedOut = findWord(opening, "if") != npos || findWord(opening, "elif") != npos;
        if ((isWorkedOut || branch.isOn != before.unit->branches[at].isOn) &&
            !seenByCompiler_.contains(after.prepared.text().originOf(branch.opening).place.file))
            return true;
    }
    return false;
}

} // namespace vpfx
