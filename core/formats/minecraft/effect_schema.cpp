#include "core/formats/minecraft/effect_schema.hpp"

#include "core/edit/small_edits.hpp"
#include "core/formats/minecraft/resource_id.hpp"
#include "core/profile/names.hpp"
#include "core/text/escape.hpp"
#include "core/text/number.hpp"
#include "core/text/strings.hpp"
#include "core/text/suggest.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <set>

namespace vpfx::minecraft {

namespace {

using json::Node;
using json::Type;

/// The schemas of 1.21.2 to 1.21.5.
std::optional<JsonFault> olderSchemaIn(const Node& root) {
    constexpr std::string_view blocks = "put each shader's uniforms into a block, and give `uniforms` a list of `type` "
                                        "and `value` for each block, by its name";
    for (const Node& pass : root.childrenOf("passes", Type::Array)) {
        if (const Node* program = memberOf(pass, "program"); program && !memberOf(pass, "fragment_shader"))
            return JsonFault{
                program->keyPlace(),
                "this effect is written for Minecraft 1.21.4 or older, which vpfx-lint does not check",
                fmt::format(
                    "for a newer game, name `vertex_shader` and `fragment_shader` in place of each `program`, {}",
                    blocks)};
        if (const Node* list = pass.find("uniforms", Type::Array))
            return JsonFault{list->keyPlace(),
                             "`uniforms` is a list, as in Minecraft 1.21.5 or older, which vpfx-lint does not check",
                             fmt::format("for a newer game, {}", blocks)};
    }
    return std::nullopt;
}

/// The text of a number, of true or of false that is in quotes by mistake.
std::optional<Edit> withoutQuotes(const Node& node, Type wanted) {
    const bool isMeant = wanted == Type::Number
                             ? strictNumber(node.text).has_value()
                             : wanted == Type::Boolean && (node.text == "true" || node.text == "false");
    return node.is(Type::String) && isMeant ? std::optional(Edit{node.place(), node.text}) : std::nullopt;
}

class SchemaChecker {
public:
    SchemaCheck result;

    void checkRoot(const Node& root) {
        result.objects.push_back({Shape::Effect, &root});
        if (const Node* targets = member(root, Shape::Effect, "targets"))
            checkTargets(*targets);
        if (const Node* passes = member(root, Shape::Effect, "passes"))
            for (const Node& pass : passes->children)
                checkPass(pass);
    }

    void checkTargetForm(const Node& input) {
        checkId(member(input, Shape::Input, "target", true));
        member(input, Shape::Input, "use_depth_buffer");
    }

    void checkTextureForm(const Node& input) {
        checkId(member(input, Shape::Input, "location", true));
        if (!memberOf(input, "width") && !memberOf(input, "height"))
            return add(input.opening(), "an input with a `location` needs a `width` and a `height`",
                       R"(add the picture's, as in `"width": 256, "height": 256`)");
        for (const std::string_view side : {"width", "height"})
            checkSide(member(input, Shape::Input, side, true));
    }

    void checkValue(const Node& value) {
        if (!isObject(value, Shape::Value, "a value"))
            return;
        const Node* name = member(value, Shape::Value, "type");
        const ValueType* type = name ? valueTypeNamed(name->text) : nullptr;
        if (name && !type)
            refuseType(*name);
        const Node* given = memberOf(value, "value");
        if (!given || (type && type->numbers == 1))
            member(value, Shape::Value, "value");
        else if (type)
            checkNumbers(*given, type->numbers, fmt::format("a `{}`", type->name));
    }

private:
    void add(const Place& place, std::string message, std::string help, std::optional<Edit> mend = {}) {
        result.faults.push_back({place, std::move(message), std::move(help), std::move(mend)});
    }

    bool isObject(const Node& node, Shape shape, std::string_view what) {
        if (node.is(Type::Object))
            result.objects.push_back({shape, &node});
        else if (!node.emptySlot) // which is a fault of syntax
            add(node.place(), fmt::format("{} must be an object, but this is {}", what, describe(node.type)),
                "put its keys between `{` and `}`");
        return node.is(Type::Object);
    }

