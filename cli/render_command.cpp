#include "cli/commands.hpp"
#include "cli/drawing.hpp"
#include "core/render/contact_sheet.hpp"
#include "core/render/pictures.hpp"
#include "core/scene/layers.hpp"

#include <cmath>

namespace vpfx::cli {

namespace {

bool readsDepthOfWorld(const Pass& pass) {
    return anyOf(pass.inputs, [](const Input& input) {
        return input.reads &&
               (input.reads->kind == ImageKind::SceneDepth || input.reads->kind == ImageKind::ShadowDepth);
    });
}

constexpr std::string_view frameMark = "{frame}";
constexpr std::string_view sceneMark = "{scene}";

/// A PNG under another format's name would not open, or would mislead.
void requirePngName(std::string_view flag, const std::string& name) {
    constexpr auto otherFormats = std::to_array<std::string_view>(
        {".avif", ".bmp", ".dds", ".exr", ".gif", ".hdr", ".heic", ".heif", ".ico", ".jfif", ".jpe",  ".jpeg", ".jpg",
         ".jxl",  ".pbm", ".pgm", ".pnm", ".ppm", ".psd", ".qoi",  ".svg",  ".tga", ".tif",  ".tiff", ".webp"});
    const std::string extension = lower(toText(toPath(name).extension()));
    if (has(otherFormats, extension))
        throw Failure("{}: render writes PNG pictures, not {}. Name it {}{}", flag, extension,
                      toText(toPath(name).replace_extension(".png")),
                      extension == ".gif" ? ". For a moving picture, use \"Save a clip\" in `vpfx-lint preview`" : "");
}

/// Whether a picture would be visibly stretched to fill a screen.
bool hasOtherShape(const Image& picture, Size screen) {
    const double ratio = static_cast<double>(picture.width) * screen.height / picture.height / screen.width;
    return std::abs(ratio - 1) > 0.02;
}

/// Draws the pictures that the command line asks for, and writes each as soon as it is drawn.
class Pictures {
public:
    Pictures(Session& session, const Limits& limits)
        : session_(session), options_(session.options), limits_(limits), output_(options_.output) {
        if (output_.empty() && options_.dump.empty() && options_.sheet.empty() && options_.expect.empty())
            output_ = "preview.png";
        const std::optional<Image> input = readPicture("--input", options_.input, screenshotFrom);
        shots_ = shotsFrom(session, input ? Size{input->width, input->height} : Size{1280, 720});
        if (shots_.size() > 1 && output_ == "-")
            throw Failure("--scene all draws {} pictures, but stdout takes one. Name one scene", shots_.size());
        if (shots_.size() > 1 && !options_.expect.empty() && !contains(options_.expect, sceneMark))
            throw Failure(
                "--scene all draws {} pictures, but --expect names one. Put {} in its name, or name one scene",
                shots_.size(), sceneMark);
        for (Shot& shot : shots_) {
            shot.onScreenshot = input.has_value();
            // Each is read now, so that nothing is drawn or written if one is missing.
            if (const std::optional<Image> reference = readPicture("--expect", referenceFor(shot)))
                shot.size = parseSize(options_.size, {reference->width, reference->height});
        }
        if (!input)
            return;
        session.renderer.setScreenshot(*input);
        if (const Shot* other = findIf(shots_, [&](const Shot& shot) { return hasOtherShape(*input, shot.size); }))
            session.tell(
                fmt::format("{} is {}x{}, so it is stretched to fill {}x{}. To avoid that, give a --size of its shape",
                            options_.input, input->width, input->height, other->size.width, other->size.height));
    }

    /// All that will be drawn.
    [[nodiscard]] std::vector<Shot> scenes() const {
        std::vector<Shot> all = options_.sheet.empty() ? std::vector<Shot>() : sheetShots();
        all.insert(all.end(), shots_.begin(), shots_.end());
        return all;
    }

