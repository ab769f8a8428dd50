#include "core/assist/glsl_words.hpp"

#include "core/glsl/functions.hpp"

#include <fmt/format.h>

namespace vpfx::assist {

std::string describeStandardName(std::string_view name) {
    if (const glsl::StandardFunction* function = glsl::standardFunction(name))
        return fmt::format("```glsl\n{}({})\n```\n\n{}\n", name, function->parameters, function->sentence);
    for (const glsl::StandardVariable& variable : glsl::standardVariables())
        if (variable.name == name)
            return fmt::format("```glsl\n{} {}\n```\n\n{}\n", variable.type, name, variable.sentence);
    return {};
}

std::vector<Suggestion> directivesWith(std::vector<DirectiveWords> own) {
    own.insert(own.end(),
               {
                   {"define", "Names a value or a switch. With a list after it, as in `// [0 1 2]`, it is a setting."},
                   {"if", "Keeps the code below it only if a condition on whole numbers holds."},
                   {"ifdef", "Keeps the code below it only if a macro is defined."},
                   {"ifndef", "Keeps the code below it only if a macro is not defined."},
                   {"elif", "Another condition, for when those above it fail."},
                   {"else", "The code for when the conditions above it fail."},
                   {"endif", "Ends an `#if`."},
                   {"undef", "Forgets a macro."},
                   {"extension", "Switches on an extension of GLSL."},
                   {"error", "Stops the compiler with a message."},
               });
    std::vector<Suggestion> list;
    list.reserve(own.size());
    for (const auto& [name, sentence] : own)
        list.push_back({Suggestion::Keyword, std::string(name), "directive", std::string(sentence)});
    return list;
}

} // namespace vpfx::assist
