#include "core/formats/minecraft/preparer.hpp"

#include "core/formats/minecraft/game_includes.hpp"
#include "core/formats/minecraft/opengl_text.hpp"
#include "core/glsl/directive_follower.hpp"
#include "core/profile/names.hpp"
#include "core/shader/expansion_budget.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace vpfx::minecraft {

namespace {

bool mayBeIncluded(std::string_view file, const Game& game) {
    return file.ends_with(".glsl") ||
           (!game.hasSince(formatWithShaderc) && (file.ends_with(".vsh") || file.ends_with(".fsh")));
}

/// A file with the values that the user has chosen, and the directives that it then has.
struct ChosenText {
    MappedText text;
    std::vector<glsl::Directive> directives;
};

/// What all of a pack's shaders are expanded with.
struct ExpansionContext {
    const ResourcePack& pack;
    const Limits& limits;
    Substitutions substitutions;
    ExpansionBudget budget{limits};
    std::map<const Source*, ChosenText> texts{};

    /// Null past a limit, which is then noted.
    const ChosenText* textOf(const Source& file, std::optional<LimitHit>& limit) {
        limit = budget.spend(file.text().size() + ExpansionBudget::bytesOfAnInclude);
        if (!limit && !texts.contains(&file))
            limit = budget.spendOnTokens(file.text().size());
        if (limit)
            return nullptr;
        const auto [known, isNew] = texts.try_emplace(&file);
        if (isNew) {
            known->second.text.copy(file, {0, file.text().size()}, nullptr, substitutions);
            known->second.directives =
                glsl::findDirectives(known->second.text.text(), {"include", "moj_import", "version", "define", "undef",
                                                                 "if", "ifdef", "ifndef", "elif", "else", "endif"});
        }
        return &known->second;
    }
};

/// Expands one shader. An `#include` obeys `#if`, and takes a file in each time. A `#moj_import` ignores `#if`, takes
/// each file once, and raises `#version` to the file's own.
class Expander {
public:
    Expander(ExpansionContext& context, const Source& root)
        : context_(context), game_(context.pack.game), root_(root),
          isImporting_(game_.includeDirective == "moj_import"), conditions_(game_, context.limits) {}

    Prepared run() && {
        context_.budget.beginShader();
        for (const glsl::Directive& macro : glsl::findDirectives(game_.deviceMacros, {"define"}))
            conditions_.follow(macro);
        expand(root_, nullptr, 0);
        if (Expansion& expansion = result_.expansion; expansion.limit) {
            expansion.limit->place = expansion.limit->place.file ? expansion.limit->place : Place{&root_};
            expansion.text = {};
        } else {
            addGamesLines();
        }
        return std::move(result_);
    }

private:
    void expand(const Source& file, const IncludeChain& chain, std::size_t depth) {
        Expansion& expansion = result_.expansion;
        const ChosenText* chosen = context_.textOf(file, expansion.limit);
        if (!chosen)
            return;
        expansion.files.insert(&file);
        const std::string_view text = chosen->text.text();
        const auto inFile = [&](Span span) { return chosen->text.originOf(span).place.span.value_or(Span{}); };
        std::size_t copied = 0;
        const auto skip = [&](Span span) {
            expansion.text.copy(file, {copied, std::max(copied, span.begin)}, chain, context_.substitutions);
            copied = span.end;
        };
        for (const glsl::Directive& directive : chosen->directives) {
            const std::optional<IncludePath> path = includePathOf(directive, text);
            if (isImporting_ && depth > 0 && directive.name == "version") {
                version_ = std::max(version_, glsl::versionNumber(directive));
                skip(inFile(directive.whole));
            } else if (path && (conditions_.isOn() || (isImporting_ && directive.name == "moj_import"))) {
                const Span whole = inFile({directive.whole.begin, path->span.end + 1});
                skip(whole);
                takeIn({{&file, whole}, chain, WrittenBy::Game}, directive, replaceBadBytes(path->span.of(text)),
                       path->isRelative, depth);
            } else {
                expansion.limit = conditions_.follow(directive);
            }
            if (expansion.limit)
                return;
        }
        skip({file.text().size(), file.text().size()});
    }

    void takeIn(const Origin& origin, const glsl::Directive& directive, const std::string& written, bool isRelative,
                std::size_t depth) {
        const Source& includer = *origin.place.file;
        const std::string fromRoot = includedFile(includer.name(), written, isRelative);

        const Entry* entry = context_.pack.resources.find(fromRoot);
        ImportDirective found{ImportDirective::Resolved, origin, entry ? entry->name() : fromRoot};
        found.importer = isRelative ? &includer : nullptr;
        if (const std::optional<ResourceId> known = idOfFile(fromRoot, includesFolder, "");
            !entry && known && known->isGames())
            found.game = gamesInclude(game_, known->path);
        if (directive.name != game_.includeDirective)
            found.state = ImportDirective::OfOtherGame;
        else if (!isResourcePath(fromRoot) || !mayBeIncluded(fromRoot, game_))
            found.state = entry ? ImportDirective::BadCharacters : ImportDirective::NotInPack;
        else if (!entry && !found.game)
            found.state = ImportDirective::NotInPack;
        const bool isTaken = found.state == ImportDirective::Resolved && isWanted(found);
        result_.imports.push_back(found);
        if (isTaken && found.game)
            takeInGames(*found.game, origin);
        else if (isTaken)
            takeInOwn(*entry->source, origin, depth);
    }

