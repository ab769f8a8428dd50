#include "core/hosts/credits.hpp"
#include "core/hosts/foreign_formats.hpp"
#include "core/hosts/readers.hpp"
#include "core/hosts/sloppy_json.hpp"
#include "core/port/conditions.hpp"
#include "core/port/declarations.hpp"
#include "core/port/glsl_text.hpp"
#include "core/render/planner.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx::port {

namespace {

/// Does what the game's own `blit` does. `{}` is its sampler.
constexpr std::string_view blitShader = R"(#version 330
uniform sampler2D {0};
uniform vec4 ColorModulate;
in vec2 texCoord;
out vec4 result;

void main() {{
    result = texture({0}, texCoord) * ColorModulate;
}}
)";

std::string_view withoutSpace(std::string_view id) {
    return id.substr(id.find(':') + 1);
}

std::string_view spaceOf(std::string_view id) {
    return contains(id, ":") ? id.substr(0, id.find(':')) : "minecraft";
}

/// The numbers that a pass gives its uniforms, by their names, or as `Block.0` by their places in a block.
using UniformNumbers = std::map<std::string, std::vector<double>, std::less<>>;

void addUniforms(const json::Node& owner, UniformNumbers& numbers) {
    const auto numbersOf = [](const json::Node& uniform) {
        return numbersAt(uniform, memberAt(uniform, "values") ? "values" : "value");
    };
    for (const json::Node* item : itemsAt(owner, "uniforms")) {
        if (item->key.empty() && !numbersOf(*item).empty())
            numbers.emplace(stringAt(*item, {"name"}), numbersOf(*item));
        for (std::size_t at = 0; at < item->children.size() && !item->key.empty(); ++at)
            numbers.emplace(fmt::format("{}.{}", item->key, at), numbersOf(item->children[at]));
    }
}

Value valueOfNumbers(std::vector<double> numbers, const glsl::Type& type) {
    numbers.resize(std::size_t{type.rows} * type.columns, numbers.size() == 1 ? numbers[0] : 0);
    std::vector<std::string> texts;
    std::ranges::transform(numbers, std::back_inserter(texts), floatText);
    const bool needsConstructor = type != typeCalled("float");
    return {needsConstructor ? fmt::format("{}({})", type.name(), join(texts, ", ")) : texts[0],
            type,
            "",
            Value::Plain,
            type,
            type == floatType ? std::optional(numbers[0]) : std::nullopt};
}

class MinecraftReader {
public:
    MinecraftReader(Collection& files, const std::string& path, const VpfxProfile& profile)
        : files_(files), path_(path), graph_(path, files.textOf(path, &Limits::jsonMegabytes), files.limits),
          names_(minecraftFilesIn(files)) {
        effect_.values = valuesOf({Host::Minecraft, Host::OldGlsl}, profile);
    }

    Effect run() && {
        readTargets();
        const std::vector<const json::Node*> passes = itemsAt(graph_.root(), "passes");
        if (passes.size() > files_.limits.passes)
            refuseAt(&Limits::passes, "the effect has too many passes", files_.limits);
        for (const json::Node* pass : passes)
            addPass(*pass);
        const Picture& screen = targets_.at("main").picture;
        if (screen.kind != Picture::Drawn)
            throw Failure(
                "no pass of {} draws to `minecraft:main`, so it shows nothing by itself. Choose an effect that does",
                quote(path_));
        effect_.passes.resize(screen.index + 1);
        makeParameters();
        return std::move(effect_);
    }

private:
    struct GameTarget {
        Picture picture; ///< What it holds now.
        Dimensions size{};
    };

