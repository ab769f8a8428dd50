#include "core/hosts/host_words.hpp"
#include "core/hosts/minecraft_effect.hpp"
#include "core/hosts/sloppy_json.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

#include <cmath>

namespace vpfx::port {

namespace {

/// The last pack format that takes an effect of this shape; nothing if it has today's.
std::optional<int> newestFormatFor(const json::Node& effect) {
    constexpr int oldestSchema = 34;
    constexpr int withLooseUniforms = 55;
    std::optional<int> newest;
    for (const json::Node* pass : itemsAt(effect, "passes")) {
        if (memberAt(*pass, "intarget"))
            return oldestSchema;
        if (memberAt(*pass, "program") || pass->find("uniforms", json::Type::Array))
            newest = withLooseUniforms;
    }
    return newest;
}

class OlderMinecraftReader {
public:
    OlderMinecraftReader(Collection& files, const std::string& path, const MinecraftFiles& pack,
                         const VpfxProfile& profile)
        : files_(files), pack_(pack), made_(files, path, pack, profile) {}

    Effect run(const json::Node& root) && {
        checkKeys(root);
        for (const json::Node* target : itemsAt(root, "targets"))
            addTarget(*target);
        const std::vector<const json::Node*> passes = itemsAt(root, "passes");
        if (passes.size() > files_.limits.passes)
            refuseAt(&Limits::passes, "the effect has too many passes", files_.limits);
        for (const json::Node* pass : passes)
            addPass(*pass);
        return std::move(made_).finish();
    }

private:
    /// The game ignores a key that it does not know, and so does this reader, but for one that differs only in case.
    void checkKeys(const json::Node& node) {
        const bool hasNamesAsKeys = node.key == "targets" || node.key == "uniforms";
        for (const json::Node& member : node.children) {
            if (!node.is(json::Type::Object) || hasNamesAsKeys || lookUp(WordList::MinecraftEffect, member.key))
                checkKeys(member);
            else if (lookUp(WordList::MinecraftEffect, lower(member.key)))
                made_.effect.addGap(
                    fmt::format("the game ignores the key {}, which was read here as {}. Take it out of the "
                                "original, and import that again",
                                quote(member.key), quote(lower(member.key))));
            else
                made_.effect.remark(
                    fmt::format("the key {} is not one of the game's, which ignores it too", quote(member.key)));
        }
    }

    void addTarget(const json::Node& target) {
        const bool isListed = target.key.empty();
        const std::string listed = target.is(json::Type::String) ? target.text : stringAt(target, {"name"});
        const auto sideOf = [&](std::string_view key) {
            const std::vector<double> pixels = numbersAt(target, key);
            return pixels.empty() ? 0U : static_cast<std::uint32_t>(std::clamp(std::round(pixels[0]), 1.0, 1e6));
        };
        // In the oldest format, every target lasts from frame to frame.
        made_.addTarget(ResourceId(isListed ? listed : target.key), {sideOf("width"), sideOf("height")},
                        Picture::flat(std::string(zeros)), isListed || flagAt(target, "persistent"));
    }

    /// `input` says how it is sampled, and for the newer formats whether it is the depth.
    void addInput(EffectPass& pass, const std::string& sampler, std::string_view written, const json::Node& input,
                  GivenToPass& given) {
        const bool namesDepth = written.ends_with(":depth");
        const ResourceId id(namesDepth ? written.substr(0, written.rfind(':')) : written);
        const bool isTexture = memberAt(input, "location") || !made_.hasTarget(id);
        made_.addInput(pass, sampler,
                       {id, isTexture, namesDepth || flagAt(input, "use_depth_buffer"),
                        flagAt(input, "bilinear") || flagAt(input, "use_linear_filter")},
                       given);
        const std::vector<double> width = numbersAt(input, "width");
        const std::vector<double> height = numbersAt(input, "height");
        if (isTexture && !width.empty() && !height.empty()) // these games take the size as it is written
            given.sizes.back() = fmt::format("vec2({}, {})", floatText(width[0]), floatText(height[0]));
    }

