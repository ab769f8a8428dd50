#include "core/assist/completion.hpp"

#include "core/assist/format_help.hpp"
#include "core/glsl/functions.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>
#include <set>

namespace vpfx::assist {

namespace {

using List = std::vector<Suggestion>;

List fieldsAfterDot(const Cursor& cursor) {
    const glsl::Unit& unit = *cursor.shader->unit;
    const std::uint32_t dot = unit.tokenFrom(cursor.wordInShader - 1);
    const glsl::Node* value = nullptr;
    for (const glsl::Node& node : unit.nodes)
        if (node.last + 1 == dot && (!value || (node.kind <= glsl::Node::Index && node.first < value->first)))
            value = &node;
    List list;
    if (!value || value->kind == glsl::Node::Literal)
        return list;
    const glsl::Type& type = value->type;
    if (type.length != 0)
        return {{Suggestion::Function, "length", "int length()", "", "length()"}};
    for (const glsl::Symbol* member : type.record ? type.record->members : std::vector<const glsl::Symbol*>())
        list.push_back({Suggestion::Field, std::string(member->name), member->type.name()});
    for (const std::string_view letters : {"xyzw", "rgba"})
        for (std::uint8_t size = 1; type.isPlain() && type.rows > 1 && size <= type.rows; ++size)
            for (std::size_t first = 0; first + size <= type.rows; ++first)
                list.push_back(
                    {Suggestion::Field, std::string(letters.substr(first, size)), glsl::Type{type.base, size}.name()});
    return list;
}

List samplersOfPasses(const Cursor& cursor) {
    List list;
    for (const Pass* pass : cursor.passes())
        for (const Input& input : pass->inputs)
            if (const Reference& read = input.target ? input.target : input.texture; input.name && read)
                list.push_back({Suggestion::Variable, input.samplerName(), "sampler2D, which reads " + read.text});
    return list;
}

Suggestion::Kind suggestionKindOf(const glsl::Symbol& symbol) {
    if (symbol.kind == glsl::Symbol::Function)
        return Suggestion::Function;
    if (symbol.kind == glsl::Symbol::Struct)
        return Suggestion::Type;
    return symbol.storage == glsl::Symbol::Const ? Suggestion::Constant : Suggestion::Variable;
}

List namesInScope(const Cursor& cursor) {
    const glsl::Unit& unit = *cursor.shader->unit;
    List list;
    const std::vector<const glsl::Symbol*> visible = unit.visibleAt(cursor.wordInShader);
    std::for_each(visible.rbegin(), visible.rend(), [&](const glsl::Symbol* symbol) {
        list.push_back(
            {suggestionKindOf(*symbol), std::string(symbol->name), shorten(unit.declarationOf(*symbol), 120)});
    });
    for (const glsl::Macro& macro : unit.macros)
        if (cursor.shader->isAuthors(macro.name) && macro.name.at < cursor.wordInShader)
            list.push_back(
                {Suggestion::Constant, std::string(macro.name.text), shorten(macro.whole.of(unit.text), 120)});
    std::ranges::move(samplersOfPasses(cursor), std::back_inserter(list));
    for (const Builtin& builtin : cursor.text.pack.profile.builtins)
        for (const std::string_view name : {builtin.name, builtin.alias})
            if (builtin.kind < Builtin::Target && !name.empty())
                list.push_back({builtin.kind == Builtin::Function ? Suggestion::Function : Suggestion::Constant,
                                std::string(name), builtin.declaration(), std::string(builtin.sentence)});
    for (const glsl::StandardFunction& function : glsl::standardFunctions())
        list.push_back({Suggestion::Function, std::string(function.name),
                        fmt::format("{} {}({})", function.resultType(), function.name, function.parameters),
                        std::string(function.sentence)});
    for (const glsl::StandardVariable& variable : glsl::standardVariables())
        list.push_back({Suggestion::Variable, std::string(variable.name), std::string(variable.type),
                        std::string(variable.sentence)});
    for (const std::string_view word : split("float vec2 vec3 vec4 int ivec2 ivec3 ivec4 uint uvec2 uvec3 uvec4 bool "
                                             "bvec2 bvec3 bvec4 mat2 mat3 mat4 sampler2D void "
                                             "const uniform in out inout flat struct if else for while do switch case "
                                             "default break continue return discard true false",
                                             ' '))
        list.push_back({glsl::typeNamed(word) ? Suggestion::Type : Suggestion::Keyword, std::string(word)});
    return list;
}

/// Where the path opens that a line is about to name, if it takes in a file; else npos. Only ids go in `<` and `>`.
std::size_t includePathIn(std::string_view line, const Profile& profile) {
    const bool takesIds = !profile.usualNamespace.empty();
    const bool includes = trim(line).starts_with("#include") || (takesIds && trim(line).starts_with("#moj_import"));
    return includes ? line.find_first_of(takesIds ? "\"<" : "\"") : npos;
}

/// `before` is what the line has ahead of the word.
List inGlsl(const Cursor& cursor, std::string_view before) {
    if (trim(before) == "#")
        return cursor.format().help().directives(cursor.text.pack.profile);
    if (before.ends_with('.'))
        return fieldsAfterDot(cursor);
    if (trim(before).starts_with("uniform") && trim(before).ends_with("sampler2D"))
        return samplersOfPasses(cursor);
    List list = namesInScope(cursor);
    if (trim(before).empty())
        std::ranges::move(cursor.format().help().snippetsAt(cursor), std::back_inserter(list));
    return list;
}

} // namespace

Suggestions suggestionsAt(const Cursor& cursor) {
    Suggestions result{cursor.wordSpan, {}};
    const std::size_t lineBegin = cursor.file.lineAt(cursor.wordSpan.begin).begin;
    const std::string_view before =
        Span{std::min(lineBegin, cursor.wordSpan.begin), cursor.wordSpan.begin}.of(cursor.file.text());
    if (cursor.inGraph) {
        result.list = cursor.format().help().keysOrValuesAt(cursor);
    } else if (const std::size_t open = includePathIn(before, cursor.text.pack.profile); open != npos) {
        const std::size_t close = cursor.file.text().find_first_of("\">\r\n", cursor.offset);
        result = {{lineBegin + open + 1, std::min(close, cursor.file.text().size())},
                  cursor.format().help().includePathsAt(cursor)};
    } else if (cursor.shader && !contains(before, "//")) {
        result.replaces.end = cursor.offset;
        result.list = inGlsl(cursor, before);
    }
    std::set<std::string> seen;
    std::erase_if(result.list, [&](const Suggestion& one) { return !seen.insert(one.label).second; });
    return result;
}

} // namespace vpfx::assist