    RenderResult draw(const Facts& facts, const LinkedPack& linked) {
        plan_ = planFor(linked, limits_, session_.workspace.compiler);
        const bool single = !output_.empty() || !options_.dump.empty() || !options_.expect.empty();
        if (single && !allOf(shots_, [&](const Shot& shot) { return drawFrames(facts, shot); }))
            return std::move(rendering_);
        if (single && !options_.input.empty() && anyOf(facts.graph.passes, readsDepthOfWorld))
            session_.tell("a screenshot has no depth, so this pack was given the built-in world's, which does not "
                          "match the picture");
        if (!options_.sheet.empty())
            drawSheet();
        return std::move(rendering_);
    }

private:
    std::optional<Image> readPicture(std::string_view flag, const std::string& name,
                                     decltype(pictureFrom) decode = pictureFrom) {
        if (name.empty())
            return std::nullopt;
        session_.workspace.noteRead(toPath(name));
        for (const std::string& written : {output_, options_.sheet})
            session_.guard(toPath(written));
        return decode(readFile(toPath(name), limits_.renderMegabytes * megabyte / 4), fmt::format("{}: {}", flag, name),
                      limits_);
    }

    [[nodiscard]] std::string referenceFor(const Shot& shot) const {
        return replaceAll(options_.expect, sceneMark, shot.name);
    }

    [[nodiscard]] DrawRequest drawingOf(Shot shot) const {
        return {.shot = std::move(shot),
                .timeout = options_.timeout,
                .checks = true,
                .costs = rendering_.frames.empty(),
                .marks = options_.markUndefined};
    }

    [[nodiscard]] const Image& shownOf(const Frame& frame, const DrawRequest& drawRequest) const {
        if (drawRequest.onlyPass)
            return frame.passes[*drawRequest.onlyPass].image;
        if (options_.show.empty())
            return frame.after;
        if (options_.show == "scene")
            return frame.before;
        const Image& input = options_.show == "depth" ? frame.depth : frame.shadow;
        if (input.pixels.empty())
            throw Failure("--show: no pass reads the {} input, so the game does not draw it. Leave out --show",
                          options_.show);
        return input;
    }

    /// What `--pass`, `--show` and `--channel` leave of a frame.
    [[nodiscard]] Image partOf(const Frame& frame, const DrawRequest& drawRequest) const {
        const Image& shown = shownOf(frame, drawRequest);
        return options_.channel.empty() ? shown : channelOf(shown, options_.channel);
    }

    bool drawFrames(const Facts& facts, Shot shot) {
        // With several scenes, each file's name holds its scene's.
        std::string output = replaceAll(output_, sceneMark, shot.name);
        if (shots_.size() > 1 && !output.empty() && output == output_)
            output.insert(output.size() - toText(toPath(output).extension()).size(), '-' + shot.name);
        for (; shot.frame < options_.frames; ++shot.frame) {
            const bool isLast = shot.frame + 1 == options_.frames;
            DrawRequest drawRequest = drawingOf(shot);
            drawRequest.passes = isLast && !options_.dump.empty();
            drawRequest.inputs = drawRequest.passes || !options_.show.empty();
            drawRequest.before = !options_.show.empty();
            if (!options_.pass.empty())
                drawRequest.onlyPass = passFrom(facts.pack, options_.pass);
            const std::optional<Frame> frame = session_.renderer.draw(plan_, drawRequest, rendering_);
            if (!frame)
                return false;
            if (!output.empty() && (isLast || contains(output, frameMark)))
                save(replaceAll(output, frameMark, fmt::format("{:04}", shot.frame + 1)), partOf(*frame, drawRequest));
            if (isLast && drawRequest.marks)
                session_.tell(
                    fmt::format("{} undefined, and striped in magenta",
                                frame->marked == 1 ? "1 pixel is" : fmt::format("{} pixels are", frame->marked)));
            if (drawRequest.passes)
                dump(facts.pack, *frame,
                     shots_.size() > 1 ? toPath(options_.dump) / toPath(shot.name) : toPath(options_.dump));
            if (isLast && !options_.expect.empty())
                compareWithReference(frame->after, referenceFor(shot), output);
        }
        return true;
    }

    /// One scene or a screenshot is shown alone, at its own size. Several scenes are small, and each is named in full.
    [[nodiscard]] std::vector<Shot> sheetShots() const {
        const bool isOneChosen = shots_.size() == 1 && (!options_.scenes.empty() || !options_.input.empty());
        if (isOneChosen)
            return shots_;
        std::vector<Shot> shots;
        for (std::size_t at = 0; at < (shots_.size() > 1 ? shots_.size() : everydayScenes); ++at) {
            const auto& [name, layer] = builtinLayers()[at];
            Shot shot{.name = std::string(name),
                      .layers = shots_.size() > 1 ? shots_[at].layers : std::vector{layer},
                      .size = parseSize(options_.size, smallScreen),
                      .time = options_.time};
            setStart(options_, shot);
            if (name == "torch") { // which shows little by day
                shot.name = "night + torch";
                shot.layers.insert(shot.layers.begin(), *builtinLayer("night"));
            }
            for (const std::string& added : options_.scenes)
                shot.name += added == "all" ? "" : " + " + added;
            shots.push_back(std::move(shot));
        }
        return shots;
    }

