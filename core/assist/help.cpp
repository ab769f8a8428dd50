#include "core/assist/help.hpp"

#include "core/assist/format_help.hpp"
#include "core/glsl/functions.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace vpfx::assist {

namespace {

/// Text of the pack's, fenced so that it stays text.
std::string fenced(std::string_view code) {
    return fmt::format("```glsl\n{}\n```\n", replaceAll(printableLines(shorten(code, 1500)), "`", "'"));
}

/// The `//` lines just above a place, with their line ends.
std::string commentAbove(const Place& place) {
    std::string comment;
    for (std::size_t at = place.span ? place.file->lineAt(place.span->begin).begin : 0;
         at > 0 && comment.size() < 800;) {
        const Span line = place.file->lineAt(at - 1);
        const std::string_view text = trim(line.of(place.file->text()));
        if (!text.starts_with("//") || contains(text, "vpfx-lint:"))
            break;
        comment.insert(0, std::string(text) + '\n');
        at = line.begin;
    }
    return comment;
}

/// Empty unless the cursor is in a value that fills a member.
std::string memberFilledAt(const Cursor& cursor) {
    for (const Pass& pass : cursor.text.pack.graph.passes)
        for (const ValueBlock& block : pass.valueBlocks())
            if (const auto& [shader, member, value] = cursor.memberOfValueIn(pass, block); member)
                return fenced((shader->isGames() ? "" : commentAbove(shader->originOf(*member).place)) +
                              fmt::format("{} {}; // of {}, in {}", member->type.name(), member->name, block.name.text,
                                          shader->file.name()));
    return "";
}

/// What each pass of the shader gives a member of a block.
std::string valuesOf(const Cursor& cursor, const glsl::Symbol& member) {
    std::vector<std::string> lines;
    for (const Pass* pass : cursor.passes())
        for (const ValueBlock& block : pass->valueBlocks())
            for (std::size_t at = 0; at < block.values.size(); ++at)
                if (memberFilledBy(cursor.text.shaders, *pass, block, at).symbol == &member)
                    lines.push_back(
                        fmt::format("// is {} in pass {}", fmt::join(block.values[at].numbers, ", "), pass->name()));
    return lines.empty() ? "" : fenced(join(lines, "\n"));
}

std::string hoverInGraph(const Cursor& cursor) {
    const Pack& pack = cursor.text.pack;
    if (std::string member = cursor.inGraph && cursor.inGraph->kind == GraphWord::Value ? memberFilledAt(cursor) : "";
        !member.empty())
        return member;
    if (const Builtin* builtin = pack.profile.findBuiltin(
            cursor.inGraph && cursor.inGraph->kind == GraphWord::TargetName ? pack.profile.withNamespace(cursor.word())
                                                                            : std::string(cursor.word()));
        builtin && builtin->kind >= Builtin::Target)
        return describeBuiltin(*builtin);
    if (const Target* target = pack.graph.target(cursor.word())) {
        std::vector<std::string> writers;
        for (const Pass& pass : pack.graph.passes)
            if (pass.output && pass.output.text == target->id.text)
                writers.push_back(pass.name());
        return fenced(fmt::format("// a target {}, written by {}", sizeInWords(pack, *target),
                                  writers.empty() ? "no pass" : join(writers, ", ")));
    }
    return cursor.word().empty() ? "" : cursor.format().help().describeKeyAt(cursor);
}

std::string sourceOf(const Cursor& cursor, const glsl::Symbol& sampler) {
    for (const Pass* pass : cursor.passes()) {
        const Input* input = cursor.linkOf(*pass).inputFor(sampler.name);
        if (!input || !(input->target || input->texture))
            continue;
        const std::string& read = (input->target ? input->target : input->texture).text;
        const Builtin* builtin = cursor.text.pack.profile.findBuiltin(read);
        return fenced(fmt::format("// reads {} in pass {}", read, pass->name())) +
               (builtin ? describeBuiltin(*builtin) : "");
    }
    return "";
}

Signature signatureOf(std::string_view head, std::string_view parameters, std::string_view sentence) {
    Signature signature{fmt::format("{}({})", head, parameters), {}, std::string(sentence)};
    for (const std::string_view parameter : split(parameters, ','))
        if (!parameter.empty())
            signature.parameters.emplace_back(trim(parameter));
    return signature;
}

/// A vector from one value for each component, from shorter vectors, from one value for all, or from a longer vector.
std::vector<std::string> vectorParameters(const glsl::Type& type) {
    const auto parameter = [&](std::size_t rows, std::string_view name) {
        return fmt::format("{} {}", glsl::Type{type.base, static_cast<std::uint8_t>(rows)}.name(), name);
    };
    std::vector<std::string> lists;
    // Each bit says whether a new parameter begins after that component.
    for (unsigned cuts = (1U << (type.rows - 1U)) - 1; cuts > 0; --cuts) {
        std::vector<std::string> parameters;
        for (std::size_t begin = 0, end = 1; end <= type.rows; ++end) {
            if (end < type.rows && (cuts >> (end - 1) & 1U) == 0)
                continue;
            parameters.push_back(parameter(end - begin, Span{begin, end}.of("xyzw")));
            begin = end;
        }
        lists.push_back(join(parameters, ", "));
    }
    lists.push_back(parameter(1, "all"));
    if (type.rows < 4)
        lists.push_back(parameter(4, "longer"));
    return lists;
}

std::vector<std::string> constructorParameters(const glsl::Type& type) {
    if (type.base < glsl::Type::Bool)
        return {};
    if (type.isScalar())
        return {"T value"};
    if (type.columns == 1)
        return vectorParameters(type);
    std::vector<std::string> columns;
    std::vector<std::string> numbers;
    for (int column = 0; column < type.columns; ++column) {
        columns.push_back(fmt::format("vec{} column{}", type.rows, column));
        for (const char row : std::string_view("xyzw").substr(0, type.rows))
            numbers.push_back(fmt::format("float {}{}", row, column));
    }
    return {join(columns, ", "), join(numbers, ", "), "float diagonal", "mat4 other"};
}

} // namespace

