#include "core/convert/locations.hpp"

#include "core/formats/minecraft/game_shaders.hpp"
#include "core/port/words.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

/// A statement that declares inputs or outputs.
struct Interface {
    FileDraft* file;
    std::size_t begin;
    std::vector<glsl::Token> names;
    bool isColourOutput;
};

std::uint32_t slotsOf(const glsl::Type& type) {
    return type.columns * static_cast<std::uint32_t>(std::max(type.length, 1));
}

/// An include of both stages declares the colour's output in one, and the varyings' in the other.
bool isColourOutputIn(const FileDraft& file, std::string_view name) {
    const auto isFragment = [](const Shader* user) { return user->stage == Stage::Fragment; };
    return allOf(file.users, isFragment) || anyOf(file.users, [&](const Shader* user) {
               return isFragment(user) && findVarying(user->reflection()->outputs, name);
           });
}

class LocationAssigner {
public:
    LocationAssigner(ShaderDrafts& drafts, Wiring oldWiring) : drafts_(drafts), oldWiring_(oldWiring) {}

    void run() && {
        for (auto& [name, file] : drafts_.files)
            findWrittenOut(file);
        for (const Shader* shader : drafts_.shaders)
            findMadeByMacros(*shader);
        for (const Link* link : drafts_.passes)
            notePass(*link);
        placeVaryings();
        for (const auto& [file, statements] : statements_)
            for (const auto& [begin, statement] : statements)
                writeLocations(statement);
    }

private:
    void add(Interface statement) {
        if (!statement.file->edits.replaces(statement.begin))
            statements_[statement.file->source.name()].emplace(statement.begin, std::move(statement));
    }

    void needSlots(std::string_view name, std::uint32_t slots) { slots_[name] = std::max(slots_[name], slots); }

    void findWrittenOut(FileDraft& file) {
        for (const Declaration& declared : file.declarations.all) {
            if ((declared.storage != Declaration::In && declared.storage != Declaration::Out) ||
                !declared.block.empty() || declared.variables.front().name.text.starts_with("gl_"))
                continue;
            Interface statement{&file, declared.whole.begin, {}, false};
            for (const Declaration::Variable& variable : declared.variables) {
                statement.names.push_back(variable.name);
                needSlots(variable.name.text, slotsOf(variable.type));
            }
            statement.isColourOutput =
                declared.storage == Declaration::Out && isColourOutputIn(file, statement.names.front().text);
            add(std::move(statement));
        }
    }

    /// Such as `VARYING vec2 uv;`, which shows what it is only once it is preprocessed.
    void findMadeByMacros(const Shader& shader) {
        const glsl::Unit& unit = *shader.unit;
        for (const glsl::Node* node : unit.top) {
            const glsl::Symbol* first =
                node->kind == glsl::Node::Declaration && !node->children.empty() ? (*node)[0].symbol : nullptr;
            if (!first || (first->storage != glsl::Symbol::In && first->storage != glsl::Symbol::Out) ||
                first->name.starts_with("gl_"))
                continue;
            const std::optional<Place> start = shader.placeOf(unit.tokens[node->first].outer.span());
            if (!start || !start->span)
                continue;
            Interface statement{&drafts_.files.at(start->file->name()),
                                start->span->begin,
                                {},
                                first->storage == glsl::Symbol::Out && shader.stage == Stage::Fragment};
            for (const glsl::Node* variable : node->children) {
                glsl::Token name = unit.tokens[variable->symbol->token];
                name.at = static_cast<std::uint32_t>(shader.originOf(name).place.span.value_or(Span{}).begin);
                statement.names.push_back(name);
                needSlots(name.text, slotsOf(variable->symbol->type));
            }
            add(std::move(statement));
        }
    }

    /// The varyings of one pass must not share a location. Those of a shader of the game's have theirs already.
    void notePass(const Link& link) {
        std::set<std::string_view>& names = together_.emplace_back();
        for (const Wire& wire : link.stages.wires)
            if (wire.input->isFlat != wire.namesake->isFlat)
                for (const FileDraft* file : drafts_.filesOf(*link.vertex))
                    flatnessToTake_[{file, wire.input->name}] = wire.input->isFlat;
        for (const Shader* shader : {link.vertex, link.fragment}) {
            const Reflection& compiled = *shader->reflection();
            for (const Varying& varying : shader->stage == Stage::Vertex ? compiled.outputs : compiled.inputs) {
                names.insert(varying.name);
                needSlots(varying.name, varying.slots);
                if (shader->isGames())
                    locations_[varying.name] = varying.location;
            }
            if (shader->prepared.mayHaveMore &&
                findVarying(link.fragment->reflection()->inputs, minecraft::blurStepName))
                locations_[minecraft::blurStepName] = 1;
            for (const FileDraft* file : drafts_.filesOf(*shader))
                for (const auto& [begin, statement] : statements_[file->source.name()])
                    for (const glsl::Token& name :
                         statement.isColourOutput ? std::span<const glsl::Token>() : std::span(statement.names))
                        names.insert(name.text);
        }
    }

