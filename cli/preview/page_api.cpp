#include "cli/preview/page_api.hpp"

#include "cli/preview/dropped_effect.hpp"
#include "cli/preview/render_line.hpp"
#include "core/render/given_picture.hpp"
#include "core/render/pictures.hpp"
#include "core/report/rule_text.hpp"
#include "core/report/trace.hpp"
#include "core/report/witness.hpp"
#include "core/scene/layers.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx::preview {

namespace {

constexpr std::uint32_t thumbnailWidth = 160;
constexpr std::size_t mostShrink = 64;

ScreenSpot spotIn(const Query& query) {
    return {numberIn(query, "x", 0, 1).value_or(0), numberIn(query, "y", 0, 1).value_or(0)};
}

std::size_t passIn(const Query& query, const std::string& name, const EncodedPlan& plan) {
    return countIn(query, name, plan.outputs.size() - 1).value_or(0);
}

std::size_t revisionIn(const Query& query) {
    return countIn(query, "revision").value_or(0);
}

json::Value pixelValue(Pixel pixel) {
    return {{"x", pixel.x}, {"y", pixel.y}};
}

/// Safari unpacks a zip that it downloads, and the game finds no folders. So there the zip travels inside another. A
/// second file goes with it, since macOS may go on to unpack a zip that was alone in one.
GameZip wrapped(const GameZip& zip, std::string_view howToPlay) {
    Archive files;
    files.put(zip.name, zip.bytes);
    files.put("How to play.txt", fmt::format("{}\n", wrap(howToPlay, 80)));
    return {toText(toPath(zip.name).stem()) + " (open this).zip", writeZip(files), files.entries.size()};
}

/// The message for a failure that another view might not have; else empty.
std::string failureOfView(const RenderResult& rendering, const DrawRequest& drawRequest) {
    const Size size = drawRequest.shot.size;
    if (rendering.limit)
        return fmt::format("{}. Choose a smaller size, or raise `{}` under [limits]", rendering.limit->what,
                           specOf(rendering.limit->limit).key);
    if (drawRequest.marks)
        return "the built-in device could not draw the stripes. Hide the finding's pixels";
    const bool isOutOfTime = rendering.failure && rendering.failure->kind == RenderFailure::OutOfTime;
    if (drawRequest.allowsDraft && !isOutOfTime)
        return "the device could not draw a draft. Let go, and it draws the full picture";
    if (isOutOfTime && size.area() > usualWindow.area())
        return fmt::format("at {}x{}, a pass takes over {}. Choose a smaller size, or raise --timeout", size.width,
                           size.height, rendering.failure->detail);
    return "";
}

} // namespace

std::optional<int> pixelSizeIn(const Query& query) {
    constexpr double largest = 16;
    const std::optional<double> size = numberIn(query, "pixelSize", 1, largest);
    return size ? std::optional(static_cast<int>(*size)) : std::nullopt;
}

TuneRequest tuneRequestIn(const Query& query) {
    TuneRequest wanted;
    for (const auto& [key, value] : query) {
        if (key == "variant")
            wanted.variant = value;
        else if (key == "effect")
            wanted.effect = value;
        else if (key.starts_with("set."))
            wanted.values.push_back({key.substr(4), value, "that value cannot be tried"});
    }
    return wanted;
}

EncodedResponse::EncodedResponse(const std::function<Response()>& answer, Backend backend) {
    try {
        answer_ = answer();
    } catch (const Cancelled&) {
        answer_.header = {{"outdated", true}};
    } catch (const PartlySaved& failure) {
        answer_.header = {{"refusal", failure.what()}, {"isPartlySaved", true}};
        isRefusal = true;
    } catch (const std::exception& failure) {
        answer_.header = {{"refusal", inPageWords(failure.what(), backend)}};
        isRefusal = true;
    }
    header_ = answer_.header.dump();
    if (!answer_.pictures.empty() || !answer_.files.empty())
        header_ += '\0';
}

std::vector<std::string_view> EncodedResponse::parts() const {
    std::vector<std::string_view> all{header_};
    for (const Image& picture : answer_.pictures)
        all.emplace_back(reinterpret_cast<const char*>(picture.pixels.data()), picture.pixels.size());
    if (!answer_.files.empty())
        all.emplace_back(answer_.files);
    return all;
}

