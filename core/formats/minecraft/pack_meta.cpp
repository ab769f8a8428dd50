#include "core/formats/minecraft/pack_meta.hpp"

#include "core/formats/minecraft/resource_id.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <limits>

namespace vpfx::minecraft {

namespace {

using json::Node;
using json::Type;

constexpr int anyMinor = std::numeric_limits<int>::max();
constexpr int lastOldFormat = formatWithMinAndMax - 1;
constexpr int leastFormatBesideRange = 15;

FormatRange rangeOfMajors(int first, int last) {
    return {{first}, {last, anyMinor}};
}

/// `N`, `[N]` or `[N, minor]`.
std::optional<FormatNumber> formatNumberIn(const Node* node, int usualMinor) {
    const auto isNumber = [](const Node& one) { return one.is(Type::Number); };
    if (node && isNumber(*node))
        return FormatNumber{wholeNumberOf(*node), usualMinor};
    if (!node || !node->is(Type::Array) || node->children.empty() || !allOf(node->children, isNumber))
        return std::nullopt;
    return FormatNumber{wholeNumberOf(node->children[0]),
                        node->children.size() > 1 ? wholeNumberOf(node->children[1]) : usualMinor};
}

/// `N`, `[a, b]` or `{min_inclusive, max_inclusive}`.
std::optional<FormatRange> oldRangeIn(const Node* node) {
    if (!node)
        return std::nullopt;
    const bool isPair = node->is(Type::Array) && node->children.size() == 2;
    const auto endOf = [&](std::size_t index, std::string_view key) {
        if (node->is(Type::Object))
            return node->find(key);
        return isPair ? &node->children[index] : node;
    };
    const Node* first = endOf(0, "min_inclusive");
    const Node* last = endOf(1, "max_inclusive");
    if (!first || !last || !first->is(Type::Number) || !last->is(Type::Number) || first->number > last->number)
        return std::nullopt;
    return rangeOfMajors(wholeNumberOf(*first), wholeNumberOf(*last));
}

/// The keys that give the range of the pack, or of one overlay.
class RangeReader {
public:
    RangeReader(const Node& object, bool isOverlay, std::vector<MetaFault>& faults)
        : object_(object), isOverlay_(isOverlay), oldKey_(isOverlay ? "formats" : "supported_formats"),
          min_(memberOf(object, "min_format")), max_(memberOf(object, "max_format")), old_(memberOf(object, oldKey_)),
          single_(isOverlay ? nullptr : memberOf(object, "pack_format")), first_(formatNumberIn(min_, 0)),
          last_(formatNumberIn(max_, anyMinor)), oldRange_(oldRangeIn(old_)), faults_(faults) {}

    [[nodiscard]] std::optional<FormatRange> meant() const {
        if (first_ && last_)
            return *first_ <= *last_ ? FormatRange{*first_, *last_} : rangeOfMajors(last_->major, first_->major);
        if (oldRange_)
            return oldRange_;
        const std::optional<FormatNumber> only =
            first_ || last_ ? (first_ ? first_ : last_) : formatNumberIn(single_, 0);
        return only ? std::optional(rangeOfMajors(only->major, only->major)) : std::nullopt;
    }

    [[nodiscard]] Place place() const {
        for (const Node* node : {max_, min_, old_, single_})
            if (node)
                return node->place();
        return isOverlay_ ? object_.place() : object_.keyPlace();
    }

    /// Only the first fault is told, since one slip breaks several rules.
    void check(bool needsOldKey) {
        if (!hasRightTypes())
            return;
        if (min_ && max_)
            checkNewRange(needsOldKey);
        else if (min_ || max_)
            add((min_ ? min_ : max_)->keyPlace(), "`min_format` and `max_format` must come together",
                fmt::format("add `{}`", min_ ? "max_format" : "min_format"));
        else
            checkOldRange();
    }

private:
    void add(const Place& place, std::string message, std::string help, bool isOfNewerRules = true) {
        faults_.push_back({{place, std::move(message), std::move(help)}, isOverlay_, isOfNewerRules});
    }

    bool hasRightTypes() {
        const std::size_t known = faults_.size();
        if (const Node* wrong = min_ && !first_ ? min_ : (max_ && !last_ ? max_ : nullptr))
            add(wrong->place(), fmt::format("`{}` is not a format's number", wrong->key),
                "write a number without quotes, such as `97`, or `[97, 1]` with its minor part");
        else if (old_ && !oldRange_)
            add(old_->place(), fmt::format("`{}` is not a range of formats", oldKey_),
                "write the first and the last, such as `[63, 64]`", false);
        else if (single_ && !single_->is(Type::Number))
            add(single_->place(), "`pack_format` is not a number", "write it without quotes", false);
        return faults_.size() == known;
    }

    void checkNewRange(bool needsOldKey) {
        const FormatNumber first = first_.value_or(FormatNumber());
        const FormatNumber last = last_.value_or(FormatNumber());
        const std::string oldValue = fmt::format("`\"{}\": [{}, {}]`", oldKey_, first.major, last.major);
        const bool isOld = first.major <= lastOldFormat;
        if (first > last)
            add(min_->place(), "`min_format` is above `max_format`", "swap the two");
        else if (!isOld && !needsOldKey && old_)
            add(old_->keyPlace(), fmt::format("`{}` is forbidden where `min_format` is above 64", oldKey_),
                "remove it");
        else if ((isOld || needsOldKey) && !old_)
            add(min_->place(),
                fmt::format("`{}` is needed too, since {} starts at 64 or below", oldKey_,
                            isOld ? "this range" : "another overlay"),
                "add " + oldValue);
        else if (oldRange_ && (oldRange_->first.major != first.major ||
                               (oldRange_->last.major != last.major && oldRange_->last.major != lastOldFormat)))
            add(old_->place(), fmt::format("`{}` is another range than `min_format` and `max_format`", oldKey_),
                "write " + oldValue);
        else if (isOld && !isOverlay_ && !single_)
            add(min_->place(), "`pack_format` is needed too, since this range starts at 64 or below",
                fmt::format("add `\"pack_format\": {}`", std::max(first.major, leastFormatBesideRange)), false);
        else
            checkSingleWithin(first.major, last.major);
    }

