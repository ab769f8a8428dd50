#include "core/hosts/minecraft_effect.hpp"

#include "core/hosts/block_values.hpp"
#include "core/hosts/credits.hpp"
#include "core/hosts/minecraft_shaders.hpp"
#include "core/image/png.hpp"
#include "core/port/glsl_text.hpp"
#include "core/port/value_lists.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx::port {

namespace {

constexpr int formatWithQuadUpright = 4;

const ValueBlock* blockOf(const GivenToPass& given, std::string_view name) {
    return given.pass ? given.pass->block(name) : nullptr;
}

[[noreturn]] void refuseMissingShader(const ResourceId& id) {
    throw Failure(
        "the shader {} is not in the pack. If it is the game's own, put a copy of it in: a VPFX pack cannot use those",
        quote(id.text()));
}

/// What the game's own vertex shaders give, where a resource pack leans on one.
void supplyGamesVaryings(EffectPass& pass, const GivenToPass& given) {
    const auto inTexels = [](const Expression& step) {
        return Value{Expression::of("#0 / #1", {step, {Expression::OtherValue, "InSize"}}), vec2Type};
    };
    pass.varyings["oneTexel"] = inTexels("1.0");
    if (given.uniforms.contains("BlurDir"))
        pass.varyings["sampleStep"] = inTexels(valueOfNumbers({vec2Type, given.uniforms.at("BlurDir")}).code);
    else if (const ValueBlock* blur = blockOf(given, "BlurConfig"))
        pass.varyings["sampleStep"] = inTexels(fillBlock(std::array{vec2Type}, blur)[0].value.code);
}

} // namespace

MinecraftEffect::MinecraftEffect(Collection& files, const std::string& path, const MinecraftFiles& pack,
                                 const VpfxProfile& profile)
    : files_(files), path_(path), pack_(pack),
      profile_(profile), targets_{{std::string(minecraft::mainId), GameTarget()}} {
    effect.values = valuesOf({Host::Minecraft, Host::OldGlsl}, profile);
    if (pack_.format < minecraft::formatWithBlocks)
        effect.values["GameTime"] = {"fract(vpfx_GameTime / 1200.0)", floatType};
    if (pack_.format < formatWithQuadUpright) { // it counts from the top of the screen
        effect.values.at("Position").code = Expression::of("(vec2(@corner.x, 1.0 - @corner.y) * @size)");
        effect.values.at("ProjMat").code =
            Expression::of("mat4(2.0 / @size.x, 0, 0, 0, 0, -2.0 / @size.y, 0, 0, 0, 0, 0, 0, -1, 1, 0, 1)");
    }
}

void MinecraftEffect::addTarget(const ResourceId& id, Size size, const Picture& cleared, bool lasts) {
    if (id.text() == minecraft::mainId)
        throw Failure(
            "{} has `main` among its `targets`, which hides the screen, so the game shows nothing of it. Take that out",
            quote(path_));
    const auto sideOf = [](std::uint32_t pixels) { return pixels == 0 ? Side() : Side{1, 1}.times(pixels); };
    targets_.emplace(id.text(), GameTarget{lasts ? Picture::earlier(id.text(), "", cleared.colour) : cleared,
                                           {sideOf(size.width), sideOf(size.height)}});
}

std::pair<Picture, std::string> MinecraftEffect::textureAt(const ResourceId& id) {
    const std::optional<std::string> path = pack_.find(id, minecraft::texturesFolder, ".png");
    if (!path)
        throw Failure(
            "the effect reads {}, which is neither a target of its own nor a texture in the resource pack. Of the "
            "game's targets, VPFX has only the main one",
            quote(id.text()));
    const Image header = pngHeader(effect.textures.emplace_back(files_.pictureAt(*path)).png);
    return {{Picture::Texture, effect.textures.size() - 1}, fmt::format("vec2({}, {})", header.width, header.height)};
}

Picture MinecraftEffect::depthOf(const ResourceId& id) const {
    const bool isReversed = pack_.format >= minecraft::formatWithVulkan;
    Picture depth = Picture::depth(sceneDepthTarget);
    depth.isOpenGlDepth = !isReversed;
    // Nothing draws a depth to a target of the effect's own.
    return id.text() == minecraft::mainId ? depth
                                          : Picture::flat(isReversed ? "vec4(0.0, 0.0, 0.0, 1.0)" : "vec4(1.0)");
}

void MinecraftEffect::addInput(EffectPass& pass, const std::string& sampler, const Read& read, GivenToPass& given) {
    const auto target = read.isTexture ? targets_.end() : targets_.find(read.id.text());
    auto [picture, size] =
        target == targets_.end() ? textureAt(read.id) : std::pair(target->second.picture, target->second.size.glsl());
    picture.sampling.filter = read.isLinear ? Filter::Linear : Filter::Nearest;
    given.sizes.push_back(size);
    pass.pictures[sampler] = read.isDepth ? depthOf(read.id) : picture;
}

