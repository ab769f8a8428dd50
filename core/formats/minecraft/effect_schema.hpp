#pragma once

// What the game asks of an effect's JSON. Any fault refuses the whole file.

#include "core/formats/minecraft/fields.hpp"
#include "core/formats/minecraft/json_fault.hpp"

namespace vpfx::minecraft {

struct ShapedObject {
    Shape shape;
    const json::Node* node;
};

struct SchemaCheck {
    std::vector<JsonFault> faults;
    std::vector<ShapedObject> objects;
    bool isOfOlderGame = false; ///< It then has that one fault, and no objects.
};

SchemaCheck checkEffect(const json::Node& root);

enum class InputForm { Neither, Target, Texture };
/// The one form that an input is valid in.
InputForm formOf(const json::Node& input);
/// Null unless the value is valid.
const ValueType* typeOfValue(const json::Node& value);
/// The key that a member which the game does not know was likely meant to be, if the object lacks that; else empty.
std::string meantKeyOf(const json::Node& member, const ShapedObject& object);

} // namespace vpfx::minecraft