    void checkOldRange() {
        const std::optional<FormatRange> range = meant();
        const auto newKeys = [](int first, int last) {
            return fmt::format(R"(`"min_format": {}, "max_format": {}`)", first, last);
        };
        const int newest = newestReleasedGame().formats.last.major;
        if (!range && !isOverlay_)
            add(place(), "`pack` does not say which versions of the game it is for", "add " + newKeys(newest, newest),
                false);
        else if (range && range->last.major > lastOldFormat)
            add(place(), "a format above 64 must be given as `min_format` and `max_format`",
                fmt::format("write {} {}", newKeys(range->first.major, range->last.major),
                            range->first.major > lastOldFormat ? "in its place" : "beside it"));
        else if (range && !isOverlay_ && !single_)
            add(place(), "`pack_format` is missing", fmt::format("add `\"pack_format\": {}`", range->last.major),
                false);
        else if (oldRange_)
            checkSingleWithin(oldRange_->first.major, oldRange_->last.major);
    }

    void checkSingleWithin(int first, int last) {
        first = std::max(first, leastFormatBesideRange);
        if (single_ && (wholeNumberOf(*single_) < first || wholeNumberOf(*single_) > last))
            add(single_->place(),
                fmt::format("`pack_format` must be from {} to {}, as the range beside it is", first, last),
                fmt::format("write {}", first));
    }

    const Node& object_;
    const bool isOverlay_;
    const std::string_view oldKey_;
    const Node* const min_;
    const Node* const max_;
    const Node* const old_;
    const Node* const single_;
    const std::optional<FormatNumber> first_;
    const std::optional<FormatNumber> last_;
    const std::optional<FormatRange> oldRange_;
    std::vector<MetaFault>& faults_;
};

bool isOverlayName(std::string_view name) {
    return !name.empty() && allOf(name, [](char c) { return isWordChar(c) || c == '-' || c == '.'; });
}

void readOverlays(const Node& section, PackMeta& meta) {
    const auto refuse = [&](const Place& place, std::string message, std::string help) {
        meta.faults.push_back({{place, std::move(message), std::move(help)}, true});
    };
    const Node* entries = section.find("entries", Type::Array);
    if (!entries)
        return refuse(section.keyPlace(), "`overlays` has no list `entries`",
                      R"(write `"overlays": {"entries": [...]}`)");
    const bool anyIsOld = anyOf(entries->children, [&](const Node& entry) {
        const std::optional<FormatRange> range = RangeReader(entry, true, meta.faults).meant();
        return range && range->first.major <= lastOldFormat;
    });
    for (const Node& entry : entries->children) {
        const Node* directory = entry.find("directory", Type::String);
        RangeReader range(entry, true, meta.faults);
        if (!directory)
            refuse(entry.place(), "this overlay has no `directory`",
                   R"(name its folder, as in `"directory": "newer"`)");
        else if (!isOverlayName(directory->text))
            refuse(directory->place(), quote(directory->text) + " cannot name an overlay's folder",
                   "use only letters, digits and _ . -, and put the folder beside pack.mcmeta");
        else
            range.check(anyIsOld);
        if (const std::optional<FormatRange> formats = range.meant(); directory && formats)
            meta.overlays.push_back({directory->text + '/', *formats});
    }
}

} // namespace

PackMeta::PackMeta(const Archive& files, const Limits& limits) : file(files.file(metaFileName)) {
    if (!file || file->unreadable)
        return;
    document = json::parse(*file->source, limits);
    std::erase_if(document.errors,
                  [](const json::SyntaxError& one) { return one.kind == json::SyntaxError::TextAfterRoot; });
    const Node* root = document.tree();
    if (!root || !root->is(Type::Object))
        return;
    if (const Node* pack = section()) {
        RangeReader range(*pack, false, faults);
        formats = range.meant();
        formatsPlace = range.place();
        range.check(false);
        if (!memberOf(*pack, "description"))
            faults.push_back(
                {{pack->keyPlace(), "`pack` has no `description`", R"(add `"description": "What it does"`)"}, true});
    } else {
        faults.push_back({{root->opening(), "this file has no object `pack`",
                           R"(write `{"pack": {"description": "What it does", "min_format": 97, "max_format": 97}}`)"},
                          true});
    }
    if (const Node* list = memberOf(*root, "overlays"))
        readOverlays(*list, *this);
    if (!document.root) // the tree is a guess
        faults.clear();
}

const Node* PackMeta::section() const {
    return document.tree() ? document.tree()->find("pack", Type::Object) : nullptr;
}

std::vector<std::string> PackMeta::rootsIn(const Game& game) const {
    FormatNumber number = game.formats.last;
    if (formats && claims(game) && formats->last < number)
        number = {formats->last.major};
    return rootsAt(number);
}

std::vector<std::string> PackMeta::rootsAt(FormatNumber number) const {
    std::vector<std::string> roots;
    std::for_each(overlays.rbegin(), overlays.rend(), [&](const Overlay& overlay) {
        if (overlay.formats.holds(number) && !has(roots, overlay.root))
            roots.push_back(overlay.root);
    });
    roots.emplace_back();
    return roots;
}

} // namespace vpfx::minecraft
