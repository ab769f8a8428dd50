#include "core/shader/imports.hpp"

#include "core/shader/lexer.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

#include <fmt/format.h>

namespace vpfx {

namespace {

std::string normalised(std::string_view path) {
    std::vector<std::string_view> parts;
    for (const std::string_view part : split(path, '/'))
        if (part == ".." && !parts.empty())
            parts.pop_back();
        else if (!part.empty() && part != ".")
            parts.push_back(part);
    return join(parts, "/");
}

class ImportExpander {
public:
    ImportExpander(Expansion& shader, const Archive& archive, IncludeExpander& includes)
        : shader_(shader), archive_(archive), includes_(includes) {}

    std::vector<Import> run(const Source& root) && {
        expand(shader_.text, root, 0);
        const auto versions = findVersions(tokenize(result_.text()));
        if (!versions.empty() && versions[0].number < version_) {
            const Origin origin{result_.originOf(versions[0].whole).place, {}, Writer::Game};
            result_ = result_.replaced(versions[0].digits, std::to_string(version_), origin);
        }
        shader_.text = std::move(result_);
        return std::move(imports_);
    }

private:
    void expand(const MappedText& text, const Source& file, std::size_t depth) {
        if (!shader_.limit)
            shader_.limit = includes_.spendOnTokens(text.text().size());
        const std::vector<Token> tokens = shader_.limit ? std::vector<Token>() : tokenize(text.text());
        std::size_t copied = 0;
        for (std::size_t at = 0; at < tokens.size() && !shader_.limit; ++at) {
            const bool version = depth > 0 && isDirective(tokens, at, "version");
            if (!version && !isDirective(tokens, at, "moj_import"))
                continue;
            const Span line{tokens[at].begin, tokens[directiveEnd(tokens, at) - 1].span().end};
            const std::string_view argument = trim(Span{tokens[at + 1].span().end, line.end}.of(text.text()));
            result_.copy(text, {copied, line.begin});
            copied = line.end;
            if (version) {
                version_ = std::max(version_, findVersions(tokenize(line.of(text.text()))).front().number);
                continue;
            }
            const bool quoted = argument.starts_with('"');
            const std::size_t close = argument.rfind(quoted ? '"' : '>');
            Import found{Import::Malformed, text.originOf(line)};
            found.directive.writer = Writer::Game;
            if ((quoted || argument.starts_with('<')) && close != npos && close > 0) {
                found.target = replaceBadBytes(argument.substr(1, close - 1));
                copied -= argument.size() - close - 1;
                quoted ? importFromPack(found, file, depth) : importFromGame(found);
            }
            imports_.push_back(std::move(found));
        }
        result_.copy(text, {copied, text.text().size()});
    }

    void importFromGame(Import& found) {
        const std::size_t colon = found.target.find(':');
        const std::string file = found.target.substr(colon + 1);
        found.state = Import::OtherNamespace;
        if (colon != npos && colon > 0 && found.target.substr(0, colon) != "minecraft")
            return;
        found.game = findIf(currentProfile().imports, [&](const GameImport& known) { return known.file == file; });
        found.state = found.game ? Import::Resolved : Import::UnknownGameFile;
        if (!found.game || !imported_.insert(':' + file).second)
            return;
        version_ = std::max(version_, found.game->version);
        if (found.game->text.empty() && !found.game->block.empty())
            result_.invent(fmt::format("layout(std140) uniform {0} {{ float vpfx_Unknown{0}; }};\n", found.game->block),
                           found.directive);
        result_.invent(found.game->text, found.directive);
    }

    void importFromPack(Import& found, const Source& importer, std::size_t depth) {
        found.target = normalised(std::string(folderOf(importer.name())) + found.target);
        const Entry* entry = found.target.starts_with("shaders/") ? archive_.file(found.target) : nullptr;
        found.state = !entry                         ? Import::NotInPack
                      : isResourcePath(found.target) ? Import::Resolved
                                                     : Import::BadCharacters;
        if (found.state != Import::Resolved || !imported_.insert(found.target).second)
            return;
        constexpr std::size_t deepest = 256;
        if (depth >= deepest) {
            shader_.limit = LimitHit{nullptr, "these imports are nested too deeply", found.directive.place};
            return;
        }
        const auto link =
            std::make_shared<const IncludeLink>(IncludeLink{found.directive.place, found.directive.chain});
        const Expansion inner = includes_.expand(*entry->source, link);
        shader_.limit = inner.limit;
        shader_.files.insert(inner.files.begin(), inner.files.end());
        shader_.faults.insert(shader_.faults.end(), inner.faults.begin(), inner.faults.end());
        result_.invent("\n", found.directive);
        expand(inner.text, *entry->source, depth + 1);
        result_.invent("\n", found.directive);
    }

    Expansion& shader_;
    const Archive& archive_;
    IncludeExpander& includes_;
    MappedText result_;
    std::vector<Import> imports_;
    std::set<std::string> imported_;
    int version_ = 0;
};

} // namespace

std::vector<Import> expandImports(Expansion& shader, const Source& root, const Archive& archive,
                                  IncludeExpander& includes) {
    if (!contains(shader.text.text(), "moj_import"))
        return {};
    return ImportExpander(shader, archive, includes).run(root);
}

} // namespace vpfx
