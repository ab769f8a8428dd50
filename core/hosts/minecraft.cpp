#include "core/hosts/block_values.hpp"
#include "core/hosts/credits.hpp"
#include "core/hosts/host_words.hpp"
#include "core/hosts/minecraft_shaders.hpp"
#include "core/hosts/readers.hpp"
#include "core/hosts/sloppy_json.hpp"
#include "core/image/png.hpp"
#include "core/port/foreign_shader.hpp"
#include "core/port/glsl_text.hpp"
#include "core/port/value_lists.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

#include <cmath>

namespace vpfx::port {

namespace {

/// The last pack format that takes an effect of this shape.
int newestFormatFor(const json::Node& effect) {
    constexpr int oldestSchema = 34;
    constexpr int withLooseUniforms = 55;
    int newest = std::numeric_limits<int>::max();
    for (const json::Node* pass : itemsAt(effect, "passes")) {
        if (memberAt(*pass, "intarget"))
            return oldestSchema;
        if (memberAt(*pass, "program") || pass->find("uniforms", json::Type::Array))
            newest = withLooseUniforms;
    }
    return newest;
}

Picture clearedTo(const std::vector<double>& colour) {
    std::array<std::int64_t, 4> levels{};
    constexpr std::array shiftsInArgb{16, 8, 0, 24};
    for (std::size_t at = 0; at < levels.size() && (colour.size() == 1 || colour.size() == 4); ++at) {
        const double number = colour.size() == 1
                                  ? std::trunc(colour[0])
                                  : std::floor(255.0F * static_cast<float>(std::clamp(colour[at], -1e6, 1e6)));
        levels[at] =
            static_cast<std::int64_t>(std::fmod(number, 4294967296.0)) >> (colour.size() == 1 ? shiftsInArgb[at] : 0) &
            255;
    }
    if (levels == decltype(levels){})
        return Picture::flat("vec4(0.0)");
    return Picture::flat(fmt::format("vec4({}, {}, {}, {}) / 255.0", levels[0], levels[1], levels[2], levels[3]));
}

std::vector<TypedNumbers> valuesInList(const std::vector<const json::Node*>& list) {
    std::vector<TypedNumbers> values;
    for (const json::Node* item : list) {
        const std::string type = stringAt(*item, {"type"});
        TypedNumbers& value = values.emplace_back(
            TypedNumbers{typeCalled(type == "matrix4x4" ? "mat4" : type), numbersAt(*item, "value")});
        if (!has(std::array{"int", "float", "vec2", "vec3", "ivec3", "vec4", "matrix4x4"}, type) ||
            value.numbers.size() != std::size_t{value.type.rows} * value.type.columns)
            throw Failure(
                "a value of the type {} has {}, and the game refuses that too. Correct its `type` or its `value`",
                quote(type), counted(value.numbers.size(), "number"));
        // The game lists a matrix row by row.
        for (std::size_t row = 0; row < value.type.columns; ++row)
            for (std::size_t column = 0; column < row; ++column)
                std::swap(value.numbers[4 * row + column], value.numbers[4 * column + row]);
    }
    return values;
}

class MinecraftReader {
public:
    MinecraftReader(Collection& files, const std::string& path, const VpfxProfile& profile)
        : files_(files), path_(path), profile_(profile),
          graph_(path, files.textOf(path, &Limits::jsonMegabytes), files.limits),
          pack_(files, path, newestFormatFor(graph_.root())) {
        effect_.values = valuesOf({Host::Minecraft, Host::OldGlsl}, profile);
        if (pack_.format < formatWithBlocks)
            effect_.values["GameTime"] = {"fract(vpfx_GameTime / 1200.0)", floatType};
        if (pack_.format < formatWithQuadUpright) { // it counts from the top of the screen
            effect_.values.at("Position").code = Expression::of("(vec2(@corner.x, 1.0 - @corner.y) * @size)");
            effect_.values.at("ProjMat").code =
                Expression::of("mat4(2.0 / @size.x, 0, 0, 0, 0, -2.0 / @size.y, 0, 0, 0, 0, 0, 0, -1, 1, 0, 1)");
        }
    }

