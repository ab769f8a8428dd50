#include "core/assist/completion.hpp"

#include "core/assist/snippets.hpp"
#include "core/glsl/functions.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>
#include <set>

namespace vpfx::assist {

namespace {

using List = std::vector<Suggestion>;

/// The keys of a top-level object, even in a file that is broken at the moment.
void addKeys(List& list, const json::Document& document, std::string_view object, std::string_view detail) {
    if (const json::Node* found = document.tree() ? document.tree()->find(object) : nullptr)
        for (const json::Node& member : found->children)
            list.push_back({Suggestion::Value, member.key, std::string(detail)});
}

List valuesFor(const Cursor& cursor, const FieldSpec& field) {
    const Pack& pack = cursor.text.pack;
    const std::string_view key = field.key;
    List list;
    if (key == "target" || key == "output")
        addKeys(list, pack.graphJson, "targets", "a target of this pack");
    if (key == "texture")
        addKeys(list, pack.manifestJson, "textures", "a texture of this pack");
    for (const Builtin& builtin : pack.profile.reference)
        if (key == "output"   ? builtin.name == mainTarget
            : key == "target" ? builtin.kind == Builtin::Target
                              : key == "texture" && builtin.kind == Builtin::Texture)
            list.push_back({Suggestion::Value, std::string(builtin.name), "built in", std::string(builtin.sentence)});
    constexpr std::string_view folder = "shaders/";
    for (const auto& [name, entry] : pack.archive.entries) {
        if (key.ends_with("_shader") && name.starts_with(folder) &&
            name.ends_with(key == "vertex_shader" ? ".vsh" : ".fsh"))
            list.push_back({Suggestion::File,
                            fmt::format("{}:{}", pack.id ? pack.id->text : "",
                                        name.substr(folder.size(), name.size() - folder.size() - 4)),
                            name});
        if (key == "path" ? name.ends_with(".png")
                          : key == "entry_post_effect" && name.ends_with(".json") && name != manifestName)
            list.push_back({Suggestion::File, name});
    }
    for (const std::string_view word : split(key == "filter"                     ? "linear nearest"
                                             : key == "wrap"                     ? "clamp repeat"
                                             : field.type == json::Type::Boolean ? "true false"
                                                                                 : "",
                                             ' '))
        if (!word.empty())
            list.push_back({Suggestion::Value, std::string(word)});
    return list;
}

List inJson(const Cursor& cursor) {
    const JsonSpot& spot = *cursor.json;
    List list;
    for (const FieldSpec& field : spot.shape ? fieldsOf(*spot.shape) : std::span<const FieldSpec>()) {
        if (spot.onKey) {
            list.push_back({Suggestion::Key, std::string(field.key), std::string(json::describe(field.type)),
                            std::string(field.description), spot.inString ? "" : jsonString(field.key) + ": "});
        } else if (field.key == spot.key) {
            list = valuesFor(cursor, field);
            for (Suggestion& value : list)
                value.text = spot.inString || field.type == json::Type::Boolean ? "" : jsonString(value.label);
        }
    }
    return list;
}

List includePaths(const Cursor& cursor) {
    List list;
    const std::string_view folder = folderOf(cursor.file.name());
    for (const auto& [name, entry] : cursor.text.pack.archive.entries)
        if (name.starts_with("shaders/") && !entry.isFolder() && !name.ends_with(".vsh") && !name.ends_with(".fsh") &&
            name != cursor.file.name())
            list.push_back({Suggestion::File, name.starts_with(folder) ? name.substr(folder.size()) : name, name});
    return list;
}

List directiveNames() {
    constexpr auto directives = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"include", "Puts in a file of the pack, as in `#include \"shaders/lib/noise.glsl\"`. No `#if` hides it."},
        {"define", "Names a value or a switch. With a list after it, as in `// [0 1 2]`, it is a setting."},
        {"if", "Keeps the code below it only if a condition on whole numbers holds."},
        {"ifdef", "Keeps the code below it only if a macro is defined."},
        {"ifndef", "Keeps the code below it only if a macro is not defined."},
        {"elif", "Another condition, for when those above it fail."},
        {"else", "The code for when the conditions above it fail."},
        {"endif", "Ends an `#if`."},
        {"undef", "Forgets a macro."},
        {"version", "The version of GLSL, from 140 to 330. It must be the first line."},
        {"extension", "Switches on an extension of GLSL."},
        {"error", "Stops the compiler with a message."},
        {"moj_import", "Puts in one of the game's own files, as in `#moj_import <minecraft:globals.glsl>`."},
    });
    List list;
    for (const auto& [name, sentence] : directives)
        list.push_back({Suggestion::Keyword, std::string(name), "directive", std::string(sentence)});
    return list;
}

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
            if (const Reference& read = input.target ? input.target : input.texture; input.sampler && read)
                list.push_back({Suggestion::Variable, input.samplerName(), "sampler2D, which reads " + read.name()});
    return list;
}

