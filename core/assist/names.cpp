#include "core/assist/names.hpp"

#include "core/assist/name_clash.hpp"
#include "core/edit/pack_editor.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx::assist {

namespace {

constexpr std::string_view gamesOwn = "this name is built in, so it cannot be renamed";

Place valueOf(const PlacedText& text) {
    return insideQuotes(text.place);
}

} // namespace

Name::Name(const Cursor& cursor, Within within) : cursor_(cursor), span_(cursor.wordSpan) {
    if (cursor.inGraph) {
        findInGraph();
        return;
    }
    for (const IncludeDirective& include : cursor.format().shaders().includesIn(cursor.file.text())) {
        if (cursor.file.lineAt(cursor.offset) != cursor.file.lineAt(include.path.begin))
            continue;
        file_ = cursor.text.pack.archive.file(cursor.format().shaders().fileIncludedBy(
            cursor.text.pack, cursor.file.name(), include, include.path.of(cursor.file.text())));
        include_ = include;
        kind_ = file_ ? IncludedFile : Nothing;
        span_ = include.path;
        return;
    }
    if (cursor.shader && isIdentifier(cursor.word()))
        findInGlsl(std::string(cursor.word()), within == Within::Pack ? cursor.allShaders() : cursor.shadersHere());
}

void Name::findInGlsl(const std::string& word, const std::vector<const Shader*>& shaders) {
    named_ = spellings_.emplace(cursor_.text, shaders, word).at({&cursor_.file, span_});
    const auto isSampler = [](const Meaning& meaning) {
        return meaning.symbol->global && meaning.symbol->type.base == glsl::Type::Sampler;
    };
    if (!named_.uses.empty())
        kind_ = cursor_.inGraph || anyOf(named_.meanings, isSampler) ? Sampler : Glsl;
}

void Name::findInGraph() {
    const GraphWord::Kind kind = cursor_.inGraph->kind;
    const Pack& pack = cursor_.text.pack;
    const std::string word(cursor_.word());
    if (kind == GraphWord::TargetName)
        return findTarget(word);
    if (kind == GraphWord::TextureName)
        return findTexture(word);
    if (const Entry* entry = pack.archive.file(word); entry && kind == GraphWord::Value) {
        file_ = entry;
        kind_ = OtherFile;
    }
    const auto isHere = [&](const PlacedText& text) {
        return text && valueOf(text) == Place{&cursor_.file, cursor_.wordSpan};
    };
    for (const Pass& pass : pack.graph.passes) {
        for (const ShaderReference& reference : pass.shaders) {
            if (isHere(reference) && reference.file && !reference.isGames) {
                file_ = reference.file;
                kind_ = ShaderFile;
            }
        }
        if (const Input* input = findIf(pass.inputs, [&](const Input& one) { return isHere(one.name); }))
            findInGlsl(input->samplerName(), cursor_.allShaders());
    }
}

void Name::findTarget(const std::string& id) {
    const Pack& pack = cursor_.text.pack;
    kind_ = Target;
    named_.doubt = pack.profile.builtinTarget(id) ? gamesOwn : "";
    if (const vpfx::Target* target = pack.graph.target(id))
        named_.uses.push_back({insideQuotes(target->id.place), true});
    for (const Pass& pass : pack.graph.passes) {
        for (const Input& input : pass.inputs)
            if (input.target && input.target.text == id)
                named_.uses.push_back({valueOf(input.target)});
        if (pass.output && pass.output.text == id)
            named_.uses.push_back({valueOf(pass.output)});
    }
    for (const PlacedText& use : pack.graph.otherTargetUses)
        if (use.text == id)
            named_.uses.push_back({valueOf(use)});
}

void Name::findTexture(const std::string& name) {
    kind_ = Texture;
    if (const vpfx::Texture* texture = cursor_.text.pack.graph.texture(name))
        named_.uses.push_back({insideQuotes(texture->name.place), true});
    else if (cursor_.text.pack.profile.builtinTexture(name))
        named_.doubt = gamesOwn;
    for (const Pass& pass : cursor_.text.pack.graph.passes)
        for (const Input& input : pass.inputs)
            if (input.texture && input.texture.text == name)
                named_.uses.push_back({valueOf(input.texture)});
}