    Effect run() && {
        checkKeys(graph_.root());
        readTargets();
        const std::vector<const json::Node*> passes = itemsAt(graph_.root(), "passes");
        if (passes.size() > files_.limits.passes)
            refuseAt(&Limits::passes, "the effect has too many passes", files_.limits);
        for (const json::Node* pass : passes)
            addPass(*pass);
        const Picture& screen = targets_.at(std::string(mainTarget)).picture;
        if (screen.kind != Picture::Drawn)
            throw Failure(
                "no pass of {} draws to `minecraft:main`, so it shows nothing by itself. Choose an effect that does",
                quote(path_));
        effect_.passesAfterScreen = effect_.passes.size() - 1 - screen.index;
        makeParameters();
        return std::move(effect_);
    }

private:
    struct GameTarget {
        Picture picture; ///< What it holds now.
        Dimensions size{};
    };
    /// What a pass's shaders are given.
    struct Given {
        const json::Node& described;
        std::vector<std::string> sizes{};                      ///< Of each input.
        std::map<std::string, std::vector<double>> uniforms{}; ///< Those outside any block.
    };

    /// The game ignores a key that it does not know, and so does this reader, but for one that differs only in case.
    void checkKeys(const json::Node& node) {
        const bool hasNamesAsKeys = node.key == "targets" || node.key == "uniforms";
        for (const json::Node& member : node.children) {
            if (!node.is(json::Type::Object) || hasNamesAsKeys || lookUp(WordList::MinecraftEffect, member.key))
                checkKeys(member);
            else if (lookUp(WordList::MinecraftEffect, lower(member.key)))
                effect_.addGap(fmt::format("the game ignores the key {}, which was read here as {}. Take it out of the "
                                           "original, and import that again",
                                           quote(member.key), quote(lower(member.key))));
            else
                effect_.remark(
                    fmt::format("the key {} is not one of the game's, which ignores it too", quote(member.key)));
        }
    }

    void readTargets() {
        for (const json::Node* target : itemsAt(graph_.root(), "targets")) {
            const bool isListed = target->key.empty();
            const std::string listed = target->is(json::Type::String) ? target->text : stringAt(*target, {"name"});
            const std::string& name = isListed ? listed : target->key;
            const auto sideOf = [&](std::string_view key) {
                const std::vector<double> pixels = numbersAt(*target, key);
                return pixels.empty() ? Side() : Side{1, 1}.times(pixels[0]);
            };
            // In the oldest format, every target lasts from frame to frame.
            const bool lasts = isListed || flagAt(*target, "persistent");
            const std::string id = GameId(name).text();
            const Picture cleared = clearedTo(numbersAt(*target, "clear_color"));
            targets_.emplace(id, GameTarget{lasts ? Picture::earlier(id, "", cleared.colour) : cleared,
                                            {sideOf("width"), sideOf("height")}});
        }
        if (!targets_.emplace(mainTarget, GameTarget()).second)
            throw Failure("{} has `main` among its `targets`, which hides the screen, so the game shows nothing of it. "
                          "Take that out",
                          quote(path_));
    }

    /// Gives its size too.
    std::pair<Picture, std::string> textureAt(const GameId& id) {
        const std::optional<std::string> path = pack_.find(id, "textures/effect/", ".png");
        if (!path)
            throw Failure(
                "the effect reads {}, which is neither a target of its own nor a texture in the resource pack. Of the "
                "game's targets, VPFX has only the main one",
                quote(id.text()));
        const Image header = pngHeader(effect_.textures.emplace_back(files_.pictureAt(*path)).png);
        return {{Picture::Texture, effect_.textures.size() - 1},
                fmt::format("vec2({}, {})", header.width, header.height)};
    }

    [[nodiscard]] Picture depthOf(const GameId& id) const {
        const bool isReversed = pack_.format >= formatWithReversedDepth;
        Picture depth = Picture::depth(sceneDepthTarget);
        depth.isOpenGlDepth = !isReversed;
        // Nothing draws a depth to a target of the effect's own.
        return id.isGames("main") ? depth : Picture::flat(isReversed ? "vec4(0.0, 0.0, 0.0, 1.0)" : "vec4(1.0)");
    }

    /// `input` says how it is sampled, and for the newer formats whether it is the depth.
    void addInput(EffectPass& pass, const std::string& sampler, std::string_view written, const json::Node& input,
                  Given& given) {
        const bool namesDepth = pack_.format < formatWithBlocks && written.ends_with(":depth");
        const GameId id(namesDepth ? written.substr(0, written.rfind(':')) : written);
        const auto target = memberAt(input, "location") ? targets_.end() : targets_.find(id.text());
        auto [picture, size] =
            target == targets_.end() ? textureAt(id) : std::pair(target->second.picture, target->second.size.glsl());
        picture.sampling.filter =
            flagAt(input, "bilinear") || flagAt(input, "use_linear_filter") ? Filter::Linear : Filter::Nearest;
        const std::vector<double> width = numbersAt(input, "width");
        const std::vector<double> height = numbersAt(input, "height");
        const bool isAsWritten =
            target == targets_.end() && pack_.format < formatWithBlocks && !width.empty() && !height.empty();
        given.sizes.push_back(isAsWritten ? fmt::format("vec2({}, {})", floatText(width[0]), floatText(height[0]))
                                          : size);
        pass.pictures[sampler] = namesDepth || flagAt(input, "use_depth_buffer") ? depthOf(id) : picture;
    }

