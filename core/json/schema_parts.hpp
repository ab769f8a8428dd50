#pragma once

#include "core/json/writer.hpp"

namespace vpfx::json {

// What every JSON Schema of ours is made of.

inline Value typed(std::string_view type, std::string_view description) {
    return {{"type", type}, {"description", description}};
}

/// The whole text of a schema.
inline std::string publish(Value schema, std::string_view title) {
    return schema.set("$schema", "http://json-schema.org/draft-07/schema#").set("title", title).dump();
}

} // namespace vpfx::json