    void drawSheet() {
        std::vector<Frame> frames;
        for (const Shot& shot : sheetShots()) {
            DrawRequest drawRequest = drawingOf(shot);
            drawRequest.before = true;
            std::optional<Frame> frame = session_.renderer.draw(plan_, drawRequest, rendering_);
            if (!frame)
                return;
            frames.push_back(std::move(*frame));
        }
        save(options_.sheet, contactSheet(frames));
    }

    void save(const std::string& name, const Image& image) {
        session_.write(toPath(name), encodePng(image));
        session_.tell("wrote " + name);
    }

    void dump(const Pack& pack, const Frame& frame, const fs::path& folder) {
        std::vector<std::pair<std::string, const Image*>> pictures{{"00-scene_depth.png", &frame.depth},
                                                                   {"00-shadow_depth.png", &frame.shadow}};
        std::erase_if(pictures, [](const auto& input) { return input.second->pixels.empty(); });
        for (const Pass& pass : pack.graph.passes)
            pictures.emplace_back(fmt::format("{:02}-{}.png", pass.index + 1,
                                              asResourcePath(replaceAll(pass.name().substr(0, 60), "/", "_"))),
                                  &frame.passes[pass.index].image);
        FolderFiles files;
        for (const auto& [name, image] : pictures)
            files[name] = encodePng(*image);
        session_.writeInto(folder, files);
        session_.tell(fmt::format("wrote {} into {}", counted(pictures.size(), "picture"), toText(folder)));
    }

    void compareWithReference(const Image& picture, const std::string& reference, const std::string& output) {
        const fs::path beside =
            toPath(output.empty() ? reference : replaceAll(output, frameMark, "last")).replace_extension(".diff.png");
        Comparison& comparison = rendering_.comparisons.emplace_back(
            Comparison{reference, toText(beside), {picture.width, picture.height}, {}, options_.tolerance});
        const Image marked = compare(picture, readPicture("--expect", reference).value(), comparison);
        if (comparison.differing > 0)
            save(comparison.differenceFile, marked);
    }

    Session& session_;
    const Options& options_;
    const Limits& limits_;
    std::string output_;
    std::vector<Shot> shots_;
    EncodedPlanPointer plan_;
    RenderResult rendering_;
};

} // namespace

Status renderCommand(Session& session) {
    requirePngName("--output", session.options.output);
    requirePngName("--sheet", session.options.sheet);
    session.workspace.compiler.warmUp();
    session.renderer.warmUp();
    const PackLocation pack = session.namedPack();
    const Config config = session.workspace.configOf(pack);
    std::unique_ptr<PackText> text = session.workspace.start(session.workspace.read(pack, config), config);
    Pictures pictures(session, config.limits);
    if (session.options.markUndefined)
        session.renderer.open(std::string(builtinDevice));
    openDevice(session, session.options.expect.empty());
    Reporter reporter(session, "");
    AnalysisPointer analysis = session.workspace.finish(std::move(text), session.turn);
    const DrawPermission cleared = clearToDraw(session, reporter, pack, analysis, pictures.scenes());
    analysis = cleared.analysis;
    if (cleared.pack)
        analysis = session.workspace.withRendering(*analysis, pictures.draw(analysis->facts, *cleared.pack));
    const Facts& facts = analysis->facts;
    const bool failed = facts.rendering && (facts.rendering->failure || facts.rendering->limit);
    if (!reporter.add(pack, *analysis).reaches(config.failOn) && failed)
        reporter.trouble(pack.shown + " could not be drawn, for a reason that your config or flags hide. Run again "
                                      "without ignoring R101 and Z106");
    if (facts.rendering && !facts.rendering->unsupported.empty())
        reporter.trouble(pack.shown + " cannot be drawn on the built-in device. Choose a Vulkan device with --device");
    return reporter.finish();
}

} // namespace vpfx::cli
