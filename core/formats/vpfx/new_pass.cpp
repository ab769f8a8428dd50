#include "core/formats/vpfx/new_pass.hpp"

#include "core/formats/vpfx/starters.hpp"
#include "core/formats/vpfx/wiring.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

#include <fmt/format.h>

namespace vpfx {

namespace {

/// Whether a vertex shader gives just what a fragment shader takes.
bool fits(const Shader& vertex, const Shader& fragment) {
    const auto isSame = [](const glsl::Symbol* a, const glsl::Symbol* b) {
        return a->name == b->name && a->type == b->type;
    };
    const std::vector<const glsl::Symbol*> taken = varyingsOf(fragment);
    return taken.empty() || std::ranges::is_permutation(varyingsOf(vertex), taken, isSame);
}

/// Whether a new pass can share another's vertex shader, and still show each pixel of its input where it was. A
/// fragment shader that takes more than one `vec2` was written for the vertex shader that gives it all those.
bool canShare(const Shader& vertex, const Shader* fragment) {
    const auto isVec2 = [](const glsl::Symbol* varying) { return varying->type == glsl::Type{glsl::Type::Float, 2}; };
    const std::vector<const glsl::Symbol*> taken = varyingsOf(fragment ? *fragment : vertex);
    if (fragment && !fits(vertex, *fragment))
        return false;
    if (fragment && (taken.size() > 1 || !allOf(taken, isVec2)))
        return true;
    const std::optional<ScreenTriangle>& triangle = vertex.triangle;
    const auto* place = findIf(taken, isVec2);
    return triangle && triangle->coversScreen && (!place || triangle->screenPlaces.contains((*place)->name));
}

class PassAdder {
public:
    /// `path` is the fragment shader's, as the graph has it. Without `fragment`, it has no text yet.
    PassAdder(const PackText& text, std::string path, const Shader* fragment)
        : text_(text), pack_(asVpfx(text.pack)), path_(std::move(path)), fragment_(fragment) {
        for (const Pass& pass : pack_.graph.passes)
            if (pass.writesScreen())
                screenWriters_.push_back(&pass);
    }

    [[nodiscard]] bool isPossible() const {
        return pack_.id && pack_.passList && pack_.targetList && isResourcePath(path_) &&
               (screenWriters_.empty() || !mayLeavePixels(text_, *screenWriters_.front()));
    }

    /// Gives the fix, and leaves in `starter` a text for a shader that has none.
    Fix add(std::string title) {
        Fix fix{std::move(title)};
        const std::string id = freeName(std::string(baseName(path_)), [&](const std::string& name) {
            return anyOf(pack_.graph.passes, [&](const Pass& pass) { return pass.name() == name; });
        });
        const InputSource picture = takeOverScreen(id, fix);
        const std::string vertex = chooseVertexShader(fix);
        const std::vector<std::string> inputs = inputsFor(picture);
        fix.edits.push_back(
            addElements(*pack_.passList, {passText(id, vertex, pack_.id.text + ':' + path_, inputs, mainTarget)}));
        std::ranges::move(needCapabilities(pack_, capabilities_), std::back_inserter(fix.edits));
        return fix;
    }

    /// After `add`, for a shader that has no text.
    [[nodiscard]] std::string starter() const { return starterFragmentShader(vertex_, {"In"}); }

private:
    /// Sends what went to the screen to a new target, and gives that; or the scene, if nothing did.
    InputSource takeOverScreen(const std::string& passId, Fix& fix) const {
        if (screenWriters_.empty())
            return {std::string(sceneColorTarget)};
        const auto orElse = [&](const std::string& part, const char* harmless) {
            const auto isIn = [&](std::string_view word) { return contains(part, word); };
            return anyOf(pack_.mod.fallbackTargetWords, isIn) ? std::string(harmless) : part;
        };
        const std::string target =
            freeName(orElse(pack_.id.text, "pack") + ':' + orElse("before_" + passId, "picture"),
                     [&](const std::string& name) { return pack_.graph.target(name) != nullptr; });
        fix.edits.push_back(addMember(*pack_.targetList, {}, target, "{}"));
        for (const Pass* pass : screenWriters_)
            fix.edits.push_back(setString(pass->output.place, target));
        return {target};
    }

