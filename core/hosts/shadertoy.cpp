#include "core/hosts/credits.hpp"
#include "core/hosts/frame_counter.hpp"
#include "core/hosts/host_words.hpp"
#include "core/hosts/noise.hpp"
#include "core/hosts/readers.hpp"
#include "core/hosts/sloppy_json.hpp"
#include "core/image/png.hpp"
#include "core/port/conditions.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace vpfx::port {

namespace {

constexpr int toyChannels = 4;

/// Shadertoy's own export is one shader or a list, its API wraps one in `Shader`, and a user's export has `shaders`.
const json::Node& onlyShaderIn(const json::Node& root, const std::string& path) {
    if (const json::Node* wrapped = memberAt(root, "Shader"))
        return *wrapped;
    const json::Node* list = root.is(json::Type::Array) ? &root : memberAt(root, "shaders");
    if (list && list->children.size() != 1)
        throw Failure("{} holds {}, and a pack is made of one. Export the one that you want by itself", quote(path),
                      counted(list->children.size(), "shader"));
    return list ? list->children.front() : root;
}

std::string kindOfInput(const json::Node& input) {
    return stringAt(input, {"type", "ctype"});
}

std::string fileOfInput(const json::Node& input) {
    return std::string(baseName(stringAt(input, {"filepath", "src"})));
}

/// How well an input does as the scene: a moving picture best, then a photograph, and the rest not at all.
int fitnessAsScene(const json::Node& input) {
    if (kindOfInput(input) == "webcam" || kindOfInput(input) == "video")
        return 2;
    return kindOfInput(input) == "texture" && !lower(fileOfInput(input)).ends_with(".png") ? 1 : 0;
}

/// Inputs with the same one show the same picture.
std::string sourceOfInput(const json::Node& input) {
    return fmt::format("{} {} {}", kindOfInput(input), stringAt(input, {"id"}), fileOfInput(input));
}

class ShadertoyReader {
public:
    ShadertoyReader(Collection& files, const std::string& path, const VpfxProfile& profile)
        : files_(files), path_(path),
          json_(path, files.textOf(path, &Limits::jsonMegabytes), files.limits, SloppyJson::ObjectOrList),
          shader_(onlyShaderIn(json_.root(), path)) {
        effect_.values = valuesOf({Host::Shadertoy}, profile);
    }

    Effect run() && {
        if (const json::Node* info = memberAt(shader_, "info")) {
            effect_.title = stringAt(*info, {"name"});
            effect_.credits = {.author = stringAt(*info, {"username"}),
                               .description = stringAt(*info, {"description"})};
        }
        readTabs();
        chooseScene();
        EffectPass common{.host = Host::Shadertoy};
        if (tabs_.size() > 1)
            common = addFrameCounter(effect_, "iFrame", std::move(common));
        for (const Tab& tab : tabs_)
            addPass(tab, common);
        if (effect_.credits.licence.empty()) // Shadertoy's terms give it to a shader that names no other
            effect_.credits.licence = "CC BY-NC-SA 3.0";
        return std::move(effect_);
    }

private:
    struct Tab {
        std::string name;
        const json::Node* described;
        std::string outputId;
    };

    void checkKeys(const json::Node& object) {
        for (const json::Node& member : object.children)
            if (object.is(json::Type::Object))
                listIfLost(WordList::Shadertoy, member.key, member.is(json::Type::String) ? member.text : member.raw(),
                           baseName(path_), effect_);
    }