    void addInputs(const json::Node& described, EffectPass& pass, GivenToPass& given) {
        if (memberAt(described, "intarget"))
            addInput(pass, "DiffuseSampler", stringAt(described, {"intarget"}), described, given);
        std::size_t auxiliaries = 0;
        for (const json::Node* input : itemsAt(described, "auxtargets")) {
            addInput(pass, stringAt(*input, {"name"}), stringAt(*input, {"id"}), *input, given);
            pass.values[fmt::format("AuxSize{}", auxiliaries++)] = {given.sizes.back(), vec2Type};
        }
        for (const json::Node* input : itemsAt(described, "inputs")) {
            const std::string name = stringAt(*input, {"sampler_name"});
            addInput(pass, name + std::string(samplerSuffix), stringAt(*input, {"target", "location"}), *input, given);
            pass.values[name + "Size"] = {given.sizes.back(), vec2Type};
        }
    }

    static void addLooseUniforms(const json::Node& owner, GivenToPass& given) {
        for (const json::Node* item : itemsAt(owner, "uniforms"))
            if (std::vector<double> numbers = numbersAt(*item, memberAt(*item, "values") ? "values" : "value");
                item->key.empty() && !numbers.empty())
                given.uniforms.emplace(stringAt(*item, {"name"}), std::move(numbers));
    }

    /// A pass blends over a target that has just been cleared.
    static void readBlending(const json::Node& blend, EffectPass& pass) {
        const std::string source = replaceAll(lower(stringAt(blend, {"srcrgb"})), "_", "");
        pass.storage.blendsOverNothing = source == "srcalpha";
        if (!has(std::array{"", "one", "1", "srcalpha"}, source) ||
            !has(std::array{"", "add"}, lower(stringAt(blend, {"func"}))))
            pass.gaps.push_back(fmt::format(
                "the program {} blends in a way that VPFX cannot, so its colour is stored as it is", quote(pass.name)));
    }

    void addShaders(const json::Node& described, EffectPass& pass, GivenToPass& given) {
        const std::string_view folder = memberAt(described, "intarget") ? "shaders/program/" : "shaders/";
        ResourceId fragment(stringAt(described, {"fragment_shader", "program", "name"}));
        ResourceId vertex(stringAt(described, {"vertex_shader"}));
        pass.name = baseName(fragment.path);
        addLooseUniforms(described, given);
        if (const std::optional<std::string> path =
                memberAt(described, "fragment_shader") ? std::nullopt : pack_.find(fragment, folder, ".json")) {
            const SloppyJson program(*path, files_.textOf(*path, &Limits::jsonMegabytes), files_.limits);
            addLooseUniforms(program.root(), given);
            vertex = ResourceId(stringAt(program.root(), {"vertex"}));
            if (memberAt(program.root(), "fragment"))
                fragment = ResourceId(stringAt(program.root(), {"fragment"}));
            if (const json::Node* blend = memberAt(program.root(), "blend"))
                readBlending(*blend, pass);
        }
        made_.addShaders(pass, vertex, fragment, folder, given);
    }

    void addPass(const json::Node& described) {
        EffectPass pass{.host = Host::Minecraft};
        GivenToPass given;
        addInputs(described, pass, given);
        addShaders(described, pass, given);
        // Only the oldest format clears a target before each pass.
        made_.addPass(std::move(pass), stringAt(described, {"outtarget", "output"}),
                      memberAt(described, "intarget") != nullptr);
    }

    Collection& files_;
    const MinecraftFiles& pack_;
    MinecraftEffect made_;
};

} // namespace

std::optional<Effect> readOlderMinecraft(Collection& files, const std::string& path, const VpfxProfile& profile) {
    const SloppyJson effect(path, files.textOf(path, &Limits::jsonMegabytes), files.limits);
    const std::optional<int> newest = newestFormatFor(effect.root());
    const MinecraftFiles pack(files, path, newest.value_or(std::numeric_limits<int>::max()));
    if (!newest && pack.format >= minecraft::formatWithBlocks)
        return std::nullopt;
    return OlderMinecraftReader(files, path, pack, profile).run(effect.root());
}

} // namespace vpfx::port
