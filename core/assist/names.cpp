#include "core/assist/names.hpp"

#include "core/glsl/functions.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx::assist {

namespace {

Place inside(const Source* file, Span quoted) {
    const bool hasQuotes = quoted.size() >= 2 && !isWordChar(file->text()[quoted.begin]);
    return {file, hasQuotes ? Span{quoted.begin + 1, quoted.end - 1} : quoted};
}

Place valueOf(const json::Node& node) {
    return inside(node.file, node.span);
}
Place keyOf(const json::Node& node) {
    return inside(node.file, node.keySpan);
}

} // namespace

Name::Name(const Cursor& cursor) : cursor_(cursor) {
    if (cursor.json) {
        findInJson();
        return;
    }
    for (const IncludeDirective& include : findIncludes(cursor.file.text()))
        if (cursor.file.lineAt(cursor.offset) == cursor.file.lineAt(include.path.begin))
            if (const Entry* entry = cursor.text.pack.archive.file(
                    resolveInclude(cursor.file.name(), include.path.of(cursor.file.text()))))
                file_ = entry->place();
    if (const glsl::Macro* macro = file_ ? nullptr : cursor.macro()) {
        findMacro(*macro);
    } else if (const glsl::Symbol* symbol = file_ ? nullptr : cursor.symbol()) {
        kind_ = !symbol->isDeclared() || symbol->name == "main"              ? Fixed
                : symbol->global && symbol->type.base == glsl::Type::Sampler ? Sampler
                                                                             : Glsl;
        addSymbol(*cursor.shader, symbol);
        spread();
    }
}

void Name::add(Use use) {
    if (places_.insert(use.place).second)
        uses.push_back(use);
}

void Name::findInJson() {
    const JsonSpot& spot = *cursor_.json;
    const Pack& pack = cursor_.text.pack;
    const std::string word(cursor_.word());
    const bool inGraph = cursor_.file.name() != manifestName;
    if (spot.onKey ? inGraph && spot.path == std::vector<std::string>{"targets"}
                   : spot.key == "target" || spot.key == "output" || spot.path == std::vector<std::string>{"targets"})
        return findTarget(word);
    if (spot.onKey ? !inGraph && spot.path == std::vector<std::string>{"textures"} : spot.key == "texture")
        return findTexture(word);
    if (const Entry* entry = pack.archive.file(word); entry && !spot.onKey)
        file_ = entry->place();
    const auto isHere = [&](const json::Node* node) {
        return node && node->file == &cursor_.file && valueOf(*node).span == cursor_.wordSpan;
    };
    for (const Pass& pass : pack.passes) {
        for (const ShaderReference& reference : pass.shaders)
            if (isHere(reference.node) && reference.file)
                file_ = reference.file->place();
        const Input* input = findIf(pass.inputs, [&](const Input& one) { return isHere(one.sampler); });
        if (!input)
            continue;
        kind_ = Sampler;
        add({valueOf(*input->sampler), true, true});
        for (const ShaderReference& reference : pass.shaders)
            if (const Shader* shader = cursor_.text.shaders.of(reference); shader && shader->unit)
                addSymbol(*shader, shader->unit->global(input->samplerName()));
        spread();
    }
}

void Name::findTarget(const std::string& id) {
    const Pack& pack = cursor_.text.pack;
    kind_ = pack.profile.builtin(id) ? Fixed : Target;
    if (const vpfx::Target* target = pack.target(id))
        add({keyOf(*target->node), true});
    for (const Pass& pass : pack.passes) {
        for (const Input& input : pass.inputs)
            if (input.target && input.target.name() == id)
                add({valueOf(*input.target.node)});
        if (pass.output && pass.output.name() == id)
            add({valueOf(*pass.output.node)});
    }
    if (const json::Node* names = pack.manifest ? pack.manifest->find("targets") : nullptr)
        for (const json::Node& name : names->children)
            if (name.text == id)
                add({valueOf(name)});
}

void Name::findTexture(const std::string& name) {
    const vpfx::Texture* texture = cursor_.text.pack.texture(name);
    kind_ = texture ? Texture : Fixed;
    if (texture)
        add({keyOf(*texture->node), true});
    for (const Pass& pass : cursor_.text.pack.passes)
        for (const Input& input : pass.inputs)
            if (input.texture && input.texture.name() == name)
                add({valueOf(*input.texture.node)});
}

void Name::findMacro(const glsl::Macro& macro) {
    kind_ = Glsl;
    const std::optional<Place> declared = spellingOf(*cursor_.shader, macro.name);
    for (const Shader* shader : cursor_.shaders()) {
        if (!anyOf(shader->unit->macros, [&](const glsl::Macro& one) {
                return one.name.is(macro.name.text) && spellingOf(*shader, one.name) == declared;
            }))
            continue;
        shaders_.insert(shader);
        const auto take = [&](Span span, bool declares) {
            if (const std::optional<Place> place = shader->placeOf(span); place && place->text() == macro.name.text)
                add({*place, declares});
        };
        for (const glsl::Macro& one : shader->unit->macros)
            take(one.name.spelling(), true);
        for (const glsl::MacroUse& use : shader->unit->macroUses)
            take(use.spelling, false);
        for (const glsl::Token& word : shader->unreadWords())
            take(word.spelling(), false);
    }
}

