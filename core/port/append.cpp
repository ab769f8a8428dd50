#include "core/port/append.hpp"

#include "core/formats/vpfx/new_pass.hpp"
#include "core/formats/vpfx/starters.hpp"
#include "core/formats/vpfx/wiring.hpp"
#include "core/port/effect.hpp"
#include "core/port/moved_pack.hpp"
#include "core/port/varyings.hpp"
#include "core/port/words.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

constexpr std::string_view opaqueShader = R"(#version 150

uniform sampler2D InSampler;

in vec2 texCoord;
out vec4 fragColor;

// The screen ignores alpha, and the next effect may not. So it gets the picture as opaque as the scene is.
void main() {
    fragColor = vec4(texture(InSampler, texCoord).rgb, 1.0);
}
)";

constexpr std::string_view switchShader = R"(#version 150
{credits}
#define {setting} // [on off] {title}

uniform sampler2D WithSampler;
uniform sampler2D WithoutSampler;

in vec2 texCoord;
out vec4 fragColor;

// A zip that is made with this switched off has none of the effect's passes.
void main() {{
#ifdef {setting}
    fragColor = vec4(texture(WithSampler, texCoord).rgb, 1.0);
#else
    fragColor = vec4(texture(WithoutSampler, texCoord).rgb, 1.0);
#endif
}}
)";

std::string textInManifest(const VpfxPack& pack, std::initializer_list<std::string_view> keys) {
    const json::Node* node = pack.manifest;
    for (const std::string_view key : keys)
        node = node ? node->find(key) : nullptr;
    return node && node->is(json::Type::String) ? std::string(trim(node->text)) : "";
}

std::string licenceOf(const VpfxPack& pack) {
    return textInManifest(pack, {"metadata", "license"});
}

/// Whether all its text, switched off or not, gives its output nothing but `vec4(..., 1.0)`.
bool isPlainlyOpaque(const Shader& fragment) {
    const auto* output = findIf(fragment.unit->symbols, [](const glsl::Symbol& symbol) {
        return symbol.global && symbol.isDeclared() && symbol.storage == glsl::Symbol::Out;
    });
    const std::vector<glsl::Token> words = glsl::tokenize(fragment.unit->text);
    const auto setsOpaque = [&](std::size_t at) {
        const std::optional<Bracketed> call = bracketedAt(words, at + 3);
        return textAt(words, at + 1) == "=" && textAt(words, at + 2) == "vec4" && call &&
               textAt(words, call->closing + 1) == ";" && call->arguments.back().size() == 1 &&
               has(std::array{"1", "1.", "1.0"}, textAt(words, call->closing - 1));
    };
    for (std::size_t at = 0; output && at < words.size(); ++at)
        if (words[at].is(output->name) && textAt(words, at - 1) != "vec4" && !setsOpaque(at))
            return false;
    return output != nullptr;
}

std::vector<const Pass*> screenWritersOf(const Pack& pack) {
    std::vector<const Pass*> writers;
    for (const Pass& pass : pack.graph.passes)
        if (pass.writesScreen())
            writers.push_back(&pass);
    return writers;
}

class Appender {
public:
    Appender(const PackText& pack, const PackText& added, const std::string& name)
        : text_(pack), added_(added), pack_(asVpfx(pack.pack)), names_(pack, name) {
        result_.folder = fmt::format("{}{}/", shadersFolder, names_.folder);
    }

    Appended run() && {
        const std::string before = newTarget("before_");
        const std::string after = newTarget("after_");
        MovedPack moved = moveInto(added_, {pack_.id.text, before, after}, names_);
        result_.fix.newFiles = std::move(moved.files);
        takeOverScreen(before);
        if (mayLeavePixels(added_, *screenWritersOf(added_.pack).front()))
            passes_.push_back(plainPass("copy", std::string(copyingFragmentShader), {{"In", before}}, after));
        passes_.insert(passes_.end(), moved.passes.begin(), moved.passes.end());
        addSwitch(before, after);

        targets_.insert(targets_.end(), moved.targets.begin(), moved.targets.end());
        result_.fix.edits.push_back(addElements(*pack_.targetList, targets_));
        result_.fix.edits.push_back(addElements(*pack_.passList, passes_));
        addTextures(moved.textures);
        addCapabilities();
        for (const auto& [old, now] : moved.settings)
            result_.remarks.push_back(
                fmt::format("the pack has a setting {} already, so the effect's is now {}", quote(old), quote(now)));
        compareLicences();
        return std::move(result_);
    }

private:
    std::string newTarget(const std::string& prefix) {
        const bool forcesFallback =
            anyOf(pack_.mod.fallbackTargetWords, [&](std::string_view word) { return contains(names_.folder, word); });
        std::string id = names_.target("effect:" + prefix + (forcesFallback ? "effect" : names_.folder));
        targets_.push_back(jsonString(id) + ": {}");
        return id;
    }

