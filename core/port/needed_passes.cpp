#include "core/port/needed_passes.hpp"

#include "core/port/bundle.hpp"
#include "core/port/glsl_text.hpp"
#include "core/port/parameters.hpp"
#include "core/port/plain_words.hpp"
#include "core/port/varyings.hpp"
#include "core/port/words.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx::port {

namespace {

void addGapsOfSize(EffectPass& pass) {
    // No window is smaller.
    constexpr std::uint32_t smallestScreen = 64;
    const auto& [width, height] = pass.size;
    const double largest = std::max(width.pixels > 0 ? 0 : width.share, height.pixels > 0 ? 0 : height.share);
    if (largest > 1)
        pass.gaps.push_back(fmt::format(
            "the pass {} draws {:g} times as large as the screen, and VPFX at most as large. {}", quote(pass.name),
            largest,
            pass.host == Host::Libretro ? "Import it with a larger `--pixel-size`" : "Its finest detail is lost"));
    if (const std::uint32_t fixed = std::max(width.pixels, height.pixels); fixed > smallestScreen)
        pass.gaps.push_back(fmt::format("the pass {} has a side of {} pixels, and in VPFX none can be larger than the "
                                        "screen's. It differs only on a smaller screen",
                                        quote(pass.name), fixed));
}

Lookup lookupOf(const ForeignShader& shader, std::string_view name, std::string_view type) {
    if (type.ends_with("Shadow"))
        return Lookup::Comparison;
    const bool takesDirection = anyOf(shader.unit().nodes, [&](const glsl::Node& call) {
        const ReadFunction* function = readCalledBy(call);
        return function && (function->read == Read::Sample || function->read == Read::Level) &&
               call.children.size() > 1 && call[0].is(glsl::Node::Name, name) && call[1].type.rows == 3;
    });
    return takesDirection || type == "samplerCube" || type == "sampler3D" ? Lookup::Direction : Lookup::Flat;
}

/// For a sampler that is named like a function, as old shaders call theirs `texture`.
bool isOnlyCalled(const ForeignShader& shader, std::string_view name) {
    for (std::size_t at = 0; at < shader.words.size(); ++at)
        if (shader.words[at].is(name) && textAt(shader.words, at + 1) != "(" &&
            !shader.isDeclaredAt(shader.words[at].at))
            return false;
    return true;
}

class NeededPasses {
public:
    NeededPasses(const Effect& effect, const VpfxProfile& profile, const Limits& limits)
        : effect_(effect), profile_(profile), limits_(limits) {
        for (const Parameter& parameter : effect.parameters)
            common_.emplace(parameter.name,
                            Value{namesOf(parameter, profile).back(), parameter.type, "", Value::Setting});
        common_.insert(effect.values.begin(), effect.values.end());
    }

    std::map<std::size_t, ReadPass> readAll() && {
        std::set<std::size_t, std::greater<>> waiting{effect_.screenPass()};
        for (std::size_t index = 0; index < effect_.passes.size(); ++index)
            if (effect_.passes[index].isPacksOwn())
                waiting.insert(index);
        std::map<std::size_t, ReadPass> needed;
        while (!waiting.empty()) {
            const std::size_t index = waiting.extract(waiting.begin()).value();
            const ReadPass& read = needed.emplace(index, readPass(effect_.passes[index])).first->second;
            for (const auto& [name, wanted] : read.pictures)
                if (wanted.picture.isFromPass() && wanted.use != Liveness::None &&
                    !needed.contains(wanted.picture.index))
                    waiting.insert(wanted.picture.index);
        }
        return needed;
    }

private:
    ReadPass readPass(const EffectPass& pass) {
        ReadPass read{pass, pass.values};
        read.values.insert(common_.begin(), common_.end());
        if (!pass.origin)
            addGapsOfSize(read.pass);
        if (&pass == &effect_.passes[effect_.screenPass()])
            read.pass.gaps.insert(read.pass.gaps.end(), effect_.gaps.begin(), effect_.gaps.end());
        read.pass.pictures.emplace(openGlDepthPicture, Picture::depth(sceneDepthTarget));
        const ShaderText plainVertex{std::string(plainVertexFile), std::string(plainVertexText), PortExtent::Keep};
        const std::array<const ShaderText*, 2> sources{pass.vertex ? &*pass.vertex : &plainVertex, &pass.fragment};
        for (std::size_t stage = 0; stage < sources.size(); ++stage) {
            const ShaderText& source = *sources[stage];
            const std::string text =
                source.treatment == PortExtent::Whole ? inPlainWords(source.bundled, limits_) : source.bundled;
            read.shaders[stage] =
                std::make_unique<ForeignShader>(withoutHostLists(text), read.values, profile_, limits_);
            work_ += read.shaders[stage]->unit().work + read.shaders[stage]->words.size();
            if (work_ > 2 * limits_.allShaderTokens)
                refuseAt(&Limits::allShaderTokens, "the effect's shaders are too long together", limits_);
            if (source.treatment != PortExtent::Keep)
                findPictures(read, *read.shaders[stage]);
        }
        if (!pass.output.unchanged.empty())
            wantOwnPicture(read, pass.output.unchanged, Liveness::Possible);
        for (auto& [name, wanted] : read.pictures)
            if (wanted.picture.kind == Picture::Earlier)
                findWriter(wanted.picture);
        return read;
    }

