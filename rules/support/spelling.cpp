#include "rules/support/spelling.hpp"
#include <utility>

namespace vpfx::rules {

bool adviseOnLookalikes(Finding& finding, const Place& stretch) {
    constexpr auto lookalikes = std::to_array<std::pair<std::string_view, std::string_view>>({{"\u201C", "\""},
                                                                                              {"\u201D", "\""},
                                                                                              {"\u201E", "\""},
                                                                                              {"\uFF0C", ","},
                                                                                              {"\u3001", ","},
                                                                                              {"\uFF1A", ":"},
                                                                                              {"\uFF5B", "{"},
                                                                                              {"\uFF5D", "}"},
                                                                                              {"\uFF3B", "["},
                                                                                              {"\uFF3D", "]"}});
    constexpr std::size_t width = 3;
    const std::string_view text = stretch.text().substr(0, 2000);
    std::vector<Edit> edits;
    bool inStraight = false; // what lies between quotes is the author's text
    bool inCurly = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto* found = findIf(lookalikes, [&](const auto& pair) { return pair.first == text.substr(at, width); });
        if (inStraight && text[at] == '\\') {
            ++at;
        } else if (text[at] == '"') {
            inStraight = !inStraight && !std::exchange(inCurly, false);
        } else if (found && !inStraight && (!inCurly || found->second == "\"")) {
            inCurly = found->second == "\"" && !inCurly;
            edits.push_back({{stretch.file, Span{stretch.span->begin + at, stretch.span->begin + at + width}},
                             std::string(found->second)});
        }
    }
    if (edits.empty())
        return false;
    const bool quotes = edits.front().text == "\"";
    if (quotes)
        finding.help(
            "JSON needs straight quotes (\"), and these are curly ones, which word processors put in: retype them");
    else
        finding.help("this {} is a full-width sign, which an input method types: write a plain `{}`",
                     quote(edits.front().where.text()), edits.front().text);
    finding.cause("look-alike signs in " + stretch.file->name())
        .fix(quotes ? "use straight quotes" : "use plain signs", std::move(edits), Safety::Safe, Hides::OtherFaults);
    return true;
}

void suggestName(Finding& finding, const Reference& name) {
    const std::string& meant = name.meant;
    if (meant.empty())
        return;
    const bool sure = equalIgnoringCase(name.text, meant);
    finding.help("did you mean {}?{}", quote(meant), sure ? " Upper and lower case matter" : "")
        .fix("write " + quote(meant), {setString(name.place, meant)}, sure ? Safety::Safe : Safety::Unsafe,
             Hides::OtherFaults);
}

Finding& stopsAt(Finding& finding, const Place& value, LoadOrder when) {
    return finding.stopsLoader(std::move(when)).replaces(Code::J101, value).replaces(Code::J104, value);
}

Finding& refuses(Finding& finding, const PlacedText& value, LoadOrder when) {
    if (!value.place.text().starts_with('"'))
        adviseOnLookalikes(finding, value.place);
    return stopsAt(finding, value.place, std::move(when));
}

} // namespace vpfx::rules
