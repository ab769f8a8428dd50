#include "core/profile/builtin.hpp"

#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx {

std::string Builtin::declaration() const {
    return kind == Function ? fmt::format("{} {}({})", type, name, parameters) : fmt::format("{} {}", type, name);
}

std::string describeBuiltin(const Builtin& builtin) {
    std::string text = builtin.kind < Builtin::Target
                           ? fmt::format("```glsl\n{}\n```\n\n", builtin.declaration())
                           : fmt::format("`{}`, read as a `{}`\n\n", builtin.name, builtin.type);
    text += wrap(builtin.sentence, 100) + "\n\n";
    for (const auto& [label, value] :
         {std::pair("Unit", builtin.unit), {"Space", builtin.space}, {"Range", builtin.range}})
        if (value != "none")
            text += fmt::format("- {}: {}\n", label, value);
    return text + (builtin.alias.empty() ? "" : fmt::format("- Also called: `{}`\n", builtin.alias));
}

} // namespace vpfx