    /// Null if it is absent or of the wrong type, which is noted where that is a fault.
    const Node* member(const Node& object, Shape shape, std::string_view key, bool isRequired = false) {
        const FieldSpec& field = *findIf(fieldsOf(shape), [&](const FieldSpec& one) { return one.key == key; });
        const Node* found = memberOf(object, key);
        if (found && !found->is(field.type))
            add(found->place(),
                fmt::format("`{}` must be {}, but is {}", key, describe(field.type), describe(found->type)),
                fmt::format("write it like `\"{}\": {}`", key, field.example), withoutQuotes(*found, field.type));
        if (!found && (field.required || isRequired))
            refuseAbsent({shape, &object}, field);
        return found && found->is(field.type) ? found : nullptr;
    }

    void refuseAbsent(const ShapedObject& object, const FieldSpec& field) {
        const auto isMeant = [&](const Node& one) { return meantKeyOf(one, object) == field.key; };
        const std::span<const Node> members = object.node->children;
        if (const Node* misspelt =
                findIf(members.first(std::min(members.size(), 2 * fieldsOf(object.shape).size())), isMeant))
            add(misspelt->keyPlace(),
                fmt::format("the game does not know the key {}, and needs `{}`", quote(misspelt->key), field.key),
                fmt::format("write `{}`", field.key), setString(misspelt->keyPlace(), field.key));
        else
            add(object.node->opening(), fmt::format("`{}` is missing", field.key),
                fmt::format("add it, as in `\"{}\": {}`", field.key, field.example));
    }

    void checkIdAt(const Place& place, std::string_view text) {
        const ResourceId id(text);
        if (id.isValid())
            return;
        const std::string better =
            (contains(text, ":") ? asResourcePath(id.space) + ':' : "") + asResourcePath(id.path);
        add(place, quote(text) + " is not an id",
            fmt::format(
                "use only a-z, 0-9 and _ . - /, with one `:` after the namespace, as in {}. A file must be named "
                "so too",
                quote(better)));
    }

    void checkId(const Node* id) {
        if (id)
            checkIdAt(id->place(), id->text);
    }

    void checkSide(const Node* side) {
        if (side && wholeNumberOf(*side) < 1)
            add(side->place(), fmt::format("`{}` must be at least 1", side->key),
                "write it in pixels; it cannot be a share of the screen");
    }

    void checkNumbers(const Node& list, std::size_t count, std::string_view what) {
        const Node* other =
            findIf(list.children, [](const Node& one) { return !one.is(Type::Number) && !one.emptySlot; });
        const auto given = static_cast<std::size_t>(std::ranges::count(list.children, false, &Node::emptySlot));
        if (!list.is(Type::Array) || given != count)
            add(list.place(),
                fmt::format("{} takes a list of {} numbers, but this is {}", what, count,
                            list.is(Type::Array) ? fmt::format("a list of {}", given) : describe(list.type)),
                fmt::format("write exactly {} numbers between `[` and `]`", count));
        else if (other)
            add(other->place(), fmt::format("{} takes only numbers, but this is {}", what, describe(other->type)),
                "write a number, without quotes", withoutQuotes(*other, Type::Number));
    }

    void refuseType(const Node& name) {
        std::vector<std::string_view> names;
        names.reserve(valueTypes.size());
        for (const ValueType& type : valueTypes)
            names.push_back(type.name);
        const ValueType* meant =
            findIf(valueTypes, [&](const ValueType& one) { return equalIgnoringCase(one.glsl, name.text); });
        add(name.place(), quote(name.text) + " is not a type of value",
            meant ? fmt::format("write `{}`", meant->name)
                  : fmt::format("use one of {}; an `int` fills a `bool` or a `uint`", join(names, ", ")),
            meant ? std::optional(setString(name.place(), meant->name)) : std::nullopt);
    }