    /// The buffers run in the order of their letters, and then the image.
    void readTabs() {
        std::optional<Tab> image;
        for (const json::Node* pass : itemsAt(shader_, "renderpass")) {
            checkKeys(*pass);
            const std::string type = stringAt(*pass, {"type"});
            const std::vector<const json::Node*> outputs = itemsAt(*pass, "outputs");
            const std::string outputId = outputs.empty() ? "" : stringAt(*outputs[0], {"id"});
            if (type == "image")
                image = {"Image", pass, ""};
            else if (type == "buffer")
                tabs_.push_back({replaceAll(stringAt(*pass, {"name"}), "Buf ", "Buffer "), pass, outputId});
            else if (type == "common")
                common_ = plainText(stringAt(*pass, {"code"}), path_);
            else if (type == "sound")
                effect_.remark("its Sound tab is left out");
            else if (type != "cubemap") // that is listed where it is read
                effect_.addGap(fmt::format("its tab of the type {} is not known here, and was left out", quote(type)));
        }
        if (!image)
            throw Failure("{} has no Image tab, so it draws nothing. Export the whole shader", quote(path_));
        if (tabs_.size() > toyChannels)
            throw Failure("{} has {} buffers, and Shadertoy has only A to D. Export it again", quote(path_),
                          tabs_.size());
        std::ranges::stable_sort(tabs_, {}, &Tab::name);
        tabs_.push_back(*image);
        addCreditsIn(stringAt(*image->described, {"code"}), effect_.credits);
        addCreditsIn(common_, effect_.credits);
    }

    void chooseScene() {
        int best = 0;
        for (const Tab& tab : tabs_)
            for (const json::Node* input : itemsAt(*tab.described, "inputs"))
                if (const int fitness = fitnessAsScene(*input); fitness > best) {
                    best = fitness;
                    scene_ = sourceOfInput(*input);
                }
        if (best == 0)
            effect_.remark("it reads no photograph, video or webcam, so it draws over the scene without showing it");
    }

    /// `reader` is among the tabs.
    [[nodiscard]] Picture bufferFor(const json::Node& input, const Tab& reader) const {
        const std::string id = stringAt(input, {"id"});
        const Tab* writer = findIf(tabs_, [&](const Tab& tab) { return !id.empty() && tab.outputId == id; });
        if (!writer) // `buffer00.png` is the thumbnail of Buffer A
            writer = findIf(tabs_, [&](const Tab& tab) {
                return tab.name.starts_with("Buffer ") &&
                       fileOfInput(input) == fmt::format("buffer0{}.png", tab.name.back() - 'A');
            });
        if (!writer)
            return Picture::flat(std::string(zeros));
        if (writer >= &reader)
            return Picture::earlier(writer->name, gapOfBuffer(*writer));
        return {Picture::Drawn, effect_.lastWriters.at(writer->name), {}, gapOfBuffer(*writer)};
    }

    [[nodiscard]] std::string gapOfBuffer(const Tab& buffer) const {
        const bool isKept = anyOf(std::span(tabs_.data(), &buffer + 1), [&](const Tab& reader) {
            return anyOf(itemsAt(*reader.described, "inputs"),
                         [&](const json::Node* input) { return stringAt(*input, {"id"}) == buffer.outputId; });
        });
        return isKept ? wideKeptFormatGap(buffer.name) : wideFormatGap(buffer.name);
    }

    /// The JSON holds no pictures, so each is looked for beside it.
    Picture textureFor(const json::Node& input, const std::string& sampler) {
        const auto [known, isNew] = textures_.try_emplace(sourceOfInput(input));
        const std::string file = fileOfInput(input);
        const std::string path = std::string(folderOf(path_)) + file;
        if (isNew && kindOfInput(input) == "texture" && !file.empty() && files_.holds(path)) {
            known->second = {Picture::Texture, effect_.textures.size()};
            effect_.textures.push_back(files_.pictureAt(path));
        } else if (isNew) {
            constexpr std::uint32_t noiseSize = 256;
            known->second =
                addNoise(effect_, sampler, noiseSize,
                         fmt::format("{} shows one of Shadertoy's own pictures, which the JSON does not hold, so "
                                     "noise stands in. Put your own picture in place of its PNG in textures/",
                                     quote(sampler)));
        }
        return known->second;
    }