    void findWriter(Picture& earlier) const {
        const auto writer = effect_.lastWriters.find(earlier.buffer);
        if (writer == effect_.lastWriters.end()) {
            earlier = Picture::flat(earlier.colour);
            return;
        }
        earlier.index = writer->second;
        if (earlier.colour != zeros && earlier.gap.empty())
            earlier.gap = fmt::format("{} starts as {} in its host, and as zeros in VPFX, so the first frames differ. "
                                      "If they matter, use that colour wherever it reads as zeros",
                                      quote(earlier.buffer), quote(earlier.colour));
    }

    /// One that the port's own code reads.
    static void wantOwnPicture(ReadPass& read, const std::string& name, Liveness use) {
        WantedPicture& wanted =
            read.pictures.try_emplace(name, WantedPicture{read.pass.pictures.at(name)}).first->second;
        wanted.use = std::max(wanted.use, use);
    }

    static void findPictures(ReadPass& read, const ForeignShader& shader) {
        const EffectPass& pass = read.pass;
        const auto want = [&](std::string_view name, std::string_view type) {
            const Liveness use = readNamed(name) && isOnlyCalled(shader, name) ? Liveness::None : shader.useOf(name);
            const bool isPossible =
                has(std::array{"sampler2D", "sampler2DRect", "sampler2DShadow", "samplerCube", "sampler3D"}, type);
            if (use == Liveness::Live && !isPossible)
                throw Failure("{} is a {}, and VPFX has only flat pictures of 8 bits a channel. Rewrite the shader to "
                              "read a `sampler2D`",
                              quote(name), quote(type));
            const auto known = pass.pictures.find(name);
            const Picture unknown{.gap =
                                      fmt::format("nothing says what {} shows, so the scene stands in. Give that input "
                                                  "a texture in the graph",
                                                  quote(name))};
            WantedPicture& wanted = read.pictures[std::string(name)];
            wanted = {known != pass.pictures.end() ? known->second : pass.otherPictures.value_or(unknown),
                      std::max(wanted.use, use), std::max(wanted.lookup, lookupOf(shader, name, type))};
        };
        for (const Declaration& declaration : shader.declarations)
            for (const Declaration::Variable& variable : declaration.variables)
                if (declaration.storage == Declaration::Uniform && variable.isSampler())
                    want(variable.name.text,
                         variable.type.length == 0 ? std::string_view(variable.writtenType) : "list of samplers");
        for (const std::string_view name : shader.undeclared())
            if (pass.pictures.contains(name) && !readNamed(name))
                want(name, "sampler2D");
        // Code that never runs is ported too, so even a value that is not used needs its picture.
        auto uses = shader.usesOf(read.values);
        for (const auto& [name, value] : read.values)
            for (const Expression::Part& part : value.code.parts)
                if (part.kind == Expression::PictureRead)
                    wantOwnPicture(read, part.text, uses[name]);
    }

    const Effect& effect_;
    const VpfxProfile& profile_;
    const Limits& limits_;
    Values common_;
    std::size_t work_ = 0;
};

} // namespace

std::map<std::size_t, ReadPass> readNeededPasses(const Effect& effect, const VpfxProfile& profile,
                                                 const Limits& limits) {
    if (effect.passes.size() > limits.passes)
        refuseAt(&Limits::passes, "the effect has too many passes", limits);
    return NeededPasses(effect, profile, limits).readAll();
}

} // namespace vpfx::port