    void readTargets() {
        targets_["main"] = {};
        for (const json::Node* target : itemsAt(graph_.root(), "targets")) {
            const bool isListed = target->key.empty();
            const std::string listed = target->is(json::Type::String) ? target->text : stringAt(*target, {"name"});
            const std::string name(withoutSpace(isListed ? listed : target->key));
            const auto sideOf = [&](std::string_view key) {
                const std::vector<double> pixels = numbersAt(*target, key);
                return pixels.empty() ? Side() : Side{1, 1}.times(pixels[0]);
            };
            // In the oldest format, every target lasts from frame to frame.
            const bool lasts = isListed || flagAt(*target, "persistent");
            targets_.emplace(name, GameTarget{lasts ? Picture::earlierFrame(name) : Picture::flat("vec4(0.0)"),
                                              {sideOf("width"), sideOf("height")}});
        }
    }

    /// The file of a shader or a program: where the game would look, or else any with that name.
    [[nodiscard]] std::optional<std::string> fileOf(std::string_view id, std::string_view extension) const {
        const std::string_view name = withoutSpace(id);
        for (const std::string& ending :
             {fmt::format("/{}/shaders/program/{}{}", spaceOf(id), name, extension),
              fmt::format("/{}/shaders/{}{}", spaceOf(id), name, extension),
              fmt::format("/program/{}{}", name, extension), fmt::format("/{}{}", name, extension),
              fmt::format("/{}{}", baseName(name), extension)})
            for (const std::string& path : names_)
                if (('/' + path).ends_with(ending) && path != path_)
                    return path;
        return std::nullopt;
    }

    ShaderText shaderAt(const std::string& path, Stage stage) {
        const auto find = [&](const std::string& includer, std::string_view,
                              std::string_view written) -> std::optional<Included> {
            if (withoutSpace(written) == "globals.glsl")
                return std::nullopt;
            if (withoutSpace(written) == "projection.glsl")
                return Included{"projection.glsl", "", "uniform mat4 ProjMat;\n"};
            const std::optional<std::string> found =
                fileOf(fmt::format("{}:include/{}", spaceOf(written), withoutSpace(written)), "");
            const std::string include = found ? *found : files_.follow(includer, written);
            return Included{include, fmt::format("shaders/include/{}.glsl", asFileName(stemOf(include))),
                            files_.textOf(include)};
        };
        const std::string text = bundle({path, "", files_.textOf(path)}, find, files_.limits);
        addCreditsIn(text, effect_.credits);
        const bool canStay = path.starts_with("shaders/") && isResourcePath(path);
        return {canStay ? path : shaderNameFor(path, stage), settle(text, macrosOfOpenGl(text), files_.limits)};
    }

    Picture textureAt(std::string_view id) {
        for (const std::string& top : {std::string(), std::string(folderOf(path_.substr(0, path_.rfind("assets/"))))}) {
            const std::string path =
                fmt::format("{}assets/{}/textures/effect/{}.png", top, spaceOf(id), withoutSpace(id));
            if (!files_.holds(path))
                continue;
            effect_.textures.push_back(files_.pictureAt(files_.follow("", path)));
            return {Picture::Texture, effect_.textures.size() - 1};
        }
        throw Failure(
            "the effect reads {}, which is neither a target of its own nor a texture in the resource pack. Of the "
            "game's targets, VPFX has only the main one",
            quote(id));
    }

    /// `input` says how it is sampled, and for the newer formats whether it is the depth.
    void addInput(EffectPass& pass, const std::string& sampler, std::string id, const json::Node& input,
                  std::vector<std::string>& sizes) {
        const bool isDepth = id.ends_with(":depth") || flagAt(input, "use_depth_buffer");
        id.resize(id.size() - (id.ends_with(":depth") ? 6 : 0));
        const auto target = memberAt(input, "location") ? targets_.end() : targets_.find(std::string(withoutSpace(id)));
        Picture picture = target != targets_.end() ? target->second.picture : textureAt(id);
        const bool isLinear = flagAt(input, "bilinear") || flagAt(input, "use_linear_filter");
        picture.sampling.filter = isLinear ? Filter::Linear : Filter::Nearest;
        if (isDepth)
            picture =
                withoutSpace(id) == "main"
                    ? Picture::depth(sceneDepthTarget)
                    : Picture::flat(
                          "vec4(1.0)",
                          fmt::format("the depth of {} is not kept in VPFX, so it is far away everywhere", quote(id)));
        const std::vector<double> width = numbersAt(input, "width");
        const std::vector<double> height = numbersAt(input, "height");
        if (target != targets_.end())
            sizes.push_back(target->second.size.glsl());
        else if (!width.empty() && !height.empty())
            sizes.push_back(fmt::format("vec2({}, {})", floatText(width[0]), floatText(height[0])));
        else
            sizes.emplace_back("vpfx_ViewSize");
        pass.pictures[sampler] = std::move(picture);
    }