std::string hoverAt(const Cursor& cursor) {
    if (cursor.inGraph || !cursor.shader || cursor.word().empty())
        return cursor.inGraph ? hoverInGraph(cursor) : "";
    const Shader& shader = *cursor.shader;
    if (const glsl::Macro* macro = cursor.macro())
        return fenced(commentAbove(shader.originOf(macro->name).place) +
                      std::string(macro->whole.of(shader.unit->text)));
    if (const glsl::Symbol* symbol = cursor.symbol(); symbol && symbol->isDeclared()) {
        const std::string comment =
            symbol->kind == glsl::Symbol::Parameter ? "" : commentAbove(shader.originOf(*symbol).place);
        return fenced(comment + shader.unit->declarationOf(*symbol)) +
               (symbol->global && symbol->type.base == glsl::Type::Sampler ? sourceOf(cursor, *symbol)
                                                                           : valuesOf(cursor, *symbol));
    }
    const Profile& profile = cursor.text.pack.profile;
    const bool isField = cursor.wordSpan.begin > 0 && cursor.file.text()[cursor.wordSpan.begin - 1] == '.';
    const bool isKnown =
        profile.findBuiltin(cursor.word()) || glsl::standardFunction(cursor.word()) || cursor.word().starts_with("gl_");
    return isKnown && !isField ? cursor.format().help().explain(cursor.word(), profile) : "";
}

CallHelp callAt(const Cursor& cursor) {
    CallHelp help;
    const std::vector<glsl::Token> tokens =
        cursor.shader ? glsl::tokenize(cursor.file.text().substr(0, cursor.offset)) : std::vector<glsl::Token>();
    std::size_t open = 0;
    for (std::size_t at = tokens.size();
         at-- > 1 && help.signatures.empty() && !tokens[at].is(";") && !tokens[at].is("{") && !tokens[at].is("}");) {
        const glsl::Token& token = tokens[at];
        help.parameter += token.is(",") && open == 0 ? 1U : 0U;
        open += token.is(")") ? 1U : 0U;
        if (!token.is("(") || (open > 0 && open-- > 0))
            continue;
        const std::string_view name = tokens[at - 1].text;
        for (const glsl::Symbol& symbol : cursor.shader->unit->symbols) {
            if (symbol.name != name || !symbol.isDeclared() ||
                (symbol.kind != glsl::Symbol::Function && symbol.kind != glsl::Symbol::Struct))
                continue;
            std::vector<std::string> parameters;
            parameters.reserve(symbol.members.size());
            for (const glsl::Symbol* parameter : symbol.members)
                parameters.push_back(cursor.shader->unit->declarationOf(*parameter));
            const bool constructs = symbol.kind == glsl::Symbol::Struct;
            help.signatures.push_back(
                signatureOf(constructs ? std::string(name) : fmt::format("{} {}", symbol.type.name(), name),
                            join(parameters, ", "), ""));
        }
        for (const glsl::Macro& macro : cursor.shader->unit->macros)
            if (macro.name.is(name) && macro.takesArguments)
                help.signatures.push_back(signatureOf(name, join(macro.parameters, ", "), ""));
        if (const Builtin* builtin = cursor.text.pack.profile.findBuiltin(name);
            builtin && builtin->kind == Builtin::Function)
            help.signatures.push_back(
                signatureOf(fmt::format("{} {}", builtin->type, name), builtin->parameters, builtin->sentence));
        if (const glsl::StandardFunction* standard = glsl::standardFunction(name))
            help.signatures.push_back(signatureOf(fmt::format("{} {}", standard->resultType(), name),
                                                  standard->parameters, standard->sentence));
        for (const std::string& parameters : constructorParameters(glsl::typeNamed(name).value_or(glsl::Type{})))
            help.signatures.push_back(signatureOf(name, parameters, ""));
        help.parameter = help.signatures.empty() ? 0 : help.parameter;
    }
    return help;
}

} // namespace vpfx::assist
