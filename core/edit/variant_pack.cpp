#include "core/edit/variant_pack.hpp"

#include "core/edit/json_edits.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

void moveTargets(const Pack& pack, const std::string& id, std::vector<Edit>& edits) {
    const std::string old = pack.id->text + ':';
    const auto moved = [&](const std::string& name) { return id + name.substr(old.size() - 1); };
    const auto moves = [&](const std::string& name) {
        return name.starts_with(old) && pack.customTarget(name) && !pack.target(moved(name));
    };
    for (const Target& target : pack.targets)
        if (moves(target.id()))
            edits.push_back({target.node->keyPlace(), jsonString(moved(target.id()))});
    const auto follow = [&](const json::Node* name) {
        if (name && moves(name->text))
            edits.push_back(setString(*name, moved(name->text)));
    };
    for (const Pass& pass : pack.passes) {
        follow(pass.output.node);
        for (const Input& input : pass.inputs)
            follow(input.target.node);
    }
    if (const json::Node* mappings = pack.manifest->find("targets"))
        for (const json::Node& mapping : mappings->children)
            follow(&mapping);
}

void giveOwnIdentity(const Pack& pack, const Variant& variant, std::vector<Edit>& edits) {
    const std::string id = idOf(variant, pack);
    const json::Node& name = *pack.manifest->string("name");
    edits.push_back(setString(*pack.id, id));
    edits.push_back(setString(name, fmt::format("{} ({})", name.text, variant.name)));
    for (const Pass& pass : pack.passes)
        for (const ShaderReference& shader : pass.shaders)
            if (shader.space == pack.id->text)
                edits.push_back(setString(*shader.node, id + ':' + shader.path));
    // A target may have any namespace, and one such as `demo_no_shadow` would force the fallback.
    if (!anyOf(pack.profile.fallbackTargetWords, [&](std::string_view word) { return contains(id, word); }))
        moveTargets(pack, id, edits);
}

} // namespace

std::string idOf(const Variant& variant, const Pack& pack) {
    std::string id = pack.id->text + '_' + variant.name;
    if (!isPackId(id))
        throw Failure("{}: this variant's id, {}, would be over the game's 64 characters. Shorten its name or the "
                      "`pack_id`",
                      variant.source, quote(id));
    return id;
}

std::vector<Edit> editsToShip(const Pack& pack, const Tuning& tuning, const std::optional<Variant>& variant) {
    std::vector<Edit> edits;
    for (const auto& [file, substitutions] : tuning.substitutions())
        for (const Substitution& one : substitutions)
            edits.push_back({{file, one.span}, one.text});
    if (variant)
        giveOwnIdentity(pack, *variant, edits);
    return edits;
}

std::vector<Span> keysNaming(const Settings& settings, std::string_view setting) {
    std::set<std::size_t> lines;
    for (const Variant& variant : settings.variants)
        for (const Choice& choice : variant.choices)
            if (choice.name == setting)
                lines.insert(choice.line);
    std::vector<Span> keys;
    for (const std::size_t number : lines) {
        const Source& file = *settings.configFile;
        const Span line = file.lineAt(file.offsetOfLine(number));
        const std::string_view code = line.of(file.text()).substr(0, line.of(file.text()).find('#'));
        const std::size_t known = keys.size();
        for (std::size_t at = findWord(code, setting); at != npos; at = findWord(code, setting, at + 1))
            if (const std::size_t next = code.find_first_not_of(" \t\"'", at + setting.size());
                next != npos && code[next] == '=')
                keys.push_back({line.begin + at, line.begin + at + setting.size()});
        if (keys.size() == known)
            throw Failure("{}:{}: a variant has this setting under another spelling. Write it plainly there first",
                          file.name(), number);
    }
    return keys;
}

} // namespace vpfx