    /// The game's own includes have guards, but for the one that makes the triangle.
    bool isWanted(const ImportDirective& found) {
        const bool isRepeated = !isImporting_ && (!found.game || found.game->file.starts_with("fullscreen_triangle"));
        return taken_.insert(found.target).second || isRepeated;
    }

    void takeInGames(const GameImport& include, const Origin& origin) {
        version_ = std::max(version_, include.version);
        MappedText& text = result_.expansion.text;
        if (!isImporting_) {
            const std::string& guard = ownLines_.emplace_back(
                fmt::format("#define MINECRAFT_{}\n", upper(replaceAll(include.file, ".", "_"))));
            conditions_.follow(glsl::findDirectives(guard, {"define"}).front());
            text.invent(guard, origin);
        }
        if (include.text.empty() && !include.block.empty())
            text.invent(fmt::format("layout(std140) uniform {0} {{ float Unknown{0}; }};\n", include.block), origin);
        text.invent(include.text, origin);
    }

    void takeInOwn(const Source& file, const Origin& origin, std::size_t depth) {
        if (depth >= context_.limits.importDepth) {
            result_.expansion.limit =
                LimitHit{&Limits::importDepth,
                         "these includes are nested too deeply, or include one another with no guard", origin.place};
            return;
        }
        result_.expansion.text.invent("\n", origin);
        expand(file, std::make_shared<const IncludeLink>(IncludeLink{origin.place, origin.chain}), depth + 1);
        result_.expansion.text.invent("\n", origin);
    }

    /// They go in only where they make a difference, so that games which would compile a shader alike share the work.
    void addGamesLines() {
        MappedText& text = result_.expansion.text;
        const Origin origin{{&root_}, {}, WrittenBy::Game};
        const std::optional<std::size_t> versionAt = raiseVersion();
        if (game_.isCompiledByDriver)
            return adaptFromOpenGl(result_, root_, game_);
        const bool namesIndex = contains(text.text(), "gl_VertexID") || contains(text.text(), "gl_InstanceID");
        if (isImporting_ && (namesIndex || versionAt.value_or(0) >= nextLine(text.text(), 0)))
            text.insertAfterLine(0, game_.injectedDefines, origin);
        else if (!isImporting_ && versionAt && contains(text.text(), "RENDERPEARL_"))
            text.insertAfterLine(*versionAt, game_.deviceMacros, origin);
    }

    /// Gives where the shader's `#version` begins.
    std::optional<std::size_t> raiseVersion() {
        MappedText& text = result_.expansion.text;
        glsl::Lexer lexer(text.text());
        glsl::Token token = lexer.next();
        const glsl::Directive first = token.is("#") ? glsl::readDirective(lexer, token) : glsl::Directive();
        if (first.name != "version")
            return std::nullopt;
        if (!first.arguments.empty() && glsl::versionNumber(first) < version_)
            text = text.replaced(first.arguments[0].spelling(), std::to_string(version_),
                                 {text.originOf(first.whole).place, {}, WrittenBy::Game});
        return first.whole.begin;
    }

    ExpansionContext& context_;
    const Game& game_;
    const Source& root_;
    const bool isImporting_;
    std::deque<std::string> ownLines_; ///< Which `conditions_` points into.
    glsl::DirectiveFollower conditions_;
    Prepared result_;
    std::set<std::string> taken_;
    int version_ = 0;
};

class ResourcePreparer : public ShaderPreparer {
public:
    ResourcePreparer(const ResourcePack& pack, const Limits& limits, Substitutions substitutions)
        : context_{pack, limits, std::move(substitutions)} {}

    Prepared prepare(const Source& root) override {
        const ResourcePack::StandIn* standIn = context_.pack.standInFor(root);
        if (!standIn)
            return Expander(context_, root).run();
        Prepared shader;
        shader.namedAt = standIn->namedAt;
        shader.mayHaveMore = standIn->mayHaveMore;
        shader.expansion.text.invent(root.text(), {standIn->namedAt, {}, WrittenBy::Game});
        return shader;
    }

private:
    ExpansionContext context_;
};

} // namespace

std::optional<IncludePath> includePathOf(const glsl::Directive& directive, std::string_view text) {
    if ((directive.name != "include" && directive.name != "moj_import") || directive.arguments.empty())
        return std::nullopt;
    const std::size_t open = directive.arguments[0].at;
    const bool isQuoted = text[open] == '"';
    const std::size_t close = text.find_first_of(isQuoted ? "\"\r\n" : ">\r\n", open + 1);
    if ((!isQuoted && text[open] != '<') || close == npos || isSpace(text[close]))
        return std::nullopt;
    return IncludePath{{open + 1, close}, isQuoted && directive.name == "moj_import"};
}

std::string includedFile(std::string_view includer, std::string_view path, bool isRelative) {
    if (!isRelative)
        return ResourceId(path).fileIn(includesFolder);
    return normalisedPath(std::string(folderOf(nameFromRoot(includer))).append(path));
}

std::unique_ptr<ShaderPreparer> preparerFor(const ResourcePack& pack, const Limits& limits,
                                            Substitutions substitutions) {
    return std::make_unique<ResourcePreparer>(pack, limits, std::move(substitutions));
}

} // namespace vpfx::minecraft
