#include "core/shader/shaders.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include <chrono>

namespace vpfx {

namespace {

std::optional<LimitHit> limitOf(const Shader& shader) {
    const Place place = shader.place();
    if (const auto& past = shader.unit->limit)
        return LimitHit{past->limit, past->what, place};
    switch (shader.result() ? shader.result()->state : CompileResult::Failed) {
    case CompileResult::OutOfTime:
        return LimitHit{&Limits::compileSeconds, "the compiler did not finish this shader in time", place};
    case CompileResult::OutOfMemory:
        return LimitHit{&Limits::compileMegabytes, "the compiler ran out of memory on this shader", place};
    case CompileResult::Crashed: return LimitHit{nullptr, "the compiler crashed on this shader", place};
    default: return std::nullopt;
    }
}

} // namespace

Shaders::Shaders(const Pack& pack, const Limits& limits, ShaderOptions options, UnitCache& units,
                 CompileService* compiler, const Cancel& cancel)
    : pack_(pack), limits_(limits),
      preparer_(pack.format().shaders().preparer(pack, limits, std::move(options.substitutions))) {
    const SettingsChange* change = options.change;
    ChangeImpact impact(change ? change->changedSettings : std::vector<std::string>());
    const auto take = [&](const ShaderReference& reference) {
        cancel.check();
        if (Shader* shader = use(reference.file, reference.stage);
            shader && (!change || retune(*shader, change->before, impact)))
            submit(*shader, compiler);
    };
    for (const Pass& pass : pack.graph.passes)
        std::ranges::for_each(pass.shaders, take);
    std::ranges::for_each(pack.graph.salvagedShaders, take);
    for (const auto& [name, entry] : pack.archive.entries) {
        const bool isOpen = has(options.openShaders, name) && pack.mayCompileAlone(name);
        if (!compiler || change || sizeLimit || !(isOpen || pack.loadsEvenIfUnused(name)) ||
            !pack.format().shaders().isShaderSource(name) || entry.unreadable || byFile_.contains(&entry))
            continue;
        Shader& spare = add(unused, entry, stageOf(name));
        if (isOpen && canCompileUnused(spare))
            submit(addOpenShader(spare), compiler);
        spare.prepared.expansion.text = {};
    }
    readAll(units, cancel);
}

Shader* Shaders::use(const Entry* entry, Stage stage) {
    if (sizeLimit || !entry || entry->isFolder() || entry->unreadable || byFile_.contains(entry))
        return nullptr;
    Shader& shader = add(used, *entry, stage);
    byFile_.emplace(entry, &shader);
    return &shader;
}

/// What is wrong with an empty file or with its includes is found without the compiler.
bool Shaders::canCompileUnused(const Shader& spare) const {
    const auto includesIt = [&](const Shader& shader) {
        return shader.prepared.expansion.files.contains(spare.file.source.get());
    };
    return spare.file.name().ends_with(extensionOf(spare.stage)) && spare.prepared.complete() &&
           !isBlank(spare.file.text()) && !anyOf(used, includesIt);
}

Shader& Shaders::addOpenShader(const Shader& spare) {
    Shader& draft = used.emplace_back(spare);
    draft.isOnlyOpen = true;
    return draft;
}

bool Shaders::retune(Shader& shader, const Shaders& before, ChangeImpact& impact) const {
    const Shader* old = findIf(
        before.used, [&](const Shader& one) { return one.place() == shader.place() && one.stage == shader.stage; });

    if (old && !impact.mayReach(*old, shader)) {
        shader.isChanged = false;
    } else {
        const MappedText& text = shader.prepared.text();
        shader.unit = glsl::read(text.text(), text.spanBy(WrittenBy::Prelude), pack_.profile, limits_);
        shader.isChanged = !old || impact.reaches(*old, shader);
    }
    if (!shader.isChanged) {
        shader.prepared = old->prepared;
        shader.unit = old->unit;
        shader.ticket = old->ticket;
    }
    return shader.isChanged;
}

void Shaders::submit(Shader& shader, CompileService* compiler) const {
    if (compiler && shader.prepared.complete() && !isBlank(shader.file.text()))
        shader.ticket = compiler->submit(
            CompileRequest::ofShader(shader.stage, shader.prepared.forCompiler(), limits_, pack_.profile));
}

bool Shaders::anyIsChanged() const {
    return anyOf(used, [](const Shader& shader) { return shader.isChanged; });
}

void Shaders::readAll(UnitCache& units, const Cancel& cancel) {
    std::size_t work = 0;
    for (Shader& shader : used) {
        cancel.check();
        const bool spent = sizeLimit || work > limits_.allShaderTokens;
        const MappedText nothing;
        if (spent || !shader.unit)
            shader.unit = units.read(spent ? nothing : shader.prepared.text(), pack_.profile, limits_);
        work += shader.unit->work;
        if (shader.stage == Stage::Vertex)
            shader.triangle = triangleOf(*shader.unit, pack_.profile.drawsQuad);
        if (spent || shader.unit->limit)
            shader.ticket = {};
        if (shader.ticket) // the rules will ask for it, and until the compiler answers there is nothing else to do
            shader.unit->controlFlow();
        if (!spent && work > limits_.allShaderTokens)
            compileLimit = LimitHit{&Limits::allShaderTokens, "the shaders up to this one are too long together",
                                    shader.file.place()};
    }
}

Shader& Shaders::add(std::deque<Shader>& list, const Entry& entry, Stage stage) {
    const auto start = std::chrono::steady_clock::now();
    Shader& shader = list.emplace_back(Shader{entry, stage, preparer_->prepare(*entry.source)});
    shader.prepareSeconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    sizeLimit = shader.prepared.expansion.limit;
    return shader;
}

void Shaders::finish(bool failFast, const Cancel& cancel) {
    // Going by the order of the passes, not by which finished first, keeps the report the same for any --jobs.
    bool stopped = false;
    double seconds = 0;
    for (Shader& shader : used) {
        if (stopped)
            shader.ticket = {};
        seconds += shader.ticket ? shader.ticket.result(cancel).seconds : 0;
        readErrors(shader, pack_.profile, limits_);
        const std::optional<LimitHit> hit = limitOf(shader);
        // One such shader does not stop the others. A second does: each costs seconds, and a shared include spoils all.
        stopped |= (failFast && !shader.reflection()) || (hit && compileLimit) ||
                   seconds > static_cast<double>(limits_.allCompileSeconds);
        compileLimit = compileLimit ? compileLimit : hit;
    }
    // Which shader the time runs out on differs from run to run, so the longest takes the blame.
    if (!compileLimit && seconds > static_cast<double>(limits_.allCompileSeconds))
        compileLimit = LimitHit{&Limits::allCompileSeconds,
                                "the shaders together take too long to compile, and this is the longest",
                                std::max_element(used.begin(), used.end(), [](const Shader& a, const Shader& b) {
                                    return a.unit->work < b.unit->work;
                                })->file.place()};
}

const Shader* Shaders::of(const ShaderReference& reference) const {
    const auto found = byFile_.find(reference.file);
    return found == byFile_.end() ? nullptr : found->second;
}

} // namespace vpfx
