#include "tests/support/effects.hpp"

#include "core/analysis/fixer.hpp"
#include "core/scene/layers.hpp"

namespace vpfx::test {

namespace {

Frame drawSmall(const Files& files, std::string_view scene, bool marks) {
    static Renderer renderer(toPath(VPFX_PROGRAM));
    if (!renderer.isOpen())
        renderer.open(std::string(builtinDevice));
    const AnalysisPointer analysis = sharedWorkspace().analyse(files.archive(), {});
    const std::optional<LinkedPack> linked = analysis->drawable();
    std::optional<Frame> frame;
    if (RenderResult rendering; linked)
        frame = renderer.draw(
            planFor(*linked, {}, sharedWorkspace().compiler),
            {.shot = {std::string(scene), {*builtinLayer(scene)}, {48, 27}}, .timeout = 120, .marks = marks},
            rendering);
    REQUIRE(frame.has_value());
    return frame.value_or(Frame());
}

void checkLooksTheSame(const Files& before, const Files& after, std::string_view scene) {
    INFO(scene);
    CHECK(largestDistance(frameOf(before, scene).after, frameOf(after, scene).after) <= 1);
    CHECK(drawSmall(after, scene, true).marked <= drawSmall(before, scene, true).marked);
}

} // namespace

Files effectOf(std::string_view statements, std::string_view declarations) {
    return Files::onePass()
        .edit(manifestFile, R"("scene_depth": false)", R"("scene_depth": true)")
        .edit(
            graphFile, R"("inputs": [)",
            R"("inputs": [{"sampler_name": "Depth", "target": "vulkanpostfx:scene_depth", "use_depth_buffer": true},)")
        .put(tintFile, fmt::format("#version 150\nuniform sampler2D InSampler, DepthSampler;\nin vec2 uv;\nout vec4 "
                                   "result;\n{}\nvoid main() {{\n"
                                   "vec3 c = texture(InSampler, uv).rgb; float d = texture(DepthSampler, "
                                   "uv).r;\n{}\nresult = vec4(c, 1.0);\n}}\n",
                                   declarations, statements));
}

Config deeply() {
    Config config;
    config.deep = true;
    config.limits.pixelSteps = 20'000; // so that a runaway loop is soon given up
    config.limits.deepSeconds = 3'600; // so that no result depends on the speed of the machine or of a sanitizer
    return config;
}

std::string gradesOf(const PackReport& report) {
    Words codes;
    for (const Diagnostic& found : report.diagnostics)
        codes.push_back(found.code + (found.severity == Severity::Note ? "?" : ""));
    return join(codes, " ");
}

std::string textAt(const Files& files, const Location& where) {
    return std::string(where.span.of(files.at(where.file)));
}

Files filesOf(const Archive& archive) {
    Files files;
    for (const auto& [name, entry] : archive.entries)
        files.put(name, entry.text());
    return files;
}

Files fixedFiles(const Files& files, const Config& config, Safety allowed) {
    const FixOutcome outcome = fixPack(files.archive(), config, allowed, sharedWorkspace());
    CHECK(outcome.applied.size() <= 10);
    return filesOf(outcome.change.after);
}

std::unique_ptr<execute::Compiled> compiledOf(const Files& files) {
    const AnalysisPointer analysis = sharedWorkspace().analyse(files.archive(), {});
    const std::optional<LinkedPack> linked = analysis->facts.linked();
    if (!linked)
        throw std::logic_error("the pack does not link: " + codesOf(analysis->report()));
    RenderPlan plan = planRender(*linked, {}, sharedWorkspace().compiler, {});
    for (PlannedImage& image : plan.images)
        if (image.kind == ImageKind::Texture)
            image.texture = std::make_shared<const Image>(decodePng(image.png, Pixels::Keep).image);
    return std::make_unique<execute::Compiled>(std::make_shared<const RenderPlan>(std::move(plan)));
}

Frame frameOf(const Files& files, std::string_view scene) {
    return drawSmall(files, scene, false);
}

bool checkSafeFixes(const Files& files, const Config& config) {
    const Files fixed = fixedFiles(files, config);
    if (fixed == files)
        return false;
    CHECK(fixedFiles(fixed, config) == fixed);
    if (sharedWorkspace().analyse(files.archive(), {})->drawable())
        for (const std::string_view scene : {"noon", "rain"})
            checkLooksTheSame(files, fixed, scene);
    return true;
}

} // namespace vpfx::test
