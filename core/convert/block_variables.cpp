#include "core/convert/block_variables.hpp"

#include "core/formats/minecraft/resource_id.hpp"
#include "core/port/glsl_text.hpp"
#include "core/profile/shaderc.hpp"
#include "core/text/escape.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

constexpr std::string_view globalsFile = "globals.glsl";

const BlockMember* compiledMember(const FileDraft& file, const Declaration& block, std::string_view name) {
    for (const Shader* user : file.users)
        if (const Resource* compiled = blockOf(*user, block.block))
            return findIf(compiled->members, [&](const BlockMember& member) { return member.name == name; });
    return nullptr;
}

/// The word before the `;`.
std::string_view instanceNameOf(const FileDraft& file, const Declaration& block) {
    return std::ranges::lower_bound(file.words, block.whole.end, {}, &glsl::Token::at)[-2].text;
}

/// The name of the member of `Globals` that one of the author's stands for: by its own name, or else by its place.
std::string meantGlobal(const Declaration::Variable& declared, const BlockMember* compiled, const Profile& from,
                        const minecraft::Game& game) {
    if (game.findBuiltin(declared.name.text))
        return std::string(declared.name.text);
    for (const FrameBlock::Member& member : from.frameBlock(globalsBlock)->members)
        if (const Builtin* known = game.findBuiltin(member.name);
            known && compiled && compiled->offset == member.offset && compiled->isFloat != member.isWhole &&
            declared.type.isPlain() && declared.type.rows <= typeCalled(known->type).rows)
            return member.name;
    return "";
}

/// The names by which a shader reads `Globals`, if it declares or imports that.
std::set<std::string_view> globalsKnownTo(const Shader& shader, ShaderDrafts& drafts, const Profile& from) {
    std::set<std::string_view> names;
    if (anyOf(shader.prepared.imports, [](const auto& one) { return one.game && one.game->block == globalsBlock; }))
        for (const FrameBlock::Member& member : from.frameBlock(globalsBlock)->members)
            names.insert(member.name);
    for (const FileDraft* file : drafts.filesOf(shader))
        for (const Declaration& block : file->declarations.all)
            for (const Declaration::Variable& member : block.variables)
                if (block.block == globalsBlock)
                    names.insert(member.name.text);
    return names;
}

} // namespace

void replaceByVariables(FileDraft& file, const Declaration& block, std::string opening, const VariableValues& valueOf) {
    std::string members;
    std::string values;
    std::string variables;
    for (const Declaration::Variable& member : block.variables) {
        const VariableValue value = valueOf(member, compiledMember(file, block, member.name.text));
        const std::string declaration = fmt::format("{} {}{}", member.writtenType, member.name.text, member.brackets);
        const bool isLast = &member == &block.variables.back();
        members += fmt::format("    {};\n", declaration);
        values += fmt::format("    {}{}{}\n", value.code.empty() ? member.name.text : value.code, isLast ? "" : ",",
                              value.comment);
        if (!value.code.empty())
            variables += fmt::format("{} = {};{}\n", declaration, value.code, value.comment);
    }
    if (block.hasInstanceName)
        variables = fmt::format("struct {0}Values {{\n{1}}};\n{0}Values {2} = {0}Values(\n{3});\n", block.block,
                                members, instanceNameOf(file, block), values);
    // A directive or a comment needs its line to itself.
    const Span line = file.source.lineAt(block.whole.begin);
    const Span rest{block.whole.end, file.source.lineAt(block.whole.end).end};
    opening.insert(0, trim(Span{line.begin, block.whole.begin}.of(file.source.text())).empty() ? "" : "\n");
    opening += variables;
    if (opening.ends_with('\n') && trim(rest.of(file.source.text())).empty())
        opening.pop_back();
    file.edits.replace(block.whole, std::move(opening));
}

VariableValue unknownMember(const Declaration::Variable& declared, const BlockMember* compiled, Notes& notes) {
    const std::string gap = fmt::format("{} is 0, since it is no value that this game gives. Give it the value that it "
                                        "should have",
                                        quote(declared.name.text));
    return {filledWith(false, declared.type), compiled && compiled->isRead ? notes.mark(gap) : ""};
}

std::string globalsLine(const minecraft::Game& game) {
    return std::string(game.advised.globalsImport) + '\n';
}

void convertOwnGlobals(ShaderDrafts& drafts, const Profile& from, const minecraft::Game& game, Notes& notes) {
    const auto valueOf = [&](const Declaration::Variable& declared, const BlockMember* compiled) -> VariableValue {
        const std::string meant = meantGlobal(declared, compiled, from, game);
        if (meant.empty())
            return unknownMember(declared, compiled, notes);
        if (meant == declared.name.text)
            return {""};
        return {converted(meant, typeCalled(game.findBuiltin(meant)->type), declared.type)};
    };
    for (auto& [name, file] : drafts.files) {
        const bool hidesGames = name.ends_with(minecraft::ResourceId(globalsFile).fileIn(minecraft::includesFolder));
        for (const Declaration& block : file.declarations.all)
            if (block.block == globalsBlock)
                replaceByVariables(file, block, hidesGames ? game.globalsText : globalsLine(game), valueOf);
    }
}

void makeRoomForGlobals(ShaderDrafts& drafts, const std::vector<const Shader*>& shaders, const Profile& from,
                        const minecraft::Game& game) {
    std::map<FileDraft*, std::set<std::string_view>> meaningGlobals;
    for (const Shader* shader : shaders) {
        const std::set<std::string_view> known = globalsKnownTo(*shader, drafts, from);
        for (FileDraft* file : drafts.filesOf(*shader))
            meaningGlobals[file].insert(known.begin(), known.end());
    }
    for (const auto& [file, known] : meaningGlobals) {
        file->rename(globalsBlock, ownNameFor(globalsBlock));
        for (const FrameBlock::Member& member : game.frameBlock(globalsBlock)->members)
            if (!known.contains(member.name))
                file->rename(member.name, ownNameFor(member.name));
    }
}

} // namespace vpfx::port
