#include "rules/support/fields.hpp"
#include "core/text/number.hpp"

namespace vpfx::rules {

namespace {

std::string_view nounFor(Shape shape) {
    constexpr auto nouns = std::to_array<std::string_view>({"pack.json", "`capabilities`", "this texture", "`metadata`",
                                                            "the graph", "this target", "this pass", "this input"});
    return nouns[static_cast<std::size_t>(shape)];
}

/// The JSON number in text such as `.5`, `0,5` or `0.5f`.
std::optional<std::string> numberIn(std::string_view written) {
    std::string text = replaceAll(lower(trim(written)), ",", ".");
    if (text.ends_with('f'))
        text.pop_back();
    if (text.starts_with('.'))
        text.insert(0, "0");
    if (text.size() > 1 && text.ends_with('.'))
        text += '0';
    return strictNumber(text) ? std::optional(text) : std::nullopt;
}

void offerConversion(Finding& finding, const Node& value, Type wanted) {
    std::optional<std::string> text;
    Safety safety = Safety::Safe;
    if (wanted == Type::Boolean && (equalIgnoringCase(value.text, "true") || equalIgnoringCase(value.text, "false"))) {
        text = lower(value.text);
    } else if (wanted == Type::Boolean && (value.raw() == "0" || value.raw() == "1")) {
        text = value.raw() == "1" ? "true" : "false";
        safety = Safety::Unsafe;
    } else if (wanted == Type::Number && value.is(Type::String)) {
        text = numberIn(value.text);
    } else if (wanted == Type::String && value.is(Type::Number)) {
        text = jsonString(value.raw());
    }
    if (text)
        finding.help("write {}{}", quote(*text), value.raw().starts_with('"') ? ", without the quotes" : "")
            .fix("write " + quote(*text), {{value.place(), *text}}, safety, Hides::OtherFaults);
}

void reportAbsent(const Facts& facts, Sink& out, const KnownObject& object, const FieldSpec& field) {
    Finding& finding = out.add(object.node->place(), "{} has no `{}`", nounFor(object.shape), field.key)
                           .stopsLoader(object.orderOf(field.key));
    if (adviseOnMisspeltKey(finding, object, field.key))
        return;
    std::string_view value = field.example;
    if (object.shape == Shape::Capabilities)
        value = vpfxOf(facts).usage.capabilities.contains(field.key) ? "true" : "false";
    finding.help("add `\"{}\": {}`", field.key, value);
    if (object.shape == Shape::Capabilities || field.key == "capabilities" || field.key == "targets" ||
        field.key == "format_version")
        finding.fix(fmt::format("add `{}`", field.key),
                    {addMember(*object.node, fieldsOf(object.shape), field.key, value)}, Safety::Safe,
                    Hides::OtherFaults);
}

} // namespace

Finding& refuses(Finding& finding, const Node& value, LoadOrder when) {
    if (value.is(Type::String))
        return refuses(finding, PlacedText{value.text, value.place()}, std::move(when));
    return stopsAt(finding, value.place(), std::move(when));
}

std::string meantKey(const KnownObject& object, const Node& member) {
    const auto letters = [](std::string_view text) {
        std::string kept = lower(text.substr(0, 100));
        std::erase_if(kept, [](char c) { return !isLower(c); });
        return kept;
    };
    const std::string typed = letters(member.key);
    NearMiss search(member.key);
    std::string_view longer;
    for (const FieldSpec& field : fieldsOf(object.shape)) {
        if (field.key == member.key)
            return {};
        if (object.node->find(field.key))
            continue;
        const std::string known = letters(field.key);
        if (known == typed)
            return std::string(field.key);
        if (longer.empty() && typed.size() > 1 &&
            (field.key.starts_with(member.key + '_') || field.key.ends_with('_' + member.key)))
            longer = field.key;
        search.offer(field.key);
    }
    return search.best().empty() ? std::string(longer) : search.best();
}

bool adviseOnMisspeltKey(Finding& finding, const KnownObject& object, std::string_view key) {
    constexpr std::size_t mostMembers = 200;
    const auto members = std::span(object.node->children).first(std::min(object.node->children.size(), mostMembers));
    const Node* member = findIf(members, [&](const Node& one) { return meantKey(object, one) == key; });
    if (!member)
        return false;
    const Place place = member->keyPlace();
    finding.replaces(Code::J103, place).replaces(Code::J101, place).related(place, "the game ignores this key");
    if (!adviseOnLookalikes(finding, place))
        finding.help("rename {} to `{}`", quote(member->key), key)
            .fix(fmt::format("rename the key to `{}`", key), {{place, jsonString(key)}},
                 equalIgnoringCase(member->key, key) ? Safety::Safe : Safety::Unsafe, Hides::OtherFaults);
    return true;
}

Finding& reportWrongType(Sink& out, const Node& value, std::string_view what, Type wanted, LoadOrder when) {
    if (value.emptySlot)
        return refuses(out.add(value.place(), "this spare comma adds an empty item to the list"), value,
                       std::move(when))
            .help("remove the comma")
            .fix("remove the comma", {{value.place(), ""}});
    const std::string_view found = value.is(Type::Boolean) ? value.raw() : describe(value.type);
    Finding& finding =
        refuses(out.add(value.place(), "{} must be {}, not {}", what, describe(wanted), found), value, std::move(when));
    offerConversion(finding, value, wanted);
    return finding;
}

void checkFields(const Facts& facts, Sink& out, std::string_view code) {
    for (const KnownObject& object : vpfxOf(facts).objects) {
        for (const FieldSpec& field : fieldsOf(object.shape)) {
            if (field.typeCode != code || !object.node->is(Type::Object))
                continue;
            const Node* value = object.node->find(field.key);
            if (!value && field.required)
                reportAbsent(facts, out, object, field);
            else if (value && !value->is(field.type))
                reportWrongType(out, *value, quote(field.key), field.type, object.orderOf(field.key))
                    .help("write it like `\"{}\": {}`{}", field.key, field.example,
                          field.required ? "" : ", or leave it out");
        }
    }
}

void checkBlankFields(const Facts& facts, Sink& out, const json::Document& document) {
    for (const KnownObject& object : vpfxOf(facts).objects)
        for (const FieldSpec& field : fieldsOf(object.shape))
            if (const Node* value = object.node->find(field.key, Type::String);
                value && field.required && value->file == document.file && field.type == Type::String &&
                isBlank(value->text))
                out.add(value->place(), "`{}` is blank", field.key)
                    .stopsLoader(object.orderOf(field.key))
                    .help("give it a value, such as `{}`", field.example);
}

void checkAreObjects(const Facts& facts, Sink& out, Shape shape, std::string_view example) {
    eachObject(facts, shape, [&](const KnownObject& object) {
        if (!object.node->is(Type::Object))
            reportWrongType(out, *object.node, nounFor(shape), Type::Object, object.order)
                .help("write it like `{}`", example);
    });
}

} // namespace vpfx::rules
