#include "core/json/key_suggestions.hpp"

#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

namespace vpfx::assist {

std::vector<Suggestion> keysOrValues(const JsonSpot& spot, std::span<const FieldSpec> fields,
                                     const std::function<std::vector<Suggestion>(const FieldSpec&)>& valuesFor) {
    std::vector<Suggestion> list;
    for (const FieldSpec& field : fields) {
        if (spot.onKey) {
            list.push_back({Suggestion::Key, std::string(field.key), std::string(json::describe(field.type)),
                            std::string(field.description), spot.inString ? "" : jsonString(field.key) + ": "});
        } else if (field.key == spot.key && field.type == json::Type::Boolean) {
            list = {{Suggestion::Value, "true"}, {Suggestion::Value, "false"}};
        } else if (field.key == spot.key) {
            list = valuesFor(field);
            for (Suggestion& value : list)
                value.text = spot.inString ? "" : jsonString(value.label);
        }
    }
    return list;
}

std::string describeKey(const JsonSpot& spot, std::span<const FieldSpec> fields) {
    const FieldSpec* field = findIf(fields, [&](const FieldSpec& one) { return one.key == spot.key; });
    return field ? describeField(*field) : "";
}

} // namespace vpfx::assist
