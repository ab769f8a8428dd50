#include "rules/support/json_edits.hpp"

namespace vpfx::rules {

namespace {

/// The white space that sets this member off from the one before it.
std::string gapBefore(const Node& member) {
    const Source& file = *member.file;
    const std::string_view indent = Span{file.lineAt(member.keySpan.begin).begin, member.keySpan.begin}.of(file.text());
    return allOf(indent, isSpace) ? std::string(file.lineEnd()).append(indent) : " ";
}

} // namespace

Change setString(const Node& node, std::string_view text) {
    return {node.place(), jsonString(text)};
}

Change addMember(const Node& object, std::span<const FieldSpec> order, std::string_view key, std::string_view value) {
    const std::string text = fmt::format("\"{}\": {}", key, value);
    if (object.children.empty())
        return {pointAt(*object.file, object.span.begin + 1), text};
    bool passed = false;
    for (const FieldSpec& field : order) {
        if (const Node* next = passed ? object.find(field.key) : nullptr)
            return {pointAt(*object.file, next->keySpan.begin), text + "," + gapBefore(*next)};
        passed |= field.key == key;
    }
    const Node& last = *std::max_element(object.children.begin(), object.children.end(),
                                         [](const Node& a, const Node& b) { return a.span.end < b.span.end; });
    return {pointAt(*object.file, last.span.end), "," + gapBefore(last) + text};
}

std::vector<Change> addShadowMapping(const Node& manifest) {
    const std::string id = jsonString(shadowDepthTarget);
    const Node* mappings = manifest.find("targets");
    if (!mappings)
        return {addMember(manifest, fieldsOf(Shape::Manifest), "targets", "{\"shadow_depth\": " + id + "}")};
    if (!mappings->is(Type::Object) || mappings->find("shadow_depth"))
        return {};
    return {addMember(*mappings, {}, "shadow_depth", id)};
}

bool adviseOnCurlyQuotes(Finding& finding, const Place& stretch) {
    constexpr auto curly = std::to_array<std::string_view>({"\u201C", "\u201D", "\u201E"});
    const std::string_view text = stretch.text().substr(0, 2000);
    std::vector<Change> changes;
    bool inString = false; // curly quotes between straight ones are the author's text
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '"' && changes.size() % 2 == 0)
            inString = !inString;
        else if (!inString && has(curly, text.substr(at, curly[0].size())))
            changes.push_back(
                {{stretch.file, Span{stretch.span->begin + at, stretch.span->begin + at + curly[0].size()}}, "\""});
    }
    if (changes.empty())
        return false;
    finding.help("JSON needs straight quotes (\"), and these are curly ones, which word processors put in: retype them")
        .cause("curly quotes in " + stretch.file->name())
        .fix("use straight quotes", std::move(changes), Safety::Safe, Hides::OtherFaults);
    return true;
}

void suggestName(Finding& finding, const Node& node, const std::string& meant) {
    if (meant.empty())
        return;
    const bool sure = equalIgnoringCase(node.text, meant);
    finding.help("did you mean {}?{}", quote(meant), sure ? " Upper and lower case matter" : "")
        .fix("write " + quote(meant), {setString(node, meant)}, sure ? Safety::Safe : Safety::Unsafe,
             Hides::OtherFaults);
}

} // namespace vpfx::rules
