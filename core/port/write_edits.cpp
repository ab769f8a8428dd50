#include "core/port/layout.hpp"
#include "core/port/writer.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx::port {

namespace {

/// One edit, from the first line that differs to the last.
Edit editTo(const Source& file, std::string_view plain) {
    const std::string_view old = file.text();
    const std::string text = replaceAll(plain, "\n", file.lineEnd());
    std::size_t same = static_cast<std::size_t>(std::ranges::mismatch(old, text).in1 - old.begin());
    same = same == 0 ? 0 : old.rfind('\n', same - 1) + 1;
    std::size_t sameAtEnd = 0;
    for (std::size_t count = 1; count <= std::min(old.size(), text.size()) - same &&
                                old.end()[-static_cast<std::ptrdiff_t>(count)] == text[text.size() - count];
         ++count)
        if (count == old.size() || old[old.size() - count - 1] == '\n')
            sameAtEnd = count;
    return {{&file, Span{same, old.size() - sameAtEnd}}, text.substr(same, text.size() - same - sameAtEnd)};
}

/// A namespace that none of the pack's targets has.
std::string spaceForNewTargets(const VpfxPack& pack) {
    std::string space = "effect";
    while (anyOf(pack.graph.targets(), [&](const Target& target) { return target.id.text.starts_with(space + ':'); }))
        space += '2';
    return space;
}

/// Adds to a graph of VPFX's what its ported shaders need.
class GraphEditor {
public:
    GraphEditor(const VpfxPack& pack, std::string_view packId, std::vector<Edit>& edits)
        : pack_(pack), packId_(packId), edits_(edits) {}

    void addTargets(const std::vector<PortedTarget>& targets) {
        if (targets.empty() || !pack_.targetList)
            return;
        std::string members;
        for (const PortedTarget& target : std::span(targets).subspan(1))
            members += fmt::format(", {}: {}", jsonString(target.id), oneLine(targetJson(target)));
        edits_.push_back(addMember(*pack_.targetList, {}, targets[0].id, oneLine(targetJson(targets[0])) + members));
    }

    void addPass(const PortedPass& pass, const std::array<std::string, 2>& files) {
        const Pass& origin = *pass.origin;
        const std::array references{referenceOf(origin, Stage::Vertex, files),
                                    referenceOf(origin, Stage::Fragment, files)};
        const Source& graph = *origin.place.file;
        const std::string_view indent =
            Span{graph.lineAt(origin.place.span->begin).begin, origin.place.span->begin}.of(graph.text());
        const std::string newLine = std::string(graph.lineEnd()).append(allOf(indent, isSpace) ? indent : "");
        added_[&origin] +=
            replaceAll(std::string(trim(passJson(pass, references, pack_.mod).dump())) + ",\n", "\n", newLine);
    }

    void changePass(const PortedPass& pass, const std::array<std::string, 2>& files) {
        const Pass& origin = *pass.origin;
        if (const auto added = added_.find(&origin); added != added_.end())
            edits_.push_back({pointAt(*origin.place.file, origin.place.span->begin), added->second});
        for (const ShaderReference& shader : origin.shaders)
            if (const std::string reference = referenceOf(origin, shader.stage, files);
                shader && reference != shader.text)
                edits_.push_back(setString(shader.place, reference));
        std::vector<std::string> inputs;
        for (const PortedInput& input : pass.inputs)
            if (!anyOf(origin.inputs, [&](const Input& old) { return old.name && old.name.text == input.name; }))
                inputs.push_back(inputText(pack_, input.name, input.source));
        if (const json::Node* list = pack_.inputListOf(origin); list && !inputs.empty())
            edits_.push_back(addElements(*list, inputs));
    }

private:
    static std::string oneLine(const json::Value& value) {
        return replaceAll(replaceAll(value.dump(), "\n  ", ""), "\n", "");
    }

    [[nodiscard]] std::string referenceOf(const Pass& origin, Stage stage,
                                          const std::array<std::string, 2>& files) const {
        const ShaderReference& old = origin.shader(stage);
        const std::string& file = files[static_cast<std::size_t>(stage)];
        if (file.empty() || (old.file && old.file->name() == file))
            return old.text;
        return referenceTo(file, packId_);
    }

    const VpfxPack& pack_;
    std::string_view packId_;
    std::vector<Edit>& edits_;
    std::map<const Pass*, std::string> added_; ///< The passes to put before each.
};

} // namespace

PackPort portInPlace(const Effect& effect, const VpfxPack& pack, std::set<std::string> replaceable,
                     const Limits& limits) {
    const std::string packId = pack.id ? pack.id.text : "my_pack";
    PortPlan plan = planFor(effect, spaceForNewTargets(pack), pack.mod, limits);
    if (!plan.textures.empty())
        throw Failure("it needs the texture {}. Make a new pack of it with `vpfx-lint import`",
                      quote(plan.textures[0].file->name));
    FileSet files(&pack.archive, std::move(replaceable));
    const ShaderFiles names = layOut(plan, "", files);

    Fix fix{.title = "port it to VPFX",
            .edits = needCapabilities(pack, plan.capabilities(pack.mod)),
            .safe = false,
            .unblocks = true,
            .rewrites = true};
    for (const auto& [name, text] : files.files()) {
        if (const Entry* old = pack.archive.file(name))
            fix.edits.push_back(editTo(*old->source, text));
        else
            fix.newFiles.push_back({name, text});
    }
    if (!effect.passes.front().origin) {
        fix.edits.push_back(editTo(*pack.graphFile->source, graphText(plan, names, packId, pack.mod)));
    } else {
        GraphEditor graph(pack, packId, fix.edits);
        graph.addTargets(plan.targets);
        for (std::size_t at = 0; at < plan.passes.size(); ++at)
            plan.passes[at].isAdded ? graph.addPass(plan.passes[at], names[at])
                                    : graph.changePass(plan.passes[at], names[at]);
    }
    return {std::move(fix), std::move(plan.notes)};
}

} // namespace vpfx::port
