#include "core/engine/merged_fix.hpp"

#include "core/text/strings.hpp"

namespace vpfx {

namespace {

/// Edits of which none is in another's way.
class EditSet {
public:
    [[nodiscard]] bool holds(const Edit& edit) const {
        const auto [first, last] = edits_.equal_range(edit.where);
        return std::any_of(first, last, [&](const auto& entry) {
            return entry.second->where == edit.where && entry.second->text == edit.text;
        });
    }

    /// Two insertions at one point do not clash. One at the start of a stretch that is replaced does.
    [[nodiscard]] bool clashesWith(const Edit& edit) const {
        if (holds(edit))
            return false;
        const Span span = edit.where.span.value_or(Span{});
        const auto overlaps = [&](const Edit* other) {
            const Span theirs = other->where.span.value_or(Span{});
            return other->where.file == edit.where.file && ((theirs.begin <= span.begin && span.begin < theirs.end) ||
                                                            (span.begin <= theirs.begin && theirs.begin < span.end));
        };
        const auto next = edits_.lower_bound(edit.where);
        return (next != edits_.end() && overlaps(next->second)) ||
               (next != edits_.begin() && overlaps(std::prev(next)->second));
    }

    void add(const Edit& edit) { edits_.emplace(edit.where, &edit); }

private:
    std::multimap<PlaceStart, const Edit*> edits_;
};

} // namespace

std::optional<LocatedFix> mergedFix(const ShownFinding& shown) {
    std::vector<const Finding*> parts{shown.finding};
    parts.insert(parts.end(), shown.alike.begin(), shown.alike.end());
    std::erase_if(parts, [](const Finding* part) { return !part->details.fix; });
    if (parts.empty())
        return std::nullopt;
    // A port mends a whole file by itself.
    const Fix& first = *parts.front()->details.fix;
    if (first.rewrites)
        parts.resize(1);
    else if (anyOf(parts, [](const Finding* part) { return part->details.fix->safe; }))
        std::erase_if(parts, [](const Finding* part) { return !part->details.fix->safe; });

    LocatedFix fix = locateFix(*parts.front()->details.fix);
    fix.edits.clear();
    EditSet taken;
    for (const Finding* part : parts) {
        const std::vector<Edit>& edits = part->details.fix->edits;
        if (anyOf(edits, [&](const Edit& edit) { return taken.clashesWith(edit); }))
            continue;
        for (const Edit& edit : edits) {
            if (!taken.holds(edit)) {
                taken.add(edit);
                fix.edits.push_back({locate(edit.where), edit.text});
            }
        }
        fix.mends.push_back(part->mark());
        fix.mendsError = fix.mendsError || part->ownSeverity() == Severity::Error;
    }
    return fix;
}

} // namespace vpfx
