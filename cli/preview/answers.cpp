#include "cli/preview/answers.hpp"

#include "core/report/trace.hpp"
#include "core/report/witness.hpp"
#include "core/system/wire.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx::preview {

namespace {

Pixel pixelIn(const Query& query, Size size) {
    return {static_cast<std::uint32_t>(numberIn(query, "x", 0, size.width - 1).value_or(0)),
            static_cast<std::uint32_t>(numberIn(query, "y", 0, size.height - 1).value_or(0))};
}

std::size_t passIn(const Query& query, const std::string& name, const Drawable& plan) {
    return static_cast<std::size_t>(numberIn(query, name, 0, static_cast<double>(plan.outputs.size() - 1)).value_or(0));
}

} // namespace

std::string picturesFor(LivePack& pack, const Query& query, double timeout) {
    constexpr std::uint32_t thumbnailWidth = 160;
    const LivePack::Good version = pack.good();
    const std::string show = query.contains("show") ? textIn(query, "show") : "final";
    const bool isStrip = show == "strip";
    Drawing drawing{.shot = shotOf(query),
                    .timeout = timeout,
                    .before = isStrip || show == "before" || query.contains("wipe"),
                    .inputs = isStrip || show == "depth" || show == "shadow",
                    .passes = isStrip,
                    .thumbnail = isStrip ? thumbnailWidth : 0};
    if (!drawing.inputs && show != "final" && show != "before")
        drawing.onlyPass = passIn(query, "show", *version.plan);
    if (const std::optional<double> finding = numberIn(query, "mark", 0, 1e9)) {
        drawing.marked = pack.sitesOf(static_cast<std::size_t>(*finding));
        drawing.marks = !drawing.marked.empty();
    }
    const Frame frame = pack.draw(version, drawing);

    json::Value list = json::Value::array();
    json::Value passes = json::Value::array();
    std::vector<const Image*> sent;
    const auto offer = [&](const std::string& name, const Image& image) {
        if (image.width == 0 || !(name == show || (isStrip && name != "final") || (name == "before" && drawing.before)))
            return;
        list.push({{"name", name}, {"width", image.width}, {"height", image.height}});
        sent.push_back(&image);
    };
    offer("final", frame.after);
    offer("before", frame.before);
    offer("depth", frame.depth);
    offer("shadow", frame.shadow);
    for (std::size_t at = 0; const PassOutcome& pass : frame.passes) {
        offer(std::to_string(at++), pass.image);
        passes.push({{"ms", pass.gpuSeconds * 1000}, {"width", pass.size.width}, {"height", pass.size.height}});
    }
    const std::string header = json::Value{{"pictures", list}, {"passes", passes}, {"marked", frame.marked}}.dump();
    std::string bytes = encode(static_cast<std::uint32_t>(header.size())) + header;
    for (const Image* image : sent)
        bytes.append(reinterpret_cast<const char*>(image->pixels.data()), image->pixels.size());
    return bytes;
}

std::string valuesFor(LivePack& pack, const Query& query, double timeout) {
    Drawing drawing{.shot = shotOf(query), .timeout = timeout};
    drawing.pick = pixelIn(query, drawing.shot.size);
    json::Value list = json::Value::array();
    for (const PassOutcome& pass : pack.draw(pack.good(), drawing).passes)
        list.push(numbersValue({pass.picked.begin(), pass.picked.end()}));
    return list.dump();
}

std::string traceFor(LivePack& pack, const Query& query) {
    const LivePack::Good version = pack.good();
    Tracing tracing{shotOf(query), passIn(query, "pass", *version.plan)};
    tracing.pixel = pixelIn(query, version.plan->images[version.plan->outputs[tracing.pass]].sizeOn(tracing.shot.size));
    const Trace trace = pack.trace(version, tracing);
    if (!trace.unsupported.empty())
        throw Failure("the built-in device cannot run this pack: see the finding U112");
    return TraceReport(version.analysis->facts, tracing, trace).value().dump();
}

std::string sceneFor(const LivePack& pack, const Query& query) {
    const Shot shot = shotOf(query);
    const bool isPlain = !anyOf(std::array{"sun", "rain", "held", "yaw", "pitch", "eyeX"},
                                [&](const char* control) { return query.contains(control); });
    const std::string options =
        isPlain ? fmt::format("--scene {} --size {}x{}{}", shot.name, shot.size.width, shot.size.height,
                              query.contains("time") ? " --time " + textIn(query, "time") : "")
                : "--scene view.toml";
    return json::Value{{"file", sceneFileOf(shot)},
                       {"needsFile", !isPlain},
                       {"command", fmt::format("vpfx-lint render {} {}{}", shellWord(pack.location.shown), options,
                                               shot.onScreenshot ? " --input screenshot.png" : "")}}
        .dump();
}

} // namespace vpfx::preview