    void addInputs(EffectPass& pass, Given& given) {
        const json::Node& described = given.described;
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
        pass.values.emplace("InSize", Value{given.sizes.empty() ? "vpfx_ViewSize" : given.sizes[0], vec2Type});
    }

    void addBlock(EffectPass& pass, const ForeignShader& shader, const Declaration& block, const Given& given) const {
        constexpr int longestList = 4096;
        std::vector<glsl::Type> types;
        for (const Declaration::Variable& member : block.variables)
            if (const glsl::Type& type = types.emplace_back(shader.typeOf(member));
                type.base < glsl::Type::Bool || type.length < 0 || type.length > longestList)
                throw Failure("{} in the block {} is a struct or a very long list, which is not imported. Declare its "
                              "parts as numbers or vectors",
                              quote(member.name.text), quote(block.block));
        const json::Node* blocks = memberAt(given.described, "uniforms");
        const std::vector<TypedNumbers> values = blocks && blocks->find(block.block)
                                                     ? valuesInList(itemsAt(*blocks, block.block))
                                                     : std::vector<TypedNumbers>();
        const std::vector<MemberValue> filled = fillBlock(types, values, pack_.format < formatWithShaderc);
        for (std::size_t at = 0; at < types.size(); ++at) {
            const std::string name(block.variables[at].name.text);
            Value& value = pass.values[name] = filled[at].value;
            if (block.block == samplerInfoBlock && at <= given.sizes.size() &&
                allOf(std::span(types).first(at + 1), [](const glsl::Type& type) { return type == vec2Type; }))
                value = at == 0 ? effect_.values.at("OutSize") : Value{given.sizes[at - 1], vec2Type};
            else if (block.block == "Projection" && at == 0)
                value = effect_.values.at("ProjMat");
            else if (given.uniforms.contains(name))
                value = valueOfNumbers({types[at], given.uniforms.at(name)});
            else if (!filled[at].fits)
                value = {value.code, value.type,
                         fmt::format("the values for the block {} do not fit it at {}: by their order, types or count, "
                                     "that gets none of its own. "
                                     "It is 0 where one is missing; give it the value that you want",
                                     quote(block.block), quote(name))};
        }
    }

    void addValues(EffectPass& pass, const ShaderText& source, const Given& given) const {
        const ForeignShader shader(source.bundled, {}, profile_, files_.limits);
        for (const Declaration& declaration : shader.declarations) {
            if (declaration.storage != Declaration::Uniform || declaration.block == globalsBlock ||
                declaration.hasInstanceName)
                continue;
            if (!declaration.block.empty()) {
                addBlock(pass, shader, declaration, given);
                continue;
            }
            for (const Declaration::Variable& variable : declaration.variables) {
                const std::string name(variable.name.text);
                const bool isGivenByOlderGames =
                    effect_.values.contains(name) || pass.values.contains(name) || name == "GameTime";
                if (pack_.format >= formatWithBlocks && isGivenByOlderGames && shader.useOf(name) == Liveness::Live)
                    pass.gaps.push_back(fmt::format(
                        "{} is outside any block, and the game of pack format {} gives such a uniform nothing. "
                        "Compare the picture with the original's",
                        quote(name), pack_.format));
                else if (given.uniforms.contains(name) && variable.type.base >= glsl::Type::Bool &&
                         variable.type.length == 0 && !effect_.values.contains(name))
                    pass.values.emplace(name, valueOfNumbers({variable.type, given.uniforms.at(name)}));
            }
        }
    }