    Picture pictureFor(const json::Node& input, const std::string& sampler, const Tab& reader) {
        const std::string kind = kindOfInput(input);
        const json::Node none;
        const json::Node& sampling = memberAt(input, "sampler") ? *memberAt(input, "sampler") : none;
        checkKeys(input);
        checkKeys(sampling);
        const bool isUpright = flagAt(sampling, "vflip");
        Picture picture;
        if (kind == "buffer") {
            picture = bufferFor(input, reader);
        } else if (sourceOfInput(input) == scene_) {
            picture.sampling.isFlipped = !isUpright;
        } else if (has(std::array{"texture", "video", "webcam", "cubemap", "volume"}, kind)) {
            picture = textureFor(input, sampler);
            picture.sampling.isFlipped = isUpright;
        } else {
            return Picture::flat(
                std::string(zeros),
                fmt::format("{} is an input of the type {}, which VPFX lacks. It is 0", quote(sampler), quote(kind)));
        }
        const std::string filter = stringAt(sampling, {"filter"});
        picture.sampling.filter = filter == "nearest" ? Filter::Nearest : Filter::Linear;
        picture.sampling.mipmaps = filter == "mipmap" ? Mipmaps::WhenAskedFor : Mipmaps::None;
        picture.sampling.wrap = stringAt(sampling, {"wrap"}) == "repeat" ? Wrap::Repeat : Wrap::Clamp;
        return picture;
    }

    [[nodiscard]] std::string resolutionOf(const Picture& picture) const {
        if (picture.kind != Picture::Texture)
            return picture.kind == Picture::Colour ? "vec3(0.0)" : "vec3(vpfx_ViewSize, 1.0)";
        const Image header = pngHeader(effect_.textures[picture.index].png);
        return fmt::format("vec3({}, {}, 1)", header.width, header.height);
    }

    [[nodiscard]] ShaderText shaderOf(const Tab& tab) const {
        constexpr std::string_view commonFile = "shaders/common.glsl";
        std::string text = plainText(stringAt(*tab.described, {"code"}), path_);
        if (!isBlank(common_))
            text.insert(0, fmt::format("#include \"{}\"\n\n", commonFile));
        const auto findCommon = [&](const std::string& /*includer*/, const IncludeLine& line) {
            return line.written == commonFile ? std::optional(Included{"Common", std::string(commonFile), common_})
                                              : std::nullopt;
        };
        const std::string file = shaderNameFor(tab.name, Stage::Fragment);
        return {file,
                settle(bundle({tab.name, file, text}, findCommon, files_.limits), macrosOfShadertoy(), files_.limits)};
    }

    void addPass(const Tab& tab, EffectPass pass) {
        pass.name = tab.name;
        pass.fragment = shaderOf(tab);
        pass.discarded = &tab == &tabs_.back() ? Discarded::Cleared : Discarded::Unknown;
        addCreditsIn(pass.fragment.bundled, effect_.credits);
        std::vector<std::string> resolutions;
        for (int channel = 0; channel < toyChannels; ++channel) {
            const std::string sampler = fmt::format("iChannel{}", channel);
            Picture& picture = pass.pictures[sampler] = Picture::flat("vec4(0.0, 0.0, 0.0, 1.0)");
            for (const json::Node* input : itemsAt(*tab.described, "inputs"))
                if (stringAt(*input, {"channel"}) == std::to_string(channel))
                    picture = pictureFor(*input, sampler, tab);
            resolutions.push_back(resolutionOf(picture));
        }
        Value& sizes = pass.values["iChannelResolution"] = effect_.values.at("iChannelResolution");
        sizes.code = fmt::format("vec3[]({})", join(resolutions, ", "));
        sizes.gap.clear();
        effect_.lastWriters[tab.name] = effect_.passes.size();
        effect_.passes.push_back(std::move(pass));
    }

    Collection& files_;
    const std::string& path_;
    const SloppyJson json_;
    const json::Node& shader_;
    std::vector<Tab> tabs_;
    std::string common_;
    std::string scene_;                       ///< The source of the inputs that show it.
    std::map<std::string, Picture> textures_; ///< By source.
    Effect effect_;
};

} // namespace

Effect readShadertoy(Collection& files, const std::string& path, const VpfxProfile& profile) {
    return ShadertoyReader(files, path, profile).run();
}

} // namespace vpfx::port
