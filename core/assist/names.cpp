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
    const auto isStem = [](const NameUse& use) { return use.isStem; };
    if (!named_.uses.empty())
        kind_ = anyOf(named_.uses, isStem) || anyOf(named_.meanings, isSampler) ? Sampler : Glsl;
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
        for (const ValueBlock& block : pass.valueBlocks())
            findValue(pass, block);
    }
}

void Name::findValue(const Pass& pass, const ValueBlock& block) {
    if (valueOf(block.name) == Place{&cursor_.file, span_})
        return findInGlsl(block.name.text, cursor_.allShaders());
    const FilledMember member = cursor_.memberOfValueIn(pass, block);
    if (!member.symbol)
        return;
    const NameUse use = useOfValue(*member.value, member.symbol->name);
    span_ = use.place.span.value_or(Span{});
    findInGlsl(std::string(member.symbol->name), cursor_.allShaders());
    if (!use.spellsIt)
        named_.doubt = "this value does not have its member's name. Rename the member in the shader";
}

void Name::findTarget(const std::string& written) {
    const Pack& pack = cursor_.text.pack;
    const std::string id = pack.profile.withNamespace(written);
    const auto isIt = [&](const PlacedText& name) { return name && pack.profile.withNamespace(name.text) == id; };
    kind_ = Target;
    named_.doubt = pack.profile.builtinTarget(id) ? gamesOwn : "";
    if (const auto* target = findIf(pack.graph.targets(), [&](const vpfx::Target& one) { return isIt(one.id); }))
        named_.uses.push_back({insideQuotes(target->id.place), true});
    for (const Pass& pass : pack.graph.passes) {
        for (const Input& input : pass.inputs)
            if (isIt(input.target))
                named_.uses.push_back({valueOf(input.target)});
        if (isIt(pass.output))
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
            (kind_ == Sampler ? use.isStem != own->isStem
                              : use.isValue != own->isValue || use.place.file->name().ends_with(".vsh")))
            others.push_back(use.place);
    return others.empty() ? std::vector{here} : others;
}

bool Name::isSpelledHere() const {
    return anyOf(uses(), [&](const NameUse& use) { return use.spellsIt && use.place == Place{&cursor_.file, span_}; });
}

bool Name::isSetting() const {
    const ShaderSetting* setting = kind_ == Glsl ? cursor_.text.tuning.find(cursor_.word()) : nullptr;
    return setting &&
           anyOf(uses(), [&](const NameUse& use) { return use.isValue || use.place == setting->marks.front().name; });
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
    if (kind_ == Target ? !isTargetId(pack.profile.withNamespace(wanted)) : !isIdentifier(wanted))
        throw Failure("{} cannot be this name. {}", quote(wanted),
                      kind_ == Target ? "Write `namespace:path`, in lower case" : "Use letters, digits and `_`");
    const std::string id = pack.profile.withNamespace(wanted);
    const auto hasIt = [&](const vpfx::Target& target) { return pack.profile.withNamespace(target.id.text) == id; };
    if (kind_ == Target ? anyOf(pack.graph.targets(), hasIt) || pack.profile.builtinTarget(id)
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
        if (use.spellsIt)
            fix.edits.push_back({use.place, textFor(use)});
    return fix;
}

void eachNameJoinedTo(const Cursor& cursor, const ReadingsHolding& holding,
                      const std::function<void(const Name&)>& visit) {
    std::set<std::pair<const PackText*, PlaceStart>> seen;
    std::vector<Place> pending;
    const auto take = [&](const Cursor& here) {
        const Name name(here);
        visit(name);
        for (const NameUse& use : name.uses())
            if (seen.emplace(&here.text, use.place).second)
                pending.push_back(use.place);
    };
    take(cursor);
    std::map<const Source*, std::vector<const PackText*>> byFile;
    while (!pending.empty()) {
        const Place place = pending.back();
        pending.pop_back();
        if (!byFile.contains(place.file))
            byFile[place.file] = holding(place.file->name());
        for (const PackText* text : byFile[place.file])
            if (seen.emplace(text, place).second)
                take(Cursor(*text, *text->pack.archive.file(place.file->name()), place.span.value_or(Span{}).begin));
    }
}

Fix renamedInAllReadings(const Cursor& cursor, const ReadingsHolding& holding, const std::string& wanted) {
    std::optional<Fix> fix;
    std::set<PlaceStart> edited;
    eachNameJoinedTo(cursor, holding, [&](const Name& name) {
        if (fix && !name.isSpelledHere())
            return;
        Fix part = name.renamed(wanted);
        std::erase_if(part.edits, [&](const Edit& edit) { return !edited.insert(edit.where).second; });
        if (fix)
            std::ranges::move(part.edits, std::back_inserter(fix->edits));
        else
            fix = std::move(part);
    });
    return fix.value_or(Fix());
}

} // namespace vpfx::assist