    /// Gives the size of each.
    std::vector<std::string> addInputs(EffectPass& pass, const json::Node& described) {
        std::vector<std::string> sizes;
        if (memberAt(described, "intarget"))
            addInput(pass, "DiffuseSampler", stringAt(described, {"intarget"}), described, sizes);
        for (const json::Node* input : itemsAt(described, "auxtargets")) {
            addInput(pass, stringAt(*input, {"name"}), stringAt(*input, {"id"}), *input, sizes);
            pass.values[fmt::format("AuxSize{}", sizes.size() - (memberAt(described, "intarget") ? 2 : 1))] = {
                sizes.back(), vec2Type};
        }
        for (const json::Node* input : itemsAt(described, "inputs")) {
            const std::string name = stringAt(*input, {"sampler_name"});
            addInput(pass, name + std::string(samplerSuffix), stringAt(*input, {"target", "location"}), *input, sizes);
            pass.values[name + "Size"] = {sizes.back(), vec2Type};
        }
        pass.values.emplace("InSize", Value{sizes.empty() ? "vpfx_ViewSize" : sizes[0], vec2Type});
        return sizes;
    }

    void addValues(EffectPass& pass, std::string_view text, const UniformNumbers& numbers,
                   const std::vector<std::string>& sizes) const {
        const Declarations declarations(std::string(text), files_.limits);
        for (const Declaration& declaration : declarations.all) {
            for (std::size_t at = 0; at < declaration.variables.size() && declaration.storage == Declaration::Uniform;
                 ++at) {
                const Declaration::Variable& variable = declaration.variables[at];
                const std::string name(variable.name.text);
                const glsl::Type type = variable.type;
                const auto given = numbers.find(declaration.block.empty() || numbers.contains(name)
                                                    ? name
                                                    : fmt::format("{}.{}", declaration.block, at));
                if (declaration.block == samplerInfoBlock)
                    pass.values[name] = {
                        at == 0 || at > sizes.size() ? Expression(Expression::PassSize) : sizes[at - 1], vec2Type};
                else if (declaration.block == "Projection")
                    pass.values[name] = effect_.values.at("ProjMat");
                else if (given != numbers.end() && type.base >= glsl::Type::Bool && !effect_.values.contains(name))
                    pass.values.emplace(name, valueOfNumbers(given->second, type));
            }
        }
    }

