#include "rules/support/missing_file.hpp"

#include "core/formats/vpfx/starters.hpp"
#include "rules/support/fields.hpp"

namespace vpfx::rules {

namespace {

void adviseOnCase(Finding& finding, const std::string& wanted, const std::string& found,
                  const std::optional<Edit>& respelled) {
    if (respelled) {
        finding.help("the file is called {}, and upper and lower case matter: write it that way", quote(found))
            .fix("match the case of " + quote(found), {*respelled}, Safety::Safe, Hides::OtherFaults);
        return;
    }
    const auto differs =
        static_cast<std::size_t>(std::mismatch(wanted.begin(), wanted.end(), found.begin()).first - wanted.begin());
    const std::string from = found.substr(0, found.find('/', differs));
    const std::string to = wanted.substr(0, from.size());
    finding.help("upper and lower case matter: rename {} to {}", quote(from), quote(to))
        .cause("rename " + from)
        .fixByRenaming(from, to);
}

/// Gives the pack's own namespace to each reference to this file that has another, which the game would then refuse.
std::vector<Edit> ownReferencesTo(const ShaderReference& missing, const VpfxPack& pack) {
    std::vector<Edit> edits;
    for (const Pass& pass : pack.graph.passes)
        if (const ShaderReference& one = pass.shader(missing.stage);
            pack.id && one.wellFormed && one.path == missing.path && one.space != pack.id.text)
            edits.push_back(setString(one.place, pack.id.text + ':' + one.path));
    return edits;
}

/// Not where the file is there under a name that is nearly right.
void offerStarter(Finding& finding, const Facts& facts, const Pass& pass, const ShaderReference& missing) {
    const std::string name = missing.fileName;
    const Lookalike::Kind kind = facts.lookalike(name).kind;
    const bool isAbsent = kind == Lookalike::None || kind == Lookalike::Spelling || kind == Lookalike::Elsewhere;
    if (!isAbsent || !isPathForNewFile(name) || (finding.details.fix && finding.details.fix->safe))
        return;
    std::vector<std::string> inputs;
    for (const Input& input : pass.inputs)
        if (input.name && isIdentifier(input.name.text))
            inputs.push_back(input.name.text);
    const std::string text = missing.stage == Stage::Vertex
                                 ? starterVertexShader(facts.shaders.of(pass.shader(Stage::Fragment)))
                                 : starterFragmentShader(facts.shaders.of(pass.shader(Stage::Vertex)), inputs);
    finding.orFix("create " + quote(name), ownReferencesTo(missing, vpfxOf(facts)), {{name, text}});
}

/// Not where any file may be the graph that was meant.
void offerStarterGraph(Finding& finding, const Facts& facts, const std::string& name) {
    const auto mayBeGraph = [](const auto& entry) {
        return entry.first != manifestName && entry.first.ends_with(".json");
    };
    if (isPathForNewFile(name) && name.ends_with(".json") && facts.lookalike(name).kind == Lookalike::None &&
        !anyOf(facts.pack.archive.entries, mayBeGraph))
        finding.orFix("create " + quote(name), {}, {{name, std::string(starterGraph)}});
}

} // namespace

void adviseOnMissingFile(Finding& finding, const Facts& facts, const std::string& wanted, const Respell& respell) {
    const auto& [kind, found] = facts.lookalike(wanted);
    if (!finding.details.cause)
        finding.cause("missing " + wanted);
    switch (kind) {
    case Lookalike::None: break;
    case Lookalike::LeftOut:
        finding.help("{} is not part of the pack: {}. Put an ordinary file in the pack instead", quote(found),
                     facts.pack.archive.leftOut.at(found));
        break;
    case Lookalike::Backslashes:
        finding
            .help("the zip stores it as {}, with backslashes, as PowerShell's Compress-Archive does: make the zip with "
                  "`vpfx-lint pack FOLDER`",
                  quote(found))
            .cause(std::string(backslashCause))
            .replaces(Code::Z104);
        break;
    case Lookalike::Case: adviseOnCase(finding, wanted, found, respell ? respell(found) : std::nullopt); break;
    case Lookalike::Extension:
        finding.help("rename {} to {}{}", quote(found), quote(baseName(wanted)),
                     found.ends_with(".txt") ? "; Windows may be hiding the `.txt`" : "");
        break;
    case Lookalike::Elsewhere: finding.help("there is a {}: move it, or correct the path", quote(found)); break;
    case Lookalike::Spelling: finding.help("did you mean {}?", quote(found)); break;
    }
    const bool isGuess = kind == Lookalike::Elsewhere || kind == Lookalike::Spelling;
    if (const std::optional<Edit> change = isGuess && respell ? respell(found) : std::nullopt)
        finding.fix("use " + quote(found), {*change}, Safety::Unsafe, Hides::OtherFaults);
}

void checkShaderFiles(const Facts& facts, Sink& out, Stage stage) {
    for (const Pass& pass : facts.graph.passes) {
        const ShaderReference& shader = pass.shader(stage);
        if (!shader.wellFormed || shader.file)
            continue;
        const std::string wanted = shader.fileName;
        Finding& finding = out.add(shader.place, "the {} shader {} is not in the pack", nameOf(stage), quote(wanted));
        refuses(finding, shader,
                LoadOrder(loader::ShaderFiles, pass.index,
                          stage == Stage::Vertex ? loader::VertexFile : loader::FragmentFile));
        const Respell respell = [&](const std::string& found) -> std::optional<Edit> {
            const std::size_t folder = found.find('/') + 1;
            if (!isResourcePath(found) || !lower(found).starts_with("shaders/") ||
                !lower(found).ends_with(extensionOf(stage)))
                return std::nullopt;
            const std::string space = shader.space == "minecraft" && facts.pack.id ? facts.pack.id.text : shader.space;
            return setString(shader.place, space + ':' + found.substr(folder, found.rfind('.') - folder));
        };
        for (const std::string& meant :
             {"shaders/" + shader.path, shader.path + std::string(extensionOf(stage)), shader.path})
            if (meant.starts_with("shaders/") && meant.ends_with(extensionOf(stage)) && facts.pack.archive.file(meant))
                if (const auto change = respell(meant))
                    finding
                        .help("the game adds `shaders/` and `{}` by itself: write {}", extensionOf(stage),
                              quote(change->text))
                        .fix("write " + change->text, {*change}, Safety::Safe, Hides::OtherFaults);
        adviseOnMissingFile(finding, facts, wanted, respell);
        if (shader.space == modNamespace || shader.space == "minecraft")
            finding.help("a pack cannot borrow the game's or the mod's shaders: add this file as one of your own, and "
                         "write `{}:{}`",
                         facts.pack.id ? facts.pack.id.text : "my_pack", shader.path);
        finding.help("add the file, or correct the name");
        offerStarter(finding, facts, pass, shader);
    }
}

Finding* reportMissingGraph(const Facts& facts, Sink& out) {
    const Node* entry = vpfxOf(facts).entry;
    if (!entry || facts.pack.archive.find(entry->text))
        return nullptr;
    Finding& finding = out.add(entry->place(), "the pass graph {} is not in the pack", quote(entry->text));
    std::string plain = replaceAll(entry->text, "\\", "/");
    if (plain.starts_with("./") || plain.starts_with('/'))
        plain.erase(0, plain.find('/') + 1);
    if (facts.pack.archive.file(plain))
        finding.help("the path must match exactly: write {}", quote(plain))
            .fix("write " + quote(plain), {setString(entry->place(), plain)}, Safety::Safe, Hides::OtherFaults);
    adviseOnMissingFile(finding, facts, entry->text,
                        [&](const std::string& found) { return setString(entry->place(), found); });
    offerStarterGraph(finding, facts, entry->text);
    return &finding.help("add the file, or correct the path");
}

} // namespace vpfx::rules
