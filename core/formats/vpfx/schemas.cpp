#include "core/formats/vpfx/schemas.hpp"

#include "core/formats/vpfx/fields.hpp"
#include "core/formats/vpfx/vpfx_profile.hpp"
#include "core/json/schema_parts.hpp"

namespace vpfx {

namespace {

using json::publish;
using json::typed;
using json::Value;

constexpr std::string_view targetIdPattern = "^[a-z0-9_.-]+:[a-z0-9_./-]+$";
constexpr std::string_view identifierPattern = "^[A-Za-z_][A-Za-z0-9_]*$";

Value shapeSchema(Shape shape);

/// What a field must be beyond its type.
void constrain(Value& field, Shape shape, std::string_view key) {
    if (key == "format_version")
        field.set("minimum", 1).set("exclusiveMaximum", 2).set("default", 1);
    else if (key == "pack_id")
        field.set("pattern", "^[a-z0-9_.-]{3,64}$");
    else if (key == "compute")
        field.set("const", false);
    else if (key == "targets" && shape == Shape::Manifest)
        field.set("additionalProperties", {{"type", "string"}, {"pattern", targetIdPattern}});
    else if (key == "targets")
        field.set("propertyNames", {{"pattern", targetIdPattern}})
            .set("additionalProperties", shapeSchema(Shape::Target));
    else if (key == "textures")
        field.set("propertyNames", {{"pattern", identifierPattern}})
            .set("additionalProperties", shapeSchema(Shape::Texture));
    else if (key == "path")
        field.set("pattern", "^textures/.*\\.png$");
    else if (key == "filter" || key == "wrap")
        field.set("enum", key == "filter" ? Value::array({"linear", "nearest"}) : Value::array({"clamp", "repeat"}));
    else if (key == "tags")
        field.set("items", {{"type", "string"}});
    else if (key == "passes" || key == "inputs")
        field.set("minItems", 1).set("items", shapeSchema(key == "passes" ? Shape::Pass : Shape::Input));
    else if (key == "scale")
        field.set("exclusiveMinimum", 0).set("maximum", 1);
    else if (key == "clear_color")
        field.set("minItems", 4).set("maxItems", 4).set("items", {{"type", "number"}, {"minimum", 0}, {"maximum", 1}});
    else if (key.ends_with("_shader"))
        field.set("pattern", "^[a-z0-9_.-]+:[a-z0-9_.-][a-z0-9_./-]*$");
    else if (key == "sampler_name")
        field.set("pattern", identifierPattern);
    else if (key == "output")
        field.set("pattern", targetIdPattern).set("examples", Value::array({mainTarget}));
    else if (key == "target")
        field.set("examples", Value::array({sceneColorTarget, "vulkanpostfx:scene_depth", shadowDepthTarget}));
    else if (key == "name" || key == "version" || key == "entry_post_effect")
        field.set("pattern", "\\S");
}

Value shapeSchema(Shape shape) {
    Value properties{{"$schema", typed("string", "The schema that editors use for this file. The game ignores it.")}};
    if (shape != Shape::Manifest && shape != Shape::Graph)
        properties = Value::object();
    Value required = Value::array();
    for (const FieldSpec& spec : fieldsOf(shape)) {
        Value field{{"type", schemaTypeOf(spec)}};
        if (spec.key == "capabilities")
            field = shapeSchema(Shape::Capabilities);
        else if (spec.key == "metadata")
            field = shapeSchema(Shape::Metadata);
        constrain(field.set("description", spec.description), shape, spec.key);
        properties.set(spec.key, field);
        if (spec.required)
            required.push(spec.key);
    }
    Value schema{
        {"type", "object"}, {"properties", properties}, {"required", required}, {"additionalProperties", false}};
    if (shape == Shape::Input)
        schema.set("oneOf",
                   Value::array({{{"required", Value::array({"target"})}}, {{"required", Value::array({"texture"})}}}));
    return schema;
}

} // namespace

std::string packSchema() {
    return publish(shapeSchema(Shape::Manifest), "VPFX pack.json");
}

std::string graphSchema() {
    return publish(shapeSchema(Shape::Graph), "VPFX pass graph");
}

} // namespace vpfx