std::span<const PageApi::Route> PageApi::routes() {
    static constexpr auto all = std::to_array<Route>({
        {"state", &PageApi::state, Route::Get},
        {"pictures", &PageApi::pictures, Route::Get},
        {"values", &PageApi::values, Route::Get},
        {"trace", &PageApi::trace, Route::Get},
        {"scene", &PageApi::scene, Route::Get},
        {"explain", &PageApi::explain, Route::Get},
        {"tune", &PageApi::tune, Route::Post},
        {"keep", &PageApi::keep, Route::Post},
        {"fix", &PageApi::fix, Route::Post},
        {"append", &PageApi::append, Route::Post},
        {"zip", &PageApi::zip, Route::Post},
        {"export", &PageApi::exportPack, Route::Post},
        {"screenshot", &PageApi::screenshot, Route::Post},
    });
    return all;
}

Response PageApi::stateAnswer(const PackState& state) const {
    return {valueOf(state, pack_.location, device_, pack_.backendOptions.backend)};
}

json::Value PageApi::adviceValue(std::vector<std::string> texts) const {
    for (std::string& text : texts)
        text = inPageWords(text, pack_.backendOptions.backend);
    return textsValue(texts);
}

Response PageApi::state(const Request& request) {
    return stateAnswer(pack_.stateAfter(countIn(request.query, "after").value_or(0), request.abandoned));
}

Response PageApi::tune(const Request& request) {
    return stateAnswer(pack_.tune(tuneRequestIn(request.query), request.abandoned));
}

Response PageApi::keep(const Request& request) {
    return {{{"files", textsValue(pack_.keepValues(revisionIn(request.query), request.abandoned))}}};
}

Response PageApi::fix(const Request& request) {
    const Query& query = request.query;
    const Safety allowed = query.contains("unsafe") ? Safety::Unsafe : Safety::Safe;
    const FixOutcome outcome =
        query.contains("upgrade") ? pack_.upgrade(revisionIn(query), request.abandoned)
                                  : pack_.fix(revisionIn(query), allowed, countIn(query, "finding"), request.abandoned);
    return {{{"applied", textsValue(outcome.applied)},
             {"undone", adviceValue(outcome.leftUndone())},
             {"upgraded", outcome.upgraded},
             {"notCarried", adviceValue(outcome.notCarried)}}};
}

Response PageApi::append(const Request& request) {
    const std::string path = textIn(request.query, "path");
    if (!isPlainPath(path))
        throw Failure("{} is none of the dropped files. Drop them again", quote(path));
    const TemporaryFolder dropped;
    writeFiles(dropped.path, droppedFilesIn(request.body));
    const AppendedEffect added = pack_.append(
        revisionIn(request.query), {dropped.path / toPath(path), pixelSizeIn(request.query)}, request.abandoned);
    std::vector<std::string> notes = notesOn(added.notes);
    notes.insert(notes.begin(), added.outcome("listed below and "));
    for (std::string& note : notes) // there the pixel size is chosen before the effect is added
        note = replaceAll(note, "import it with `--pixel-size 4`", R"(add it with a "Pixel size" of 4)");
    return {{{"notes", adviceValue(std::move(notes))}}};
}

Response PageApi::download(Shipment shipment, const Query& query) {
    if (!shipment.refusal.empty())
        throw Failure("{}", shipment.refusal);
    const std::string name = shipment.zips.front().name;
    GameZip zip = std::move(shipment.zips.front());
    if (query.contains("wrapped"))
        zip = wrapped(zip, shipment.howToPlay);
    return {.header = {{"name", name}, {"download", zip.name}, {"howToPlay", shipment.howToPlay}},
            .files = std::move(zip.bytes)};
}

Response PageApi::zip(const Request& request) {
    Shipment shipment = pack_.ship(revisionIn(request.query), request.abandoned);
    const json::Value remarks = adviceValue(shipment.remarks);
    Response answer = download(std::move(shipment), request.query);
    answer.header.set("remarks", remarks);
    return answer;
}