    void checkTargets(const Node& targets) {
        std::set<std::string> ids;
        for (const Node& target : targets.children) {
            checkIdAt(target.keyPlace(), target.key);
            if (!ids.insert(ResourceId(target.key).text()).second)
                add(target.keyPlace(),
                    fmt::format("{} is declared twice: an id with no namespace has `minecraft`", quote(target.key)),
                    "remove or rename one of the two");
            if (target.is(Type::Null) || !isObject(target, Shape::Target, "a target"))
                continue;
            for (const std::string_view side : {"width", "height"})
                checkSide(member(target, Shape::Target, side));
            member(target, Shape::Target, "persistent");
            if (const Node* colour = memberOf(target, "clear_color"); colour && !colour->is(Type::Number))
                checkNumbers(*colour, 4, "`clear_color`");
        }
    }

    void checkPass(const Node& pass) {
        if (!isObject(pass, Shape::Pass, "a pass"))
            return;
        for (const std::string_view key : {"vertex_shader", "fragment_shader", "output"})
            checkId(member(pass, Shape::Pass, key));
        std::set<std::string_view> names;
        if (const Node* inputs = member(pass, Shape::Pass, "inputs"))
            for (const Node& input : inputs->children)
                checkInput(input, names);
        if (const Node* blocks = member(pass, Shape::Pass, "uniforms"))
            for (const Node& block : blocks->children)
                checkBlock(block);
    }

    void checkInput(const Node& input, std::set<std::string_view>& names) {
        if (!isObject(input, Shape::Input, "an input"))
            return;
        if (const Node* name = member(input, Shape::Input, "sampler_name"); name && !names.insert(name->text).second)
            add(name->place(), fmt::format("this pass has another input called {}", quote(name->text)),
                "give each its own `sampler_name`");
        member(input, Shape::Input, "bilinear");
        if (formOf(input) != InputForm::Neither)
            return;
        const std::size_t known = result.faults.size();
        if (const Node* texture = memberOf(input, "texture");
            texture && !memberOf(input, "target") && !memberOf(input, "location"))
            add(texture->keyPlace(), "an input names a texture by `location`, not `texture`",
                R"(write `"location": "namespace:name"`, with the picture's `width` and `height`)");
        else if (memberOf(input, "location") && !memberOf(input, "target"))
            checkTextureForm(input);
        else
            checkTargetForm(input);
        if (result.faults.size() == known)
            add(input.opening(), "this input has both a `target` and a `location`",
                "keep one, or make them two inputs");
    }

    void checkBlock(const Node& block) {
        if (block.is(Type::Array))
            for (const Node& value : block.children)
                checkValue(value);
        else if (!block.is(Type::Null))
            add(block.place(),
                fmt::format("the values of {} must be a list, but are {}", quote(block.key), describe(block.type)),
                R"(list one for each member of the block, as in `[{"type": "float", "value": 0.8}]`)");
    }
};

bool passes(const Node& node, void (SchemaChecker::*check)(const Node&)) {
    SchemaChecker checker;
    (checker.*check)(node);
    return checker.result.faults.empty();
}

} // namespace

SchemaCheck checkEffect(const Node& root) {
    if (std::optional<JsonFault> older = olderSchemaIn(root))
        return {{std::move(*older)}, {}, true};
    SchemaChecker checker;
    checker.checkRoot(root);
    return std::move(checker.result);
}

InputForm formOf(const Node& input) {
    const bool isTarget = memberOf(input, "target") && passes(input, &SchemaChecker::checkTargetForm);
    const bool isTexture = memberOf(input, "location") && passes(input, &SchemaChecker::checkTextureForm);
    if (isTarget == isTexture)
        return InputForm::Neither;
    return isTarget ? InputForm::Target : InputForm::Texture;
}

const ValueType* typeOfValue(const Node& value) {
    return value.is(Type::Object) && passes(value, &SchemaChecker::checkValue)
               ? valueTypeNamed(value.find("type")->text)
               : nullptr;
}

std::string meantKeyOf(const Node& member, const ShapedObject& object) {
    NearMiss search(member.key);
    for (const FieldSpec& field : fieldsOf(object.shape)) {
        if (field.key == member.key)
            return {};
        if (!object.node->find(field.key))
            search.offer(field.key);
    }
    return search.best();
}

} // namespace vpfx::minecraft
