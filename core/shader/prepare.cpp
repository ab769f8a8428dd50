#include "core/shader/prepare.hpp"

#include "core/runtime/prelude.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace vpfx {

namespace {

/// Puts whole lines in after the line that holds `offset`.
void insertAfterLine(MappedText& text, std::size_t offset, std::string_view lines, const Origin& origin) {
    const std::size_t at = nextLine(text.text(), offset);
    const bool ended = at == 0 || text.text()[at - 1] == '\n' || text.text()[at - 1] == '\r';
    text = text.replaced({at, at}, (ended ? "" : "\n") + std::string(lines), origin);
}

std::optional<Origin> insertPrelude(MappedText& text, const Source& root, const Profile& profile) {
    for (const std::string_view word : profile.preludeSwitches)
        if (const std::size_t at = text.text().find(word); at != npos)
            return text.originOf({at, at + word.size()});
    const std::size_t version = text.text().find("#version");
    if (version == npos) {
        text = text.replaced({0, 0}, profile.prelude.text, {{&root}, {}, Writer::Prelude});
        return std::nullopt;
    }
    Origin origin = text.originOf({version, std::min(text.text().find_first_of("\r\n", version), text.text().size())});
    origin.writer = Writer::Prelude;
    insertAfterLine(text, version, profile.prelude.text, origin);
    return std::nullopt;
}

} // namespace

bool Prepared::complete() const {
    return !expansion.limit && expansion.faults.empty() &&
           allOf(imports, [](const Import& found) { return found.state == Import::Resolved; });
}

std::string Prepared::forCompiler() const {
    std::string result = replaceBadBytes(text().text());
    for (std::size_t at = result.find('\r'); at != npos; at = result.find('\r', at + 1))
        if (result[at + 1] != '\n')
            result[at] = '\n';
    return result;
}

Prepared prepare(const Source& root, IncludeExpander& includes) {
    Prepared shader;
    shader.expansion = includes.expand(root);
    shader.loaderFaults = shader.expansion.faults.size();
    if (shader.expansion.limit)
        return shader;
    shader.preludeSwitch = insertPrelude(shader.expansion.text, root, includes.profile);
    shader.imports = expandImports(shader.expansion, root, includes);
    insertAfterLine(shader.expansion.text, 0, includes.profile.injectedDefines, {{&root}, {}, Writer::Game});
    return shader;
}

} // namespace vpfx