std::vector<Place> Name::definitions() const {
    if (file_)
        return {file_->place()};
    const Place here{&cursor_.file, span_};
    const NameUse* own = findIf(uses(), [&](const NameUse& use) { return use.declares && use.place == here; });
    if (!own) {
        const auto isNear = [&](const NameUse& use) {
            return use.declares && cursor_.shader && cursor_.shader->prepared.expansion.files.contains(use.place.file);
        };
        const NameUse* first = findIf(uses(), isNear);
        first = first ? first : findIf(uses(), [](const NameUse& use) { return use.declares; });
        return first ? std::vector{first->place} : std::vector<Place>();
    }
    std::vector<Place> others;
    for (const NameUse& use : uses())
        if (use.declares && use.place != here &&
            (kind_ == Sampler ? use.isStem != own->isStem : use.place.file->name().ends_with(".vsh")))
            others.push_back(use.place);
    return others.empty() ? std::vector{here} : others;
}

bool Name::isSetting() const {
    const ShaderSetting* setting = kind_ == Glsl ? cursor_.text.tuning.find(cursor_.word()) : nullptr;
    return setting && anyOf(uses(), [&](const NameUse& use) { return use.place == setting->marks.front().name; });
}

Span Name::spanToRename() const {
    if (!named_.doubt.empty())
        throw Failure("{}", named_.doubt);
    if (kind_ == Nothing || (!file_ && uses().empty()))
        throw Failure("put the cursor on a name of your own, a target, a texture, a sampler or a file");
    if (kind_ == Glsl && !anyOf(uses(), [](const NameUse& use) { return use.declares; }))
        throw Failure("nothing in this pack declares {}, so it cannot be renamed", quote(cursor_.word()));
    return span_;
}

void Name::requireFreeInput(const std::string& sampler) const {
    for (const Pass& pass : cursor_.text.pack.graph.passes) {
        const auto isRenamed = [&](const Input& input) {
            return input.name && anyOf(uses(), [&](const NameUse& use) { return use.place == valueOf(input.name); });
        };
        const auto hasName = [&](const Input& input) { return input.name && input.samplerName() == sampler; };
        if (anyOf(pass.inputs, isRenamed) && anyOf(pass.inputs, hasName))
            throw Failure("{} already has an input {}. Choose another name", pass.title(), quote(inputNameOf(sampler)));
    }
}

void Name::requireFreeInGraph(const std::string& wanted) const {
    const Pack& pack = cursor_.text.pack;
    if (kind_ == Target ? !isTargetId(wanted) : !isIdentifier(wanted))
        throw Failure("{} cannot be this name. {}", quote(wanted),
                      kind_ == Target ? "Write `namespace:path`, in lower case" : "Use letters, digits and `_`");
    if (kind_ == Target ? pack.graph.target(wanted) || pack.profile.builtinTarget(wanted)
                        : pack.graph.texture(wanted) != nullptr)
        throw Failure("{} is taken. Choose another name", quote(wanted));
}

Fix Name::movedTo(const std::string& written) const {
    const Pack& pack = cursor_.text.pack;
    const std::string& old = file_->name();
    std::string name = written;
    if (kind_ == IncludedFile)
        name = pack.format().shaders().fileIncludedBy(pack, cursor_.file.name(), include_, written);
    else if (kind_ == ShaderFile)
        name = pack.format().shaders().fileNamedBy(pack, written, stageOf(old));
    if (name == old)
        return {};
    if (!isPathForNewFile(name))
        throw Failure("{} is not a path that the game is sure to find. Use only a-z, 0-9 and _ . - /", quote(name));
    const Rename back{name, old};
    if (anyOf(pack.archive.entries, [&](const auto& entry) { return back.of(entry.first) != entry.first; }))
        throw Failure("{} is taken. Choose another name", quote(name));
    return {.title = "",
            .edits = pack.format().editor().followMoves(pack, cursor_.text.config.limits, {{old, name}}),
            .rename = Rename{old, name}};
}

Fix Name::renamed(std::string wanted) const {
    const std::string_view old = spanToRename().of(cursor_.file.text());
    if (file_)
        return movedTo(wanted);
    if (kind_ == Sampler && inputNameOf(wanted).empty())
        wanted += samplerSuffix;
    if (kind_ == Target && !contains(wanted, ":"))
        wanted.insert(0, old.substr(0, old.find(':') + 1));
    const auto textFor = [&](const NameUse& use) { return use.isStem ? inputNameOf(wanted) : wanted; };
    if (uses().front().place.text() == textFor(uses().front()))
        return {};
    if (kind_ == Sampler)
        requireFreeInput(wanted);
    if (kind_ == Glsl || kind_ == Sampler)
        requireFreeName(cursor_.text, named_, wanted);
    else
        requireFreeInGraph(wanted);
    Fix fix;
    for (const NameUse& use : uses())
        fix.edits.push_back({use.place, textFor(use)});
    return fix;
}

} // namespace vpfx::assist
