#include "cli/commands.hpp"
#include "cli/drawing.hpp"
#include "core/render/pictures.hpp"
#include "core/scene/layers.hpp"

namespace vpfx::cli {

namespace {

constexpr std::string_view frameMark = "{frame}";

class Preview {
public:
    Preview(Session& session, const Limits& limits)
        : session_(session), options_(session.options), limits_(limits), output_(options_.output) {
        if (output_.empty() && options_.dump.empty() && options_.sheet.empty() && options_.expect.empty())
            output_ = "preview.png";
        std::optional<Image> input = readPicture("--input", options_.input);
        reference_ = readPicture("--expect", options_.expect);
        const std::optional<Image>& model = input ? input : reference_;
        request_ = requestFrom(session, model ? Size{model->width, model->height} : Size{1280, 720});
        request_.input = std::move(input);
        request_.keepPassImages = !options_.dump.empty();
    }

    Rendering draw(const Facts& facts) {
        const bool single = !output_.empty() || !options_.dump.empty() || reference_;
        Rendering rendering;
        if (single) {
            rendering = session_.renderer.render(facts.linked().value(), limits_, request_);
            if (rendering.failure || rendering.limit)
                return rendering;
            saveFrames(facts, rendering);
        }
        if (options_.sheet.empty())
            return rendering;
        Rendering sheet = session_.renderer.render(facts.linked().value(), limits_, sheetRequest());
        if (!sheet.failure && !sheet.limit)
            save(options_.sheet, contactSheet(sheet.frames));
        if (!single || sheet.failure || sheet.limit)
            return sheet;
        std::move(sheet.frames.begin(), sheet.frames.end(), std::back_inserter(rendering.frames));
        return rendering;
    }

private:
    std::optional<Image> readPicture(std::string_view flag, const std::string& name) {
        if (name.empty())
            return std::nullopt;
        session_.workspace.noteRead(toPath(name));
        for (const std::string& written : {output_, options_.sheet})
            session_.guard(toPath(written));
        const std::string bytes = readFile(toPath(name), limits_.renderMegabytes * megabyte / 4);
        // Each pixel of the screen costs at least 64 bytes to render.
        const Image header = pngHeader(bytes);
        if (header.area() > std::min(limits_.imageMegapixels * 1'000'000, limits_.renderMegabytes * megabyte / 16))
            throw Failure("{}: {} is too large, at {}x{}. Scale it down, or raise `image-megapixels` and "
                          "`render-megabytes` under [limits]",
                          flag, name, header.width, header.height);
        DecodedPng picture = decodePng(bytes, Pixels::Keep);
        if (const std::string_view kind = recognise(bytes); !picture.error.empty())
            throw Failure("{}: {} is {}. Save it as a PNG", flag, name,
                          bytes.starts_with("\x89PNG") ? "damaged"
                          : kind.empty()               ? "not a PNG"
                                                       : kind);
        return std::move(picture.image);
    }

    [[nodiscard]] RenderRequest sheetRequest() const {
        RenderRequest request{parseSize(options_.size, smallScreen),
                              {},
                              1,
                              request_.time,
                              std::nullopt,
                              request_.device,
                              request_.timeout};
        for (const auto& [name, layer] : builtinLayers()) {
            // A torch shows little by day.
            SceneChoice scene = name == "torch" ? SceneChoice{"night + torch", {*builtinLayer("night"), layer}}
                                                : SceneChoice{std::string(name), {layer}};
            scene.layers.insert(scene.layers.end(), request_.scenes[0].layers.begin(), request_.scenes[0].layers.end());
            request.scenes.push_back(std::move(scene));
        }
        return request;
    }

    void save(const std::string& name, const Image& image) {
        session_.write(toPath(name), encodePng(image));
        session_.tell("wrote " + name);
    }

    void saveFrames(const Facts& facts, Rendering& rendering) {
        const Frame& last = rendering.frames.back();
        if (request_.input &&
            anyOf(facts.usage().capabilities, [](const auto& use) { return use.first.ends_with("_depth"); }))
            session_.tell("a screenshot has no depth, so this pack was given the built-in world's, which does not "
                          "match the picture");
        for (std::size_t at = 0; contains(output_, frameMark) && at < rendering.frames.size(); ++at)
            save(replaceAll(output_, frameMark, fmt::format("{:04}", at + 1)), rendering.frames[at].after);
        if (!output_.empty() && !contains(output_, frameMark))
            save(output_, last.after);
        if (!options_.dump.empty()) {
            for (const Pass& pass : facts.pack.passes) {
                const std::string name = asResourcePath(replaceAll(pass.name().substr(0, 60), "/", "_"));
                session_.write(toPath(options_.dump) / fmt::format("{:02}-{}.png", pass.index + 1, name),
                               encodePng(last.passes[pass.index].image));
            }
            session_.tell(fmt::format("wrote {} into {}", counted(last.passes.size(), "picture"), options_.dump));
        }
        if (reference_)
            rendering.comparison = compareWithReference(last.after);
    }

    Comparison compareWithReference(const Image& picture) {
        const fs::path beside = toPath(output_.empty() ? options_.expect : replaceAll(output_, frameMark, "last"))
                                    .replace_extension(".diff.png");
        Comparison comparison{options_.expect, toText(beside), {}, options_.tolerance};
        const Image marked = compare(picture, *reference_, comparison);
        if (comparison.differing > 0)
            save(comparison.differenceFile, marked);
        return comparison;
    }

    Session& session_;
    const Options& options_;
    const Limits& limits_;
    std::string output_;
    std::optional<Image> reference_;
    RenderRequest request_;
};

} // namespace

Status renderCommand(Session& session) {
    session.workspace.compiler.warmUp();
    const PackLocation pack = session.namedPack();
    const Settings settings = session.workspace.settingsFor(pack);
    std::unique_ptr<PackText> text = session.workspace.start(session.workspace.read(pack, settings), settings);
    Preview preview(session, settings.limits);
    session.renderer.requireDevice(session.options.device);
    Reporter reporter(session, "");
    AnalysisPointer analysis = session.workspace.finish(std::move(text));
    if (drawable(session, reporter, pack, *analysis))
        analysis = session.workspace.withRendering(*analysis, preview.draw(analysis->facts));
    const Facts& facts = analysis->facts;
    const bool failed = facts.rendering && (facts.rendering->failure || facts.rendering->limit);
    if (!reporter.add(pack, *analysis).reaches(settings.failOn) && failed)
        reporter.trouble(
            pack.shown +
            " could not be drawn, for a reason that your settings hide. Run again without ignoring R101 and Z106");
    return reporter.finish();
}

} // namespace vpfx::cli