void Name::addSymbol(const Shader& shader, const glsl::Symbol* symbol) {
    if (!symbol || has(symbols_, std::pair(&shader, symbol)))
        return;
    symbols_.emplace_back(&shader, symbol);
    shaders_.insert(&shader);
    if (const std::optional<Place> declared =
            symbol->isDeclared() ? spellingOf(shader, shader.unit->tokens[symbol->token]) : std::nullopt)
        add({*declared, true});
    const std::optional<std::vector<Place>> places = shader.spellingsOf(*symbol);
    kind_ = places ? kind_ : Fixed;
    for (const Place& place : places.value_or(std::vector<Place>()))
        add({place});
    for (const glsl::Mention& mention : shader.unit->mentions)
        if (const std::optional<Place> place =
                mention.symbol == symbol ? spellingOf(shader, shader.unit->tokens[mention.token]) : std::nullopt)
            add({*place});
}

void Name::spread() {
    for (std::size_t next = 0; next < symbols_.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
        const auto [shader, symbol] = symbols_[next];
        for (const Shader* other : cursor_.shaders())
            for (const glsl::Mention& mention : other->unit->mentions)
                if (const std::optional<Place> place = mention.symbol->name == symbol->name
                                                           ? spellingOf(*other, other->unit->tokens[mention.token])
                                                           : std::nullopt;
                    place && places_.contains(*place))
                    addSymbol(*other, mention.symbol);
        const bool isSampler = symbol->type.base == glsl::Type::Sampler;
        if (!symbol->global ||
            !(isSampler || symbol->storage == (shader->stage == Stage::Vertex ? glsl::Symbol::Out : glsl::Symbol::In)))
            continue;
        for (const Pass& pass : cursor_.text.pack.passes) {
            if (pass.shader(shader->stage).file != &shader->file)
                continue;
            if (const Input* input = isSampler ? cursor_.linkOf(pass).inputFor(symbol->name) : nullptr)
                add({valueOf(*input->sampler), true, true});
            const Shader* partner =
                cursor_.text.shaders.of(pass.shader(shader->stage == Stage::Vertex ? Stage::Fragment : Stage::Vertex));
            if (const glsl::Symbol* twin = partner && partner->unit ? partner->unit->global(symbol->name) : nullptr;
                twin && twin->storage > glsl::Symbol::Const)
                addSymbol(*partner, twin);
        }
    }
}

std::vector<Place> Name::definitions() const {
    if (file_)
        return {*file_};
    const Place here{&cursor_.file, cursor_.wordSpan};
    const Use* own = findIf(uses, [](const Use& use) { return use.declares; });
    if (!own || own->place != here)
        return own ? std::vector{own->place} : std::vector<Place>();
    std::vector<Place> others;
    for (const Use& use : uses)
        if (use.declares && use.place != here &&
            (kind_ == Sampler ? use.isStem != own->isStem : use.place.file->name().ends_with(".vsh")))
            others.push_back(use.place);
    return others.empty() ? std::vector{here} : others;
}

void Name::checkGlslName(const std::string& name) const {
    const Profile& profile = cursor_.text.pack.profile;
    if (!isIdentifier(name) || name.starts_with("gl_"))
        throw Failure("{} cannot be a name in GLSL. Use letters, digits and `_`, and start with a letter", quote(name));
    if (glsl::isReserved(name) || glsl::standardFunction(name) || profile.prelude.names.contains(name))
        throw Failure("{} is a built-in name. Choose another", quote(name));
    // A local can take a name that is used only outside its scope.
    const glsl::Symbol* local =
        symbols_.empty() || symbols_[0].second->global || symbols_[0].second->kind == glsl::Symbol::Member
            ? nullptr
            : symbols_[0].second;
    for (const Shader* shader : shaders_) {
        const glsl::Unit& unit = *shader->unit;
        const bool isTaken =
            anyOf(unit.macros, [&](const glsl::Macro& macro) { return macro.name.is(name); }) ||
            anyOf(unit.mentions, [&](const glsl::Mention& mention) {
                return mention.symbol->name == name && mention.symbol->kind != glsl::Symbol::Member &&
                       (!local || shader != symbols_[0].first ||
                        (local->owner && (mention.symbol->owner == local->owner ||
                                          local->owner->node->holds({.first = mention.token, .last = mention.token}))));
            });
        if (isTaken)
            throw Failure("{} is already a name in {}. Choose another", quote(name), shader->file.name());
    }
}

void Name::requireRenamable() const {
    if (kind_ == Nothing || kind_ == Fixed || uses.empty())
        throw Failure("{}", kind_ == Fixed ? "this name is built in, or a macro makes it, so it cannot be renamed"
                                           : "put the cursor on a name of your own, a target, a texture or a sampler");
}

std::vector<Edit> Name::renamed(std::string wanted) const {
    const Pack& pack = cursor_.text.pack;
    requireRenamable();
    if (kind_ == Sampler && (!wanted.ends_with(samplerSuffix) || wanted == samplerSuffix))
        wanted += samplerSuffix;
    if (kind_ == Target && !contains(wanted, ":"))
        wanted.insert(0, cursor_.word().substr(0, cursor_.word().find(':') + 1));
    if (anyOf(uses, [&](const Use& use) { return !use.isStem && use.place.text() == wanted; }))
        return {};
    if (kind_ == Glsl || kind_ == Sampler)
        checkGlslName(wanted);
    else if (kind_ == Target ? !isTargetId(wanted) : !isIdentifier(wanted))
        throw Failure("{} cannot be this name. {}", quote(wanted),
                      kind_ == Target ? "Write `namespace:path`, in lower case" : "Use letters, digits and `_`");
    else if (kind_ == Target ? pack.target(wanted) || pack.profile.builtin(wanted) : pack.texture(wanted) != nullptr)
        throw Failure("{} is taken. Choose another name", quote(wanted));
    std::vector<Edit> edits;
    edits.reserve(uses.size());
    for (const Use& use : uses)
        edits.push_back({use.place, use.isStem ? wanted.substr(0, wanted.size() - samplerSuffix.size()) : wanted});
    return edits;
}

} // namespace vpfx::assist