    static void addLooseUniforms(const json::Node& owner, Given& given) {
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

    void addShaders(EffectPass& pass, Given& given) {
        const std::string_view folder = memberAt(given.described, "intarget") ? "shaders/program/" : "shaders/";
        GameId fragment(stringAt(given.described, {"fragment_shader", "program", "name"}));
        GameId vertex(stringAt(given.described, {"vertex_shader"}));
        pass.name = baseName(fragment.path);
        addLooseUniforms(given.described, given);
        if (const std::optional<std::string> path =
                memberAt(given.described, "fragment_shader") ? std::nullopt : pack_.find(fragment, folder, ".json")) {
            const SloppyJson program(*path, files_.textOf(*path, &Limits::jsonMegabytes), files_.limits);
            addLooseUniforms(program.root(), given);
            vertex = GameId(stringAt(program.root(), {"vertex"}));
            if (memberAt(program.root(), "fragment"))
                fragment = GameId(stringAt(program.root(), {"fragment"}));
            if (const json::Node* blend = memberAt(program.root(), "blend"))
                readBlending(*blend, pass);
        }
        const auto missing = [](const GameId& id) {
            return Failure("the shader {} is not in the pack. If it is the game's own, put a copy of it in: a VPFX "
                           "pack cannot use those",
                           quote(id.text()));
        };
        const json::Node* blocks = memberAt(given.described, "uniforms");
        if (const std::optional<std::string> path = pack_.find(fragment, folder, ".fsh"))
            pass.fragment = minecraftShaderAt(*path, Stage::Fragment, pack_, files_);
        else if (const std::optional<ShaderText> games = gamesFragmentShader(
                     fragment, pass.pictures.contains("DiffuseSampler") ? "DiffuseSampler" : "InSampler",
                     blocks && blocks->find("BlitConfig")))
            pass.fragment = *games;
        else
            throw missing(fragment);
        if (pack_.format >= formatWithBlocks && fragment.isGames("post/blit") &&
            !pack_.find(fragment, folder, ".fsh") && !(blocks && blocks->find("BlitConfig")))
            pass.gaps.emplace_back(
                "the game's `blit` is given no `BlitConfig`, without which it draws black or fails. Here it copies");
        addCreditsIn(pass.fragment.bundled, effect_.credits);
        addValues(pass, pass.fragment, given);

        if (const std::optional<std::string> path = pack_.find(vertex, folder, ".vsh")) {
            pass.vertex = minecraftShaderAt(*path, Stage::Vertex, pack_, files_);
            pass.mayGiveOtherVaryings = false;
            if (pack_.format >= formatWithShaderc)
                joinByLocation(*pass.vertex, pass.fragment, files_.limits);
            addValues(pass, *pass.vertex, given);
            // Later versions of the game give the quad from 0 to 1, and their shaders scale it.
            if (contains(replaceAll(pass.vertex->bundled, " ", ""), "Position.xy*OutSize"))
                pass.values["Position"] = {Expression::Corner, vec2Type};
        } else if (isGamesPlainVertexShader(vertex)) {
            supplyGamesVaryings(pass, given);
        } else {
            throw missing(vertex);
        }
    }

    /// What the game's own vertex shaders give, where a resource pack leans on one.
    static void supplyGamesVaryings(EffectPass& pass, const Given& given) {
        const auto inTexels = [](const Expression& step) {
            return Value{Expression::of("#0 / #1", {step, {Expression::OtherValue, "InSize"}}), vec2Type};
        };
        pass.varyings["oneTexel"] = inTexels("1.0");
        const json::Node* blocks = memberAt(given.described, "uniforms");
        if (given.uniforms.contains("BlurDir"))
            pass.varyings["sampleStep"] = inTexels(valueOfNumbers({vec2Type, given.uniforms.at("BlurDir")}).code);
        else if (blocks && blocks->find("BlurConfig"))
            pass.varyings["sampleStep"] = inTexels(
                fillBlock(std::array{vec2Type}, valuesInList(itemsAt(*blocks, "BlurConfig")), true)[0].value.code);
    }

    void addPass(const json::Node& described) {
        EffectPass pass{.host = Host::Minecraft};
        Given given{described};
        addInputs(pass, given);
        addShaders(pass, given);
        const std::string output = stringAt(described, {"outtarget", "output"});
        const auto target = targets_.find(GameId(output).text());
        if (target == targets_.end())
            throw Failure("a pass draws to {}, which is not among the effect's `targets`. Of the game's targets, VPFX "
                          "has only the main one",
                          quote(output));
        // Only the oldest format clears a target before each pass.
        if (const Picture& before = target->second.picture;
            !memberAt(described, "intarget") && (before.kind != Picture::Colour || before.colour != zeros))
            pass.discarded = Discarded::Unknown;
        pass.size = target->second.size;
        target->second.picture = Picture::drawnBy(effect_.passes.size());
        effect_.lastWriters[target->first] = effect_.passes.size();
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
    const VpfxProfile& profile_;
    SloppyJson graph_;
    ResourcePack pack_;
    std::map<std::string, GameTarget> targets_; ///< By their ids, each with its namespace.
    Effect effect_;
};

} // namespace

Effect readMinecraft(Collection& files, const std::string& path, const VpfxProfile& profile) {
    return MinecraftReader(files, path, profile).run();
}

} // namespace vpfx::port
