#include "core/convert/shader_drafts.hpp"

#include "core/text/strings.hpp"

namespace vpfx::port {

FileDraft::FileDraft(const Source& file, const Limits& limits)
    : source(file), declarations(std::string(file.text()), limits), words(glsl::tokenize(file.text())),
      edits(file.text()) {}

void FileDraft::rename(std::string_view word, const std::string& newWord) {
    for (const glsl::Token& token : words)
        if (token.is(word) && word != newWord && !edits.replaces(token.at))
            edits.replace(token.spelling(), newWord);
}

void FileDraft::appendToLine(const glsl::Token& word, std::string text) {
    const auto next = std::ranges::upper_bound(words, word.at, {}, &glsl::Token::at);
    const auto nextLineStart = std::find_if(next, words.end(), [](const glsl::Token& one) { return one.startsLine; });
    insert(source.lineAt(nextLineStart[-1].at).end, std::move(text));
}

ShaderDrafts::ShaderDrafts(std::vector<const Link*> links, const Limits& limits) : passes(std::move(links)) {
    std::set<std::string> named;
    for (const Link* link : passes) {
        for (const Shader* shader : {link->vertex, link->fragment}) {
            if (shader->isGames() || !named.insert(shader->file.name()).second)
                continue;
            shaders.push_back(shader);
            for (const Source* file : shader->prepared.expansion.files)
                files.try_emplace(file->name(), *file, limits).first->second.users.push_back(shader);
        }
    }
}

std::vector<FileDraft*> ShaderDrafts::filesOf(const Shader& shader) {
    std::vector<FileDraft*> drafts;
    if (shader.isGames())
        return drafts;
    drafts.reserve(shader.prepared.expansion.files.size());
    for (const Source* file : shader.prepared.expansion.files)
        drafts.push_back(&files.at(file->name()));
    std::ranges::sort(drafts, {}, [](const FileDraft* draft) { return std::string_view(draft->source.name()); });
    return drafts;
}

ShaderTexts ShaderDrafts::texts() const {
    ShaderTexts texts;
    for (const auto& [name, file] : files)
        texts[name] = replaceAll(replaceAll(file.edits.result(), "\r\n", "\n"), "\r", "\n");
    return texts;
}

const Resource* blockOf(const Shader& shader, std::string_view name) {
    return findIf(shader.reflection()->resources,
                  [&](const Resource& one) { return one.kind == Resource::UniformBlock && one.name == name; });
}

const Resource* blockOf(const Link& link, std::string_view name) {
    const Resource* block = blockOf(*link.fragment, name);
    return block ? block : blockOf(*link.vertex, name);
}

} // namespace vpfx::port