void MinecraftEffect::addBlock(EffectPass& pass, const ForeignShader& shader, const Declaration& block,
                               const GivenToPass& given) const {
    constexpr int longestList = 4096;
    std::vector<glsl::Type> types;
    for (const Declaration::Variable& member : block.variables)
        if (const glsl::Type& type = types.emplace_back(shader.typeOf(member));
            type.base < glsl::Type::Bool || type.length < 0 || type.length > longestList)
            throw Failure("{} in the block {} is a struct or a very long list, which is not imported. Declare its "
                          "parts as numbers or vectors",
                          quote(member.name.text), quote(block.block));
    const std::vector<MemberValue> filled = fillBlock(types, blockOf(given, block.block));
    for (std::size_t at = 0; at < types.size(); ++at) {
        const std::string name(block.variables[at].name.text);
        Value& value = pass.values[name] = filled[at].value;
        if (block.block == samplerInfoBlock && at <= given.sizes.size() &&
            allOf(std::span(types).first(at + 1), [](const glsl::Type& type) { return type == vec2Type; }))
            value = at == 0 ? effect.values.at("OutSize") : Value{given.sizes[at - 1], vec2Type};
        else if (block.block == "Projection" && at == 0)
            value = effect.values.at("ProjMat");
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

void MinecraftEffect::addValues(EffectPass& pass, const ShaderText& source, const GivenToPass& given) const {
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
                effect.values.contains(name) || pass.values.contains(name) || name == "GameTime";
            if (pack_.format >= minecraft::formatWithBlocks && isGivenByOlderGames &&
                shader.useOf(name) == Liveness::Live)
                pass.gaps.push_back(
                    fmt::format("{} is outside any block, and the game of pack format {} gives such a uniform nothing. "
                                "Compare the picture with the original's",
                                quote(name), pack_.format));
            else if (given.uniforms.contains(name) && variable.type.base >= glsl::Type::Bool &&
                     variable.type.length == 0 && !effect.values.contains(name))
                pass.values.emplace(name, valueOfNumbers({variable.type, given.uniforms.at(name)}));
        }
    }
}

std::optional<ShaderText> MinecraftEffect::shaderOf(const ResourceId& id, Stage stage, std::string_view folder,
                                                    const GivenToPass& given) {
    if (const std::optional<std::string> path = pack_.find(id, folder, extensionOf(stage)))
        return minecraftShaderAt(*path, stage, pack_, files_);
    if (stage == Stage::Vertex && isGamesPlainVertexShader(id))
        return std::nullopt;
    if (!given.pass || !given.pass->shader(stage).isGames)
        refuseMissingShader(id);
    return gamesShaderFrom(*given.pass->shader(stage).file, stage, pack_, files_.limits);
}

void MinecraftEffect::addFragmentShader(EffectPass& pass, const ResourceId& id, std::string_view folder,
                                        const GivenToPass& given) {
    const bool hasTint = blockOf(given, "BlitConfig") != nullptr;
    const std::optional<ShaderText> copy =
        pack_.find(id, folder, ".fsh")
            ? std::nullopt
            : gamesCopyingShader(id, pass.pictures.contains("DiffuseSampler") ? "DiffuseSampler" : "InSampler",
                                 hasTint);
    pass.fragment = copy ? *copy : shaderOf(id, Stage::Fragment, folder, given).value_or(ShaderText());
    if (copy && pack_.format >= minecraft::formatWithBlocks && id.path == "post/blit" && !hasTint)
        pass.gaps.emplace_back(
            "the game's `blit` is given no `BlitConfig`, without which it draws black or fails. Here it copies");
    addCreditsIn(pass.fragment.bundled, effect.credits);
    addValues(pass, pass.fragment, given);
}

void MinecraftEffect::addShaders(EffectPass& pass, const ResourceId& vertex, const ResourceId& fragment,
                                 std::string_view folder, const GivenToPass& given) {
    pass.values.emplace("InSize", Value{given.sizes.empty() ? "vpfx_ViewSize" : given.sizes[0], vec2Type});
    addFragmentShader(pass, fragment, folder, given);
    pass.vertex = shaderOf(vertex, Stage::Vertex, folder, given);
    if (!pass.vertex)
        return supplyGamesVaryings(pass, given);
    pass.mayGiveOtherVaryings = false;
    if (pack_.format >= minecraft::formatWithShaderc)
        joinByLocation(*pass.vertex, pass.fragment, files_.limits);
    addValues(pass, *pass.vertex, given);
    // Later versions of the game give the quad from 0 to 1, and their shaders scale it.
    if (contains(replaceAll(pass.vertex->bundled, " ", ""), "Position.xy*OutSize"))
        pass.values["Position"] = {Expression::Corner, vec2Type};
}

void MinecraftEffect::addPass(EffectPass pass, const std::string& output, bool isClearedFirst) {
    const auto target = targets_.find(ResourceId(output).text());
    if (target == targets_.end())
        throw Failure("a pass draws to {}, which is not among the effect's `targets`. Of the game's targets, VPFX "
                      "has only the main one",
                      quote(output));
    if (const Picture& before = target->second.picture;
        !isClearedFirst && (before.kind != Picture::Colour || before.colour != zeros))
        pass.discarded = Discarded::Unknown;
    pass.size = target->second.size;
    target->second.picture = Picture::drawnBy(effect.passes.size());
    effect.lastWriters[target->first] = effect.passes.size();
    effect.passes.push_back(std::move(pass));
}

/// A number that every pass agrees on becomes a setting.
void MinecraftEffect::makeParameters() {
    std::map<std::string, std::set<std::optional<double>>> texts;
    for (const EffectPass& pass : effect.passes)
        for (const auto& [name, value] : pass.values)
            texts[name].insert(value.number);
    for (const auto& [name, all] : texts) {
        if (all.size() > 1 || all.contains(std::nullopt))
            continue;
        const double value = **all.begin();
        effect.parameters.push_back(
            {name, floatType, "", {rangeAround(value, value / 2, value == 0 ? 1 : value * 1.5)}});
        for (EffectPass& pass : effect.passes)
            pass.values.erase(name);
    }
}

Effect MinecraftEffect::finish() && {
    const Picture& screen = targets_.at(std::string(mainTarget)).picture;
    if (screen.kind != Picture::Drawn)
        throw Failure(
            "no pass of {} draws to `minecraft:main`, so it shows nothing by itself. Choose an effect that does",
            quote(path_));
    effect.passesAfterScreen = effect.passes.size() - 1 - screen.index;
    makeParameters();
    return std::move(effect);
}

} // namespace vpfx::port