Response PageApi::exportPack(const Request& request) {
    constexpr std::uint32_t widest = 480;
    Shot shot = shotOf(request.query);
    shot.onScreenshot = false;
    shot = shrunk(shot, (shot.size.width + widest - 1) / widest);
    ExportedPack exported = pack_.exportPack(revisionIn(request.query), shot, request.abandoned);
    std::vector<std::string> notes;
    notes.reserve(exported.gaps.size());
    for (const port::MarkedGap& gap : exported.gaps)
        notes.push_back(fmt::format("`{}:{}`: {}", baseName(gap.file), gap.line, gap.sentence()));
    if (port::liveGapsAmong(exported.gaps) > 0)
        notes.insert(notes.begin(), "what stands in is made for the scene `noon`, so try others under Scene too");
    for (const std::vector<std::string>* remarks : {&exported.remarks, &exported.shipment.remarks})
        notes.insert(notes.end(), remarks->begin(), remarks->end());
    const std::string outcome =
        fmt::format("This resource pack has {}. {}", exported.title, exported.verdict("listed below and "));

    Response answer = download(std::move(exported.shipment), request.query);
    json::Value pictures = json::Value::array();
    for (auto& [name, image] : {std::pair("original", &exported.original), std::pair("exported", &exported.picture)}) {
        if (!*image)
            continue;
        pictures.push({{"name", name}, {"width", (*image)->width}, {"height", (*image)->height}});
        answer.pictures.push_back(std::move(**image));
    }
    answer.header.set("outcome", outcome).set("notes", adviceValue(notes)).set("pictures", pictures);
    return answer;
}

Response PageApi::explain(const Request& request) {
    const Rule* rule = pack_.workspace.rules.find(textIn(request.query, "code"));
    if (!rule)
        throw Failure("there is no rule {}", quote(textIn(request.query, "code")));
    const Backend backend = pack_.backendOptions.backend;
    return {{{"explanation", inPageWords(fmt::format("{} {}", rule->summary, rule->explanation), backend)},
             {"example", inPageWords(exampleText(rule->example), backend)}}};
}

Response PageApi::screenshot(const Request& request) {
    Image picture = screenshotFrom(request.body, "the screenshot", pack_.limits());
    json::Value header{{"width", picture.width}, {"height", picture.height}};
    return {header.set("number", renderer_.addScreenshot(std::move(picture)))};
}

RenderRequest PageApi::renderRequestFor(const Request& request) {
    return {pack_.drawn(countIn(request.query, "revision"), request.abandoned), countIn(request.query, "screenshot"),
            request.abandoned};
}

DrawRequest PageApi::drawingFor(const Query& query, const Revision& revision) const {
    DrawRequest drawRequest{
        .shot = shotOf(query), .timeout = options_.timeout, .after = false, .playback = playbackOf(query)};
    if (const std::optional<std::size_t> finding = countIn(query, "mark")) {
        const std::vector<Diagnostic> findings = revision.analysis->report().diagnostics;
        const std::optional<Witness> witness = *finding < findings.size() && !findings[*finding].isOfOtherReading
                                                   ? findings[*finding].witness
                                                   : std::nullopt;
        if (!witness)
            throw Failure("that finding has no pixels to show. Choose another");
        drawRequest.marks = true;
        drawRequest.marked = {witness->site};
    }
    return drawRequest;
}

Frame PageApi::draw(const RenderRequest& renderRequest, const DrawRequest& drawRequest) {
    RenderResult rendering;
    if (std::optional<Frame> frame = renderer_.draw(renderRequest, drawRequest, rendering))
        return std::move(*frame);
    if (const std::string message = failureOfView(rendering, drawRequest); !message.empty())
        throw Failure("{}", message);
    pack_.giveUp(renderRequest.revision, rendering);
    throw Cancelled{}; // the next state says why
}