    /// Gives its name in the graph.
    std::string addShader(const std::string& name, Stage stage, const std::string& text) {
        std::vector<NewFile>& files = result_.fix.newFiles;
        const auto fileAt = [&](const std::string& one) {
            return result_.folder + one + std::string(extensionOf(stage));
        };
        const auto holderOf = [&](const std::string& one) {
            return findIf(files, [&](const NewFile& file) { return lower(file.name) == fileAt(one); });
        };
        const std::string free =
            freeName(name, [&](const std::string& one) { return holderOf(one) && holderOf(one)->text != text; });
        if (!holderOf(free))
            files.push_back({fileAt(free), text});
        return fmt::format("{}:{}/{}", pack_.id.text, names_.folder, free);
    }

    std::string plainPass(const std::string& name, const std::string& fragment,
                          const std::vector<std::pair<std::string, std::string>>& inputs, std::string_view output) {
        std::vector<std::string> inputTexts;
        inputTexts.reserve(inputs.size());
        for (const auto& [input, target] : inputs)
            inputTexts.push_back(inputText(pack_, input, {target}));
        const std::string vertex = addShader("fullscreen", Stage::Vertex, std::string(plainVertexText));
        return passText(names_.pass(names_.folder + '_' + name), vertex, addShader(name, Stage::Fragment, fragment),
                        inputTexts, output);
    }

    /// Leaves in a target what the screen has shown so far.
    void takeOverScreen(const std::string& target) {
        const std::vector<const Pass*> writers = screenWritersOf(pack_);
        const bool isOpaque = allOf(writers, [&](const Pass* pass) {
            return isPlainlyOpaque(*text_.shaders.of(pass->shader(Stage::Fragment)));
        });
        const std::string drawn = isOpaque ? target : newTarget("drawn_before_");
        if (mayLeavePixels(text_, *writers.front())) { // the screen keeps the scene there
            const std::string copy =
                plainPass("copy", std::string(copyingFragmentShader), {{"In", std::string(sceneColorTarget)}}, drawn);
            result_.fix.edits.push_back(addElementsBefore(*pack_.jsonOf(*writers.front()).node, {copy}));
            capabilities_.emplace(capabilityFor(ImageKind::SceneColor));
        }
        for (const Pass* pass : writers)
            result_.fix.edits.push_back(setString(pass->output.place, drawn));
        if (!isOpaque)
            passes_.push_back(plainPass("opaque", std::string(opaqueShader), {{"In", drawn}}, target));
    }

    void addSwitch(const std::string& before, const std::string& after) {
        const VpfxPack& added = asVpfx(added_.pack);
        std::string setting = "USE";
        const std::string folder = replaceAll(upper(names_.folder), "-", "_");
        for (const std::string_view word : split(folder, '_'))
            setting += word.empty() ? "" : '_' + std::string(word);
        result_.setting = names_.setting(setting);
        std::string credits;
        for (const auto& [label, text] : {std::pair("Effect", added.name.text),
                                          {"Credit", textInManifest(added, {"author"})},
                                          {"Licence", licenceOf(added)}})
            credits += text.empty() ? "" : fmt::format("// {}: {}\n", label, asComment(text));
        const std::string shader =
            fmt::format(switchShader, fmt::arg("credits", credits), fmt::arg("setting", result_.setting),
                        fmt::arg("title", asComment(added.name.text)));
        passes_.push_back(plainPass("switch", shader, {{"With", after}, {"Without", before}}, mainTarget));
    }

    void addTextures(const std::vector<std::string>& members) {
        if (members.empty())
            return;
        if (const json::Node* list = pack_.manifest->find("textures")) {
            result_.fix.edits.push_back(addElements(*list, members));
            return;
        }
        const std::string object = "{\n  " + replaceAll(join(members, ",\n"), "\n", "\n  ") + "\n}";
        result_.fix.edits.push_back(addElements(*pack_.manifest, {"\"textures\": " + object}));
    }

    void addCapabilities() {
        capabilities_.emplace(capabilityFor(ImageKind::Target));
        for (const auto& [capability, use] : asVpfx(added_.pack).usage.capabilities)
            if (capability != capabilityFor(ImageKind::SceneColor))
                capabilities_.emplace(capability);
        std::ranges::move(needCapabilities(pack_, capabilities_), std::back_inserter(result_.fix.edits));
    }

    void compareLicences() {
        const std::string own = licenceOf(pack_);
        const std::string added = licenceOf(asVpfx(added_.pack));
        if (added.empty())
            result_.remarks.emplace_back(
                "no licence was found for the effect. Ask its author before you share the pack");
        else if (!equalIgnoringCase(own, added))
            result_.remarks.push_back(
                fmt::format("the effect's licence is {}, and {}. Check what that asks of you before you share the pack",
                            quote(added), own.empty() ? "pack.json names none" : "the pack's is " + quote(own)));
    }

    const PackText& text_;
    const PackText& added_;
    const VpfxPack& pack_;
    NewNames names_;
    std::vector<std::string> targets_; ///< As JSON, like the passes.
    std::vector<std::string> passes_;  ///< Those for the end of the graph.
    std::set<std::string> capabilities_;
    Appended result_;
};

} // namespace

Appended appendPack(const PackText& pack, const PackText& added, const std::string& name) {
    return Appender(pack, added, name).run();
}

} // namespace vpfx::port
