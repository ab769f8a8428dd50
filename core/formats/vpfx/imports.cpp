#include "core/formats/vpfx/imports.hpp"

#include "core/glsl/unit.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

#include <fmt/format.h>

namespace vpfx {

namespace {

class ImportExpander {
public:
    ImportExpander(Expansion& shader, IncludeExpander& includes) : shader_(shader), includes_(includes) {}

    std::vector<ImportDirective> run(const Source& root) && {
        expand(shader_.text, root, 0);
        const auto versions = glsl::findDirectives(result_.text(), {"version"});
        if (!versions.empty() && !versions[0].arguments.empty() && glsl::versionNumber(versions[0]) < version_) {
            const Origin origin{result_.originOf(versions[0].whole).place, {}, WrittenBy::Game};
            result_ = result_.replaced(versions[0].arguments[0].spelling(), std::to_string(version_), origin);
        }
        shader_.text = std::move(result_);
        return std::move(imports_);
    }

private:
    void expand(const MappedText& text, const Source& file, std::size_t depth) {
        if (!shader_.limit)
            shader_.limit = includes_.budget.spendOnTokens(text.text().size());
        std::size_t copied = 0;
        for (const glsl::Directive& directive :
             glsl::findDirectives(shader_.limit ? std::string_view() : text.text(), {"moj_import", "version"})) {
            const bool version = directive.name == "version";
            if (shader_.limit || (version && depth == 0))
                continue;
            const Span line = directive.whole;
            const std::string_view argument =
                Span{directive.arguments.empty() ? line.end : directive.arguments[0].at, line.end}.of(text.text());
            result_.copy(text, {copied, line.begin});
            copied = line.end;
            if (version) {
                version_ = std::max(version_, glsl::versionNumber(directive));
                continue;
            }
            const bool quoted = argument.starts_with('"');
            const std::size_t close = argument.rfind(quoted ? '"' : '>');
            ImportDirective found{ImportDirective::Malformed, text.originOf(line)};
            found.directive.writer = WrittenBy::Game;
            if ((quoted || argument.starts_with('<')) && close != npos && close > 0) {
                found.target = replaceBadBytes(argument.substr(1, close - 1));
                copied -= argument.size() - close - 1;
                if (quoted)
                    importFromPack(found, file, depth);
                else
                    importFromGame(found);
            }
            imports_.push_back(std::move(found));
        }
        result_.copy(text, {copied, text.text().size()});
    }

    void importFromGame(ImportDirective& found) {
        const std::size_t colon = found.target.find(':');
        const std::string file = found.target.substr(colon + 1);
        found.state = ImportDirective::OtherNamespace;
        if (colon != npos && colon > 0 && found.target.substr(0, colon) != "minecraft")
            return;
        found.game = findIf(includes_.profile.imports, [&](const GameImport& known) { return known.file == file; });
        found.state = found.game ? ImportDirective::Resolved : ImportDirective::UnknownGameFile;
        if (!found.game || !imported_.insert(':' + file).second)
            return;
        version_ = std::max(version_, found.game->version);
        if (found.game->text.empty() && !found.game->block.empty())
            result_.invent(fmt::format("layout(std140) uniform {0} {{ float vpfx_Unknown{0}; }};\n", found.game->block),
                           found.directive);
        result_.invent(found.game->text, found.directive);
    }

    void importFromPack(ImportDirective& found, const Source& importer, std::size_t depth) {
        found.importer = &importer;
        found.target = normalisedPath(std::string(folderOf(importer.name())) + found.target);
        const Entry* entry = found.target.starts_with("shaders/") ? includes_.archive.file(found.target) : nullptr;
        found.state = ImportDirective::NotInPack;
        if (entry)
            found.state = isResourcePath(found.target) ? ImportDirective::Resolved : ImportDirective::BadCharacters;
        if (found.state != ImportDirective::Resolved || !imported_.insert(found.target).second)
            return;
        if (depth >= includes_.limits.importDepth) {
            shader_.limit =
                LimitHit{&Limits::importDepth, "these imports are nested too deeply", found.directive.place};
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

    IncludeExpander& includes_;
    MappedText result_;
    std::vector<ImportDirective> imports_;
    std::set<std::string> imported_;
    int version_ = 0;
};

} // namespace

std::vector<ImportDirective> expandImports(Expansion& shader, const Source& root, IncludeExpander& includes) {
    if (!contains(shader.text.text(), "moj_import"))
        return {};
    return ImportExpander(shader, includes).run(root);
}

} // namespace vpfx
