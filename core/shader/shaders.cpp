#include "core/shader/shaders.hpp"

#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

#include <chrono>
#include <utility>

namespace vpfx {

const Reflection* Shader::reflection() const {
    return result() && result()->state == CompileResult::Compiled ? &result()->reflection : nullptr;
}

const std::vector<Token>& Shader::tokens() const {
    if (!tokens_)
        tokens_ = withoutDisabled(tokenize(prepared.text().text()));
    return *tokens_;
}

const std::vector<CompileError>& Shader::allErrors() const {
    if (!errors_) {
        const bool failed = result() && result()->state == CompileResult::Failed;
        errors_ =
            failed ? locateErrors(result()->log, prepared.text(), tokens(), *file.source) : std::vector<CompileError>();
    }
    return *errors_;
}

const std::vector<CompileError>& Shader::errors() const {
    static const std::vector<CompileError> none;
    return unknownCode() ? none : allErrors();
}

std::optional<Origin> Shader::unknownCode() const {
    if (allErrors().empty())
        return std::nullopt;
    for (const Import& found : prepared.imports)
        if (found.game && found.game->text.empty())
            return found.directive;
    for (const std::string_view extension : currentProfile().newerExtensions)
        if (contains(result()->log, "extension not supported: " + std::string(extension)))
            return declarationOf(extension);
    return std::nullopt;
}

Origin Shader::declarationOf(std::string_view name) const {
    const std::vector<Token>& all = tokens();
    if (mentions_.empty())
        for (const bool declaring : {true, false})
            for (std::size_t at = 0; at < all.size(); ++at)
                if (all[at].isWord() && prepared.text().isAuthors(all[at].begin) &&
                    (!declaring || isDeclaredAt(all, at)))
                    mentions_.emplace(all[at].text, at);
    const auto found = mentions_.find(name);
    return found == mentions_.end() ? Origin{file.place()} : originOf(all[found->second]);
}

Shaders::Shaders(const Pack& pack, const Limits& limits, CompileService& compiler)
    : pack_(pack), limits_(limits), includes_(pack.archive, limits) {
    for (const Pass& pass : pack.passes) {
        for (const ShaderReference& reference : pass.shaders) {
            const Entry* entry = reference.file;
            if (sizeLimit || !entry || entry->isFolder() || entry->unreadable || byFile_.contains(entry))
                continue;
            Shader& shader = add(used, *entry, reference.stage);
            byFile_.emplace(entry, &shader);
            if (shader.prepared.complete() && !isBlank(entry->text()))
                shader.ticket = compiler.submit(
                    {shader.stage, shader.prepared.forCompiler(), limits.compileSeconds, limits.compileMegabytes});
        }
    }
    for (const auto& [name, entry] : pack.archive.entries)
        if (!sizeLimit && !pack.passes.empty() && isShaderSource(name) && !entry.unreadable &&
            !byFile_.contains(&entry))
            add(unused, entry, name.ends_with(".vsh") ? Stage::Vertex : Stage::Fragment).prepared.expansion.text = {};
}

Shader& Shaders::add(std::deque<Shader>& list, const Entry& entry, Stage stage) {
    const auto start = std::chrono::steady_clock::now();
    Shader& shader = list.emplace_back(entry, stage, prepare(*entry.source, pack_.archive, includes_));
    shader.prepareSeconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    sizeLimit = shader.prepared.expansion.limit;
    return shader;
}

void Shaders::finish(bool failFast) {
    if (std::exchange(finished_, true))
        return;
    // Going by the order of the passes, not by which finished first, keeps the report the same for any --jobs.
    bool stopped = sizeLimit.has_value();
    double seconds = 0;
    for (Shader& shader : used) {
        if (stopped)
            shader.ticket = {};
        const CompileResult* result = shader.result();
        stopped |= failFast && !shader.reflection();
        if (!result)
            continue;
        seconds += result->seconds;
        std::optional<LimitHit> hit;
        if (result->state == CompileResult::OutOfTime)
            hit = LimitHit{&Limits::compileSeconds, "the compiler did not finish this shader in time"};
        else if (result->state == CompileResult::OutOfMemory)
            hit = LimitHit{&Limits::compileMegabytes, "the compiler ran out of memory on this shader"};
        else if (result->state == CompileResult::Crashed)
            hit = LimitHit{nullptr, "the compiler crashed on this shader"};
        std::optional<LimitHit> overall = result->state == CompileResult::Failed
                                              ? includes_.spendOnTokens(shader.prepared.text().text().size())
                                              : std::nullopt;
        if (seconds > static_cast<double>(limits_.allCompileSeconds))
            overall = LimitHit{&Limits::allCompileSeconds, "the shaders together take too long to compile"};
        if (!hit)
            hit = overall;
        // One such shader does not stop the others. A second does: each costs seconds, and a shared include spoils all.
        stopped |= overall || (hit && compileLimit);
        if (hit && !compileLimit)
            compileLimit = LimitHit{hit->limit, hit->what, shader.file.place()};
    }
}

const Shader* Shaders::of(const ShaderReference& reference) const {
    const auto found = byFile_.find(reference.file);
    return found == byFile_.end() ? nullptr : found->second;
}

} // namespace vpfx
