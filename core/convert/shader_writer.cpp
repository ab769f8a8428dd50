#include "core/convert/shader_writer.hpp"

#include "core/convert/block_variables.hpp"
#include "core/convert/layout_passing.hpp"
#include "core/convert/shader_opening.hpp"
#include "core/formats/minecraft/starters.hpp"
#include "core/formats/vpfx/includes.hpp"
#include "core/port/glsl_text.hpp"
#include "core/port/words.hpp"

#include <fmt/format.h>

#include <utility>

namespace vpfx::port {

namespace {

using minecraft::ResourceId;

/// What stands for the include of the layouts among the texts. No file has this name.
const std::string layoutsName = "/layouts";

struct ShaderInPass {
    const Link* link;
    const Shader* shader;
    Additions additions;
};

int compiledVersionOf(const Shader& shader) {
    const auto* version = findIf(shader.unit->directives, [](const auto& one) { return one.name == "version"; });
    return version ? glsl::versionNumber(*version) : 0;
}

/// `newWordFor` gives nothing for a word that stays.
std::string withWordsReplaced(const std::string& text, const std::function<std::string(std::string_view)>& newWordFor) {
    TextEdits edits(text);
    for (const glsl::Token& token : glsl::tokenize(text))
        if (std::string word = newWordFor(token.text); !word.empty())
            edits.replace(token.spelling(), std::move(word));
    return edits.result();
}

/// Text that has been converted before has our names in it already. They get a number, and are then the author's.
void numberEarlierNames(ShaderTexts& texts) {
    const auto isSpelled = [&](const std::string& word) {
        return anyOf(texts, [&](const auto& file) { return hasWord(file.second, word); });
    };
    const std::string number = freeName(std::string(layoutType), isSpelled).substr(layoutType.size());
    if (number.empty())
        return;
    const auto numbered = [&](std::string_view word) {
        const bool isOurs = isWordOfLayouts(word) || word == oldMainName || word == cornerTestName;
        return isOurs ? std::string(word) + number : "";
    };
    for (auto& [name, text] : texts)
        text = withWordsReplaced(text, numbered);
}

bool hasContinuedMacro(std::string_view text) {
    return contains(text, "\\\n") && anyOf(glsl::findDirectives(text, {"define"}), [&](const glsl::Directive& macro) {
               return contains(macro.whole.of(text), "\\\n");
           });
}

} // namespace

ShaderWriter::ShaderWriter(ShaderDrafts& drafts, const Profile& from, const minecraft::Game& game, Naming naming)
    : drafts_(drafts), game_(game), naming_(std::move(naming)) {
    rewriteIncludes(from);
}

ResourceId ShaderWriter::takeId(ResourceId wanted, std::string_view folder, std::string_view extension) {
    const auto nameOf = [&](const std::string& path) {
        return ResourceId(wanted.space + ':' + path).fileIn(folder, extension);
    };
    wanted.path = freeName(wanted.path, [&](const std::string& path) {
        return takenNames_.contains(nameOf(path)) || naming_.isTaken(nameOf(path));
    });
    takenNames_.insert(nameOf(wanted.path));
    return wanted;
}

const ResourceId& ShaderWriter::includeIdOf(const std::string& file) {
    if (!includeIds_.contains(file))
        includeIds_.emplace(
            file, takeId(file == layoutsName ? ResourceId(naming_.space + ":layouts") : naming_.idOf(file, true),
                         minecraft::includesFolder, ".glsl"));
    return includeIds_.at(file);
}

std::string ShaderWriter::includeLine(const ResourceId& id) const {
    return fmt::format("#{} <{}.glsl>", game_.includeDirective, id.text());
}

void ShaderWriter::rewriteIncludes(const Profile& from) {
    const bool isModsPack = from.format != game_.format;
    const bool keepsDirectives = !isModsPack && minecraft::asGame(from).includeDirective == game_.includeDirective;
    for (auto& [name, file] : drafts_.files)
        for (const IncludeDirective& include : findIncludes(isModsPack ? file.source.text() : ""))
            file.edits.replace(include.whole,
                               includeLine(includeIdOf(resolveInclude(name, include.path.of(file.source.text())))));
    for (const Shader* shader : drafts_.shaders) {
        for (const ImportDirective& import : shader->prepared.imports) {
            const Place& place = import.directive.place;
            FileDraft& file = drafts_.files.at(place.file->name());
            if (!place.span || file.edits.replaces(place.span->begin))
                continue;
            const ResourceId id =
                import.game ? ResourceId(withoutExtension(import.game->file)) : includeIdOf(import.target);
            const bool staysWhereItIs =
                import.game || import.target.ends_with(id.fileIn(minecraft::includesFolder, ".glsl"));
            if (keepsDirectives && staysWhereItIs && !import.importer)
                continue;
            file.edits.replace(*place.span, includeLine(id));
            if (game_.includeDirective != "moj_import")
                takenInOnce_.insert(import.target);
        }
    }
}

std::string ShaderWriter::addInclude(const std::string& path, std::string text) {
    const ResourceId id = takeId(ResourceId(naming_.space + ':' + path), minecraft::includesFolder, ".glsl");
    std::string name = id.fileIn(minecraft::includesFolder, ".glsl");
    includeIds_.emplace(name, id);
    texts_[name] = std::move(text);
    return name;
}

std::string ShaderWriter::addShader(const std::string& path, Stage stage, std::string text) {
    const ResourceId id = takeId(ResourceId(naming_.space + ':' + path), minecraft::shadersFolder, extensionOf(stage));
    files[id.shaderFile(stage)] = std::move(text);
    return id.text();
}

const std::string& ShaderWriter::opaqueCopy() {
    if (opaqueCopy_.empty())
        opaqueCopy_ = addShader("opaque_copy", Stage::Fragment, minecraft::starterFragmentShader(game_));
    return opaqueCopy_;
}

/// One for each sampler whose layout the text names, or can paste together.
std::string ShaderWriter::layoutLines(const Shader& shader, const PictureLayouts& layouts) const {
    std::set<std::string_view> samplers;
    std::set<std::string_view> words;
    for (const FileDraft* file : drafts_.filesOf(shader)) {
        for (const Declaration& declared : file->declarations.all)
            for (const Declaration::Variable& variable : declared.variables)
                if (variable.isSampler())
                    samplers.insert(variable.name.text);
        for (const glsl::Token& word : glsl::tokenize(texts_.at(file->source.name())))
            if (word.text.ends_with(layoutSuffix))
                words.insert(word.text.substr(0, word.text.size() - layoutSuffix.size()));
    }
    for (const Resource& resource : shader.reflection()->resources) // a macro may declare it
        if (resource.kind == Resource::Sampler)
            samplers.insert(resource.name);
    std::string lines;
    for (const std::string_view sampler : samplers) {
        const auto known = layouts.find(sampler);
        if (words.contains(sampler) || words.contains(samplerSuffix))
            lines += fmt::format("const {} {}{} = {};\n", layoutType, sampler, layoutSuffix,
                                 (known == layouts.end() ? PictureLayout() : known->second).glsl());
    }
    return lines;
}

ShaderWriter::Variant ShaderWriter::variantFor(const Shader& shader, const Additions& additions,
                                               const PictureLayouts& layouts) {
    const std::string constants = hasLayouts_ ? layoutLines(shader, layouts) : "";
    const auto namesType = [&](const std::string& file) { return hasLayouts_ && hasWord(texts_.at(file), layoutType); };
    std::string header;
    if (!constants.empty() || additions.needsCornerSize || anyOf(additions.includes, namesType) ||
        anyOf(drafts_.filesOf(shader), [&](const FileDraft* file) { return namesType(file->source.name()); }))
        header = includeLine(includeIdOf(layoutsName)) + '\n';
    for (const std::string& include : additions.includes)
        header += includeLine(includeIdOf(include)) + '\n';
    return {header + constants + additions.header, additions.mainLines.empty() ? "" : mainWith(additions.mainLines)};
}

void ShaderWriter::writeShader(const Shader& shader, const std::vector<Variant>& variants) {
    const std::string& file = shader.file.name();
    const OpenedText text(texts_.at(file));
    const bool continuesLines = anyOf(drafts_.filesOf(shader), [&](const FileDraft* one) {
        return hasContinuedMacro(texts_.at(one->source.name()));
    });
    const std::string opening = openingFor(game_, text.opening, compiledVersionOf(shader), continuesLines);
    const ResourceId wanted = naming_.idOf(file, false);
    std::string body = text.body.ends_with('\n') || variants.front().footer.empty() ? text.body : text.body + '\n';
    if (variants.size() > 1) {
        const ResourceId id = takeId(wanted, minecraft::includesFolder, ".glsl");
        files[id.fileIn(minecraft::includesFolder, ".glsl")] = std::exchange(body, includeLine(id) + '\n');
    }
    for (const Variant& variant : variants) {
        std::string whole = opening + (variant.header.empty() ? "" : '\n' + variant.header);
        if (!variant.header.empty() && !body.starts_with('\n'))
            whole += '\n';
        if (variant.footer.empty())
            whole += body;
        else if (hasWord(body, "main"))
            whole += withWordsReplaced(
                         body, [](std::string_view word) { return std::string(word == "main" ? oldMainName : ""); }) +
                     '\n' + variant.footer;
        else
            whole += fmt::format("#define main {}\n{}#undef main\n\n{}", oldMainName, body, variant.footer);
        const ResourceId id = takeId(wanted, minecraft::shadersFolder, extensionOf(shader.stage));
        files[id.shaderFile(shader.stage)] = std::move(whole);
        for (const Link* link : variant.passes)
            written_[{link, shader.stage}] = id.text();
    }
}

void ShaderWriter::write(const std::map<const Link*, PictureLayouts>& layouts,
                         const std::function<Additions(const Link&, const Shader&)>& additionsOf,
                         const Limits& limits) {
    texts_.merge(drafts_.texts());
    SamplersByFile laidOut;
    std::set<PictureLayout::Kind> kinds;
    std::vector<ShaderInPass> uses;
    for (const Link* link : drafts_.passes) {
        for (const Shader* shader : {link->vertex, link->fragment})
            if (!shader->isGames())
                uses.push_back({link, shader, additionsOf(*link, *shader)});
        for (const auto& [sampler, layout] : layouts.at(link)) {
            kinds.insert(layout.kind);
            for (const Shader* shader : {link->vertex, link->fragment})
                for (const FileDraft* file : drafts_.filesOf(*shader))
                    laidOut[file->source.name()].insert(sampler);
        }
    }
    if (anyOf(uses, [](const ShaderInPass& use) { return use.additions.needsCornerSize; }))
        kinds.insert(PictureLayout::InCorner);
    hasLayouts_ = !kinds.empty();
    if (hasLayouts_)
        numberEarlierNames(texts_);
    passLayouts(texts_, laidOut, limits);

    std::map<std::string, std::vector<Variant>> variants;
    for (const ShaderInPass& use : uses) {
        Variant needed = variantFor(*use.shader, use.additions, layouts.at(use.link));
        std::vector<Variant>& known = variants[use.shader->file.name()];
        Variant* same = findIf(
            known, [&](const Variant& one) { return one.header == needed.header && one.footer == needed.footer; });
        (same ? *same : known.emplace_back(std::move(needed))).passes.push_back(use.link);
    }
    for (const Shader* shader : drafts_.shaders)
        writeShader(*shader, variants.at(shader->file.name()));

    const std::string globals = kinds.contains(PictureLayout::InCorner) ? globalsLine(game_) + '\n' : "";
    texts_[layoutsName] = globals + layoutFunctions(texts_, kinds);
    for (const auto& [file, id] : includeIds_) {
        const std::string& text = texts_.at(file);
        files[id.fileIn(minecraft::includesFolder, ".glsl")] =
            takenInOnce_.contains(file) ? withGuard(withoutVersion(text), id.text()) : text;
    }
}

} // namespace vpfx::port