    /// The one that most passes have comes first, so that `texCoord` is at 0 as in the game's own shaders. A list comes
    /// last, where a setting may lengthen it.
    void placeVaryings() {
        std::map<std::string_view, std::vector<const std::set<std::string_view>*>> passesWith;
        for (const std::set<std::string_view>& names : together_)
            for (const std::string_view name : names)
                passesWith[name].push_back(&names);
        std::vector<std::string_view> order;
        order.reserve(passesWith.size());
        for (const auto& [name, passes] : passesWith)
            order.push_back(name);
        std::ranges::stable_sort(order, {}, [&](std::string_view name) {
            return std::tuple(slots_[name] > 1, name != "texCoord", npos - passesWith[name].size());
        });
        for (const std::string_view name : order)
            if (!locations_.contains(name))
                locations_.emplace(name, firstFreeLocation(passesWith[name], slots_[name]));
    }

    std::uint32_t firstFreeLocation(const std::vector<const std::set<std::string_view>*>& passes, std::uint32_t slots) {
        std::set<std::pair<std::uint32_t, std::uint32_t>> taken;
        for (const std::set<std::string_view>* names : passes)
            for (const std::string_view other : *names)
                if (const auto placed = locations_.find(other); placed != locations_.end())
                    taken.emplace(placed->second, placed->second + slots_[other]);
        std::uint32_t location = 0;
        for (const auto& [begin, end] : taken)
            if (begin < location + slots)
                location = std::max(location, end);
        return location;
    }

    /// The output that was stored gets 0. One that is switched off is taken to stand in for that.
    [[nodiscard]] std::uint32_t locationOfColour(const FileDraft& file, std::string_view name) const {
        for (const Shader* user : file.users) {
            const std::vector<Varying>& outputs = user->reflection()->outputs;
            const Varying* output = user->stage == Stage::Fragment ? findVarying(outputs, name) : nullptr;
            if (output)
                return oldWiring_ == Wiring::ByOrder ? static_cast<std::uint32_t>(output - outputs.data())
                                                     : output->location;
        }
        return 0;
    }

    /// What a variable's statement gets at its start, in place of its old `layout` and `flat`.
    std::string openingOf(const Interface& statement, std::string_view name, bool wasFlat) {
        const auto taken = flatnessToTake_.find({statement.file, name});
        return fmt::format("layout(location = {}) {}",
                           statement.isColourOutput ? locationOfColour(*statement.file, name) : locations_[name],
                           (taken == flatnessToTake_.end() ? wasFlat : taken->second) ? "flat " : "");
    }

    /// Each variable gets a statement of its own.
    void writeLocations(const Interface& statement) {
        FileDraft& file = *statement.file;
        const auto numberOf = [&](std::size_t offset) {
            return static_cast<std::size_t>(std::ranges::lower_bound(file.words, offset, {}, &glsl::Token::at) -
                                            file.words.begin());
        };
        std::string otherWords;
        bool wasFlat = false;
        std::size_t copied = statement.begin;
        const std::size_t firstName = std::max<std::size_t>(statement.names.front().at, statement.begin);
        for (std::size_t at = numberOf(statement.begin); at < numberOf(firstName); ++at) {
            const std::optional<Bracketed> layout =
                file.words[at].is("layout") ? bracketedAt(file.words, at + 1) : std::nullopt;
            if (!layout && !file.words[at].is("flat"))
                continue;
            wasFlat = wasFlat || !layout;
            otherWords += Span{copied, file.words[at].at}.of(file.source.text());
            copied = file.words.at((layout ? layout->closing : at) + 1).at;
            file.edits.replace({file.words[at].at, copied}, "");
        }
        otherWords += Span{copied, std::max(copied, firstName)}.of(file.source.text());
        file.insert(statement.begin, openingOf(statement, statement.names.front().text, wasFlat));
        for (const glsl::Token& name : std::span(statement.names).subspan(1))
            if (const std::size_t at = numberOf(name.at); name.at > firstName && file.words[at - 1].is(","))
                file.edits.replace({file.words[at - 1].at, name.at},
                                   ";\n" + openingOf(statement, name.text, wasFlat) + otherWords);
    }

    ShaderDrafts& drafts_;
    const Wiring oldWiring_;
    std::map<std::string, std::map<std::size_t, Interface>> statements_; ///< By their file, and where they begin.
    std::map<std::string_view, std::uint32_t> slots_;
    std::vector<std::set<std::string_view>> together_; ///< The varyings of each pass.
    std::map<std::string_view, std::uint32_t> locations_;
    /// Of each vertex output that is `flat` where its fragment input is not, or the other way round. That input
    /// decided, and the game now wants both alike.
    std::map<std::pair<const FileDraft*, std::string_view>, bool> flatnessToTake_;
};

} // namespace

void assignLocations(ShaderDrafts& drafts, Wiring oldWiring) {
    LocationAssigner(drafts, oldWiring).run();
}

} // namespace vpfx::port
