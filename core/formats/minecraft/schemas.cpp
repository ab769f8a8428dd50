#include "core/formats/minecraft/schemas.hpp"

#include "core/formats/minecraft/fields.hpp"
#include "core/json/schema_parts.hpp"

namespace vpfx::minecraft {

namespace {

using json::Value;

constexpr std::string_view idPattern = "^([a-z0-9_.-]*:)?[a-z0-9_./-]*$";

Value listOf(const Value& item) {
    return {{"type", "array"}, {"items", item}};
}

Value numbers(std::size_t least, std::size_t most) {
    return listOf({{"type", "number"}}).set("minItems", least).set("maxItems", most);
}

Value eitherOf(std::vector<Value> choices) {
    return {{"anyOf", Value::array(std::move(choices))}};
}

Value schemaOf(Shape shape);

Value schemaOf(const FieldSpec& field) {
    const std::string_view key = field.key;
    const Value number{{"type", "number"}};
    if (key == "pack")
        return schemaOf(Shape::PackSection);
    if (key == "overlays")
        return {{"type", "object"},
                {"properties", {{"entries", listOf(schemaOf(Shape::Overlay))}}},
                {"required", Value::array({"entries"})}};
    if (key == "description") // any of the game's ways to write text
        return Value::object();
    if (key == "min_format" || key == "max_format")
        return eitherOf({number, numbers(1, 2)});
    if (key == "supported_formats" || key == "formats")
        return eitherOf({number,
                         numbers(2, 2),
                         {{"type", "object"}, {"required", Value::array({"min_inclusive", "max_inclusive"})}}});
    if (key == "targets")
        return {{"type", "object"},
                {"propertyNames", {{"pattern", idPattern}}},
                {"additionalProperties", schemaOf(Shape::Target)}};
    if (key == "passes" || key == "inputs")
        return listOf(schemaOf(key == "passes" ? Shape::Pass : Shape::Input));
    if (key == "uniforms")
        return {{"type", "object"}, {"additionalProperties", listOf(schemaOf(Shape::Value))}};
    if (key == "clear_color")
        return eitherOf({number, numbers(4, 4)});
    if (key == "value")
        return eitherOf({number, numbers(2, 16)});
    Value schema{{"type", schemaTypeOf(field)}};
    if (key == "width" || key == "height")
        schema.set("minimum", 1);
    else if (key.ends_with("_shader") || key == "output" || key == "target" || key == "location")
        schema.set("pattern", idPattern);
    else if (key == "directory")
        schema.set("pattern", "^[-_a-zA-Z0-9.]+$");
    return schema;
}

/// Each type takes so many numbers.
Value lengthsByType() {
    Value choices = Value::array();
    for (const ValueType& type : valueTypes)
        choices.push(
            {{"properties",
              {{"type", {{"const", type.name}}},
               {"value", type.numbers == 1 ? Value{{"type", "number"}} : numbers(type.numbers, type.numbers)}}}});
    return choices;
}

Value schemaOf(Shape shape) {
    Value properties = Value::object();
    Value required = Value::array();
    for (const FieldSpec& field : fieldsOf(shape)) {
        properties.set(field.key, schemaOf(field).set("description", field.description));
        if (field.required)
            required.push(field.key);
    }
    if (shape == Shape::Effect)
        properties.set("$schema",
                       json::typed("string", "The schema that editors use for this file. The game ignores it."));
    // pack.mcmeta has much that is not about effects.
    Value schema{{"type", "object"},
                 {"properties", properties},
                 {"required", required},
                 {"additionalProperties", shape < Shape::Effect}};
    if (shape == Shape::Input)
        schema.set("oneOf", Value::array({{{"required", Value::array({"target"})}},
                                          {{"required", Value::array({"location", "width", "height"})}}}));
    if (shape == Shape::Value)
        schema.set("oneOf", lengthsByType());
    return schema;
}

} // namespace

std::string effectSchema() {
    return json::publish(schemaOf(Shape::Effect), "Minecraft post effect");
}

std::string metaSchema() {
    return json::publish(schemaOf(Shape::Meta), "Minecraft pack.mcmeta");
}

} // namespace vpfx::minecraft