List namesInScope(const Cursor& cursor) {
    const glsl::Unit& unit = *cursor.shader->unit;
    List list;
    const std::vector<const glsl::Symbol*> visible = unit.visibleAt(cursor.wordInShader);
    std::for_each(visible.rbegin(), visible.rend(), [&](const glsl::Symbol* symbol) {
        list.push_back({symbol->kind == glsl::Symbol::Function   ? Suggestion::Function
                        : symbol->kind == glsl::Symbol::Struct   ? Suggestion::Type
                        : symbol->storage == glsl::Symbol::Const ? Suggestion::Constant
                                                                 : Suggestion::Variable,
                        std::string(symbol->name), shorten(unit.declarationOf(*symbol), 120)});
    });
    for (const glsl::Macro& macro : unit.macros)
        if (cursor.shader->isAuthors(macro.name) && macro.name.at < cursor.wordInShader)
            list.push_back(
                {Suggestion::Constant, std::string(macro.name.text), shorten(macro.whole.of(unit.text), 120)});
    std::ranges::move(samplersOfPasses(cursor), std::back_inserter(list));
    for (const Builtin& builtin : cursor.text.pack.profile.reference)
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

/// `before` is what the line has ahead of the word.
List inGlsl(const Cursor& cursor, std::string_view before) {
    if (trim(before) == "#")
        return directiveNames();
    if (before.ends_with('.'))
        return fieldsAfterDot(cursor);
    if (trim(before).starts_with("uniform") && trim(before).ends_with("sampler2D"))
        return samplersOfPasses(cursor);
    List list = namesInScope(cursor);
    if (trim(before).empty())
        std::ranges::move(snippetsAt(cursor), std::back_inserter(list));
    return list;
}

} // namespace

Suggestions suggestionsAt(const Cursor& cursor) {
    Suggestions result{cursor.wordSpan, {}};
    const std::size_t lineBegin = cursor.file.lineAt(cursor.wordSpan.begin).begin;
    const std::string_view before =
        Span{std::min(lineBegin, cursor.wordSpan.begin), cursor.wordSpan.begin}.of(cursor.file.text());
    if (cursor.json) {
        result.list = inJson(cursor);
    } else if (trim(before).starts_with("#include") && contains(before, "\"")) {
        const std::size_t close = cursor.file.text().find_first_of("\"\r\n", cursor.offset);
        result = {{lineBegin + before.find('"') + 1, std::min(close, cursor.file.text().size())}, includePaths(cursor)};
    } else if (cursor.shader && !contains(before, "//")) {
        result.replaces.end = cursor.offset;
        result.list = inGlsl(cursor, before);
    }
    std::set<std::string> seen;
    std::erase_if(result.list, [&](const Suggestion& one) { return !seen.insert(one.label).second; });
    return result;
}

} // namespace vpfx::assist