    void addShaders(EffectPass& pass, const json::Node& described, const std::vector<std::string>& sizes) {
        UniformNumbers numbers;
        addUniforms(described, numbers);
        std::string fragment = stringAt(described, {"fragment_shader", "program", "name"});
        std::string vertex = stringAt(described, {"vertex_shader"});
        pass.name = baseName(withoutSpace(fragment));
        if (const std::optional<std::string> path =
                memberAt(described, "fragment_shader") ? std::nullopt : fileOf(fragment, ".json")) {
            const SloppyJson program(*path, files_.textOf(*path, &Limits::jsonMegabytes), files_.limits);
            addUniforms(program.root(), numbers);
            vertex = stringAt(program.root(), {"vertex"});
            if (memberAt(program.root(), "fragment"))
                fragment = stringAt(program.root(), {"fragment"});
            if (const json::Node* blend = memberAt(program.root(), "blend"))
                pass.storage.blendsOverNothing = replaceAll(lower(stringAt(*blend, {"srcrgb"})), "_", "") == "srcalpha";
        }
        if (const std::optional<std::string> path = fileOf(fragment, ".fsh")) {
            pass.fragment = shaderAt(*path, Stage::Fragment);
        } else if (baseName(withoutSpace(fragment)) == "blit" && !pass.pictures.empty()) {
            pass.fragment = {"shaders/blit.fsh", fmt::format(blitShader, pass.pictures.begin()->first)};
            numbers.emplace("ColorModulate",
                            numbers.contains("BlitConfig.0") ? numbers["BlitConfig.0"] : std::vector{1.0});
        } else {
            throw Failure(
                "the shader {} is not in the pack, and a VPFX pack cannot use the game's own. Put a copy of it in",
                quote(fragment));
        }
        addValues(pass, pass.fragment.bundled, numbers, sizes);
        if (const std::optional<std::string> path = vertex.empty() ? std::nullopt : fileOf(vertex, ".vsh")) {
            pass.vertex = shaderAt(*path, Stage::Vertex);
            addValues(pass, pass.vertex->bundled, numbers, sizes);
            // Later versions of the game give the quad from 0 to 1, and their shaders scale it.
            if (contains(replaceAll(pass.vertex->bundled, " ", ""), "Position.xy*OutSize"))
                pass.values["Position"] = {Expression::Corner, vec2Type};
        } else {
            supplyGamesVaryings(pass, baseName(withoutSpace(vertex)), numbers);
        }
    }

    /// What the game's own vertex shaders give, where a resource pack leans on one.
    static void supplyGamesVaryings(EffectPass& pass, std::string_view vertex, const UniformNumbers& numbers) {
        if (!has(std::array{"", "blit", "sobel", "screenquad", "blur", "invert"}, vertex))
            throw Failure("the vertex shader {} is not in the pack, and a VPFX pack cannot use the game's own. Put a "
                          "copy of it in",
                          quote(vertex));
        pass.varyings["oneTexel"] = {Expression::of("1.0 / #0", {{Expression::OtherValue, "InSize"}}), vec2Type};
        if (const auto direction = numbers.find(numbers.contains("BlurDir") ? "BlurDir" : "BlurConfig.0");
            direction != numbers.end())
            pass.varyings["sampleStep"] = {Expression::of("#0 / #1", {valueOfNumbers(direction->second, vec2Type).code,
                                                                      {Expression::OtherValue, "InSize"}}),
                                           vec2Type};
    }

    void addPass(const json::Node& described) {
        EffectPass pass{.host = Host::Minecraft};
        addShaders(pass, described, addInputs(pass, described));
        const std::string output = stringAt(described, {"outtarget", "output"});
        const auto target = targets_.find(std::string(withoutSpace(output)));
        if (target == targets_.end())
            throw Failure("a pass draws to {}, which is not among the effect's `targets`. Of the game's targets, VPFX "
                          "has only the main one",
                          quote(output));
        pass.size = target->second.size;
        target->second.picture = Picture::drawnBy(effect_.passes.size());
        effect_.passes.push_back(std::move(pass));
    }

    /// A number that every pass agrees on becomes a setting.
    void makeParameters() {
        std::map<std::string, std::set<std::optional<double>>> texts;
        for (const EffectPass& pass : effect_.passes)
            for (const auto& [name, value] : pass.values)
                texts[name].insert(value.number);
        for (const auto& [name, all] : texts) {
            if (all.size() > 1 || all.contains(std::nullopt))
                continue;
            const double value = **all.begin();
            effect_.parameters.push_back(
                {name, floatType, "", {rangeAround(value, value / 2, value == 0 ? 1 : value * 1.5)}});
            for (EffectPass& pass : effect_.passes)
                pass.values.erase(name);
        }
    }

    Collection& files_;
    const std::string& path_;
    SloppyJson graph_;
    std::vector<std::string> names_;
    std::map<std::string, GameTarget> targets_;
    Effect effect_;
};

} // namespace

Effect readMinecraft(Collection& files, const std::string& path, const VpfxProfile& profile) {
    return MinecraftReader(files, path, profile).run();
}

} // namespace vpfx::port