Response PageApi::pictures(const Request& request) {
    const Query& query = request.query;
    const RenderRequest renderRequest = renderRequestFor(request);
    const std::string show = query.contains("show") ? textIn(query, "show") : "final";
    const bool isStrip = show == "strip";
    DrawRequest drawRequest = drawingFor(query, renderRequest.revision);
    drawRequest.allowsDraft = query.contains("draft");
    drawRequest.after = show == "final";
    drawRequest.before = isStrip || show == "before" || query.contains("wipe");
    drawRequest.inputs = isStrip || show == "depth" || show == "shadow";
    drawRequest.passes = isStrip;
    drawRequest.thumbnail = isStrip ? thumbnailWidth : 0;
    if (!drawRequest.inputs && !drawRequest.after && show != "before")
        drawRequest.onlyPass = passIn(query, "show", *renderRequest.revision.plan);
    // A smaller screen stands in for the one that was asked for. The page is given the sizes of the latter.
    const Size screen = drawRequest.shot.size;
    const std::size_t shrink = std::max<std::size_t>(countIn(query, "shrink", mostShrink).value_or(1), 1);
    drawRequest.shot = shrunk(drawRequest.shot, static_cast<std::uint32_t>(shrink));
    Frame frame = draw(renderRequest, drawRequest);
    const EncodedPlan& plan = *renderRequest.revision.plan;

    Response answer;
    json::Value pictures = json::Value::array();
    const auto offer = [&](const std::string& name, Image& image, Size size) {
        if (image.width == 0 || !(isStrip || name == show || name == "before"))
            return;
        if (shrink > 1 && !isStrip && image.area() != size.area())
            image = enlarged(image, size);
        pictures.push({{"name", name}, {"width", image.width}, {"height", image.height}});
        answer.pictures.push_back(std::move(image));
    };
    offer("final", frame.after, screen);
    offer("before", frame.before, screen);
    offer("depth", frame.depth, screen);
    offer("shadow", frame.shadow, {frame.shadow.width, frame.shadow.height});
    json::Value passes = json::Value::array();
    for (std::size_t at = 0; at < frame.passes.size(); ++at) {
        const Size size = plan.images[plan.outputs[at]].sizeOn(screen);
        offer(std::to_string(at), frame.passes[at].image, size);
        passes.push({{"ms", frame.passes[at].gpuSeconds * 1000}, {"width", size.width}, {"height", size.height}});
    }
    answer.header = {{"pictures", pictures}, {"passes", passes}, {"marked", frame.marked}};
    return answer;
}

Response PageApi::values(const Request& request) {
    const RenderRequest renderRequest = renderRequestFor(request);
    DrawRequest drawRequest = drawingFor(request.query, renderRequest.revision);
    drawRequest.pick = spotIn(request.query);
    json::Value list = json::Value::array();
    for (const PassOutcome& pass : draw(renderRequest, drawRequest).passes) {
        const Picked& picked = pass.picked;
        list.push(pixelValue(picked.pixel)
                      .set("width", pass.size.width)
                      .set("height", pass.size.height)
                      .set("colour", numbersValue({picked.colour.begin(), picked.colour.end()}))
                      .set("isStriped", picked.isStriped)
                      .set("nearestFault", picked.nearestFault ? pixelValue(*picked.nearestFault) : json::Value()));
    }
    return {list};
}

Response PageApi::trace(const Request& request) {
    const RenderRequest renderRequest = renderRequestFor(request);
    const EncodedPlan& plan = *renderRequest.revision.plan;
    TraceRequest traceRequest{shotOf(request.query), passIn(request.query, "pass", plan)};
    traceRequest.pixel =
        spotIn(request.query).in(plan.images[plan.outputs[traceRequest.pass]].sizeOn(traceRequest.shot.size));
    traceRequest.playback = playbackOf(request.query);
    const Trace trace = renderer_.trace(renderRequest, traceRequest);
    if (!trace.unsupported.empty())
        throw Failure("the built-in device cannot run this pass: see the finding U112");
    return {TraceReport(renderRequest.revision.analysis->facts, traceRequest, trace).value()};
}

Response PageApi::scene(const Request& request) {
    const RenderRequest renderRequest = renderRequestFor(request);
    return {{{"file", sceneFileOf(shotOf(request.query))},
             {"command",
              renderLine(request.query, renderRequest.revision.analysis->facts, pack_.location.shown, options_)}}};
}

} // namespace vpfx::preview