    /// The one of the same name, or the last that can be shared, or else a new one.
    std::string chooseVertexShader(Fix& fix) {
        const std::string ownFile = fmt::format("{}{}.vsh", shadersFolder, path_);
        std::string own = pack_.id.text + ':' + path_;
        if (pack_.archive.file(ownFile))
            return own;
        for (std::size_t at = pack_.graph.passes.size(); at-- > 0;) {
            const ShaderReference& reference = pack_.graph.passes[at].shader(Stage::Vertex);
            if (const Shader* vertex = text_.shaders.of(reference); vertex && canShare(*vertex, fragment_)) {
                vertex_ = vertex;
                return reference.text;
            }
        }
        fix.newFiles.push_back({ownFile, starterVertexShader(fragment_)});
        return own;
    }

    [[nodiscard]] std::vector<std::string> inputNames() const {
        std::vector<std::string> names;
        if (fragment_)
            for (const glsl::Symbol& symbol : fragment_->unit->symbols)
                if (symbol.global && symbol.type.base == glsl::Type::Sampler && !inputNameOf(symbol.name).empty())
                    names.push_back(inputNameOf(symbol.name));
        return names.empty() ? std::vector<std::string>{"In"} : names; // the game wants one
    }

    /// One of the inputs whose name says nothing gets the picture so far, and the others the untouched scene.
    std::vector<std::string> inputsFor(const InputSource& picture) {
        const std::vector<std::string> names = inputNames();
        const auto named = [&](const std::string& name) {
            return sourceNamedBy(pack_, name, pack_.graph.passes.size());
        };
        const std::string* main =
            findIf(names, [&](const std::string& name) { return !named(name) && !contains(lower(name), "scene"); });
        main = main ? main : findIf(names, [&](const std::string& name) { return !named(name); });
        std::vector<std::string> inputs;
        for (const std::string& name : names) {
            const InputSource source =
                &name == main ? picture : named(name).value_or(InputSource{std::string(sceneColorTarget)});
            capabilities_.insert(capabilityFor(pack_, source));
            inputs.push_back(inputText(pack_, name, source));
        }
        capabilities_.insert(capabilityFor(pack_, picture));
        return inputs;
    }

    const PackText& text_;
    const VpfxPack& pack_;
    const std::string path_;
    const Shader* fragment_;
    const Shader* vertex_ = nullptr; ///< Null unless another pass's is taken.
    std::vector<const Pass*> screenWriters_;
    std::set<std::string> capabilities_;
};

} // namespace

bool mayLeavePixels(const PackText& text, const Pass& pass) {
    const Shader* vertex = text.shaders.of(pass.shader(Stage::Vertex));
    const Shader* fragment = text.shaders.of(pass.shader(Stage::Fragment));
    const std::optional<ScreenTriangle> triangle = vertex ? vertex->triangle : std::nullopt;
    const auto isDiscard = [](const glsl::Token& token) { return token.is("discard"); };
    return (triangle && !triangle->coversScreen) ||
           (fragment && anyOf(glsl::tokenize(fragment->unit->text), isDiscard));
}

std::optional<Fix> addPassFor(const PackText& text, const Shader& fragment) {
    const Source& file = *fragment.file.source;
    const std::string& name = file.name();
    if (!name.starts_with(shadersFolder) || !name.ends_with(".fsh"))
        return std::nullopt;
    const bool isEmpty = isBlank(file.text());
    PassAdder adder(text, std::string(Span{shadersFolder.size(), name.rfind('.')}.of(name)),
                    isEmpty ? nullptr : &fragment);
    if (!adder.isPossible())
        return std::nullopt;
    Fix fix = adder.add("add a pass for " + quote(baseName(name)));
    if (isEmpty)
        fix.edits.push_back({{&file, Span{0, file.text().size()}}, adder.starter()});
    return fix;
}

std::optional<Fix> addNewPass(const PackText& text) {
    const Pack& pack = text.pack;
    const std::string folder(
        pack.graph.passes.empty() ? "" : folderOf(pack.graph.passes.back().shader(Stage::Fragment).path));
    const auto fileAt = [](const std::string& path) { return fmt::format("{}{}.fsh", shadersFolder, path); };
    const std::string path = freeName(
        folder + "effect", [&](const std::string& name) { return pack.archive.find(fileAt(name)) != nullptr; });
    PassAdder adder(text, path, nullptr);
    if (!adder.isPossible())
        return std::nullopt;
    Fix fix = adder.add("add a pass with a new shader, " + quote(fileAt(path)));
    fix.newFiles.push_back({fileAt(path), adder.starter()});
    return fix;
}

} // namespace vpfx
