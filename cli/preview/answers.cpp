#include "cli/preview/answers.hpp"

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

std::size_t passIn(const Query& query, const std::string& name, const Drawable& plan) {
    return countIn(query, name, plan.outputs.size() - 1).value_or(0);
}

std::size_t editionIn(const Query& query) {
    return countIn(query, "edition").value_or(0);
}

json::Value pixelValue(Pixel pixel) {
    return {{"x", pixel.x}, {"y", pixel.y}};
}

/// Safari unpacks a zip that it downloads, and the game finds no folders. So there the zip travels inside another. A
/// second file goes with it, since macOS may go on to unpack a zip that was alone in one.
GameZip wrapped(const GameZip& zip) {
    Archive files;
    files.put(zip.name, zip.bytes);
    files.put("How to play.txt", fmt::format("{}\n", wrap(defaultProfile().howToPlay, 80)));
    return {toText(toPath(zip.name).stem()) + " (open this).zip", writeZip(files), files.entries.size()};
}

/// The message for a failure that another view might not have; else empty.
std::string failureOfView(const Rendering& rendering, const Drawing& drawing) {
    const Size size = drawing.shot.size;
    if (rendering.limit)
        return fmt::format("{}. Choose a smaller size, or raise `{}` under [limits]", rendering.limit->what,
                           specOf(rendering.limit->limit).key);
    if (drawing.marks)
        return "the built-in device could not draw the stripes. Hide the finding's pixels";
    const bool isOutOfTime = rendering.failure && rendering.failure->kind == RenderFailure::OutOfTime;
    if (drawing.allowsDraft && !isOutOfTime)
        return "the device could not draw a draft. Let go, and it draws the full picture";
    if (isOutOfTime && size.area() > usualWindow.area())
        return fmt::format("at {}x{}, a pass takes over {}. Choose a smaller size, or raise --timeout", size.width,
                           size.height, rendering.failure->detail);
    return "";
}

} // namespace

Retune retuneIn(const Query& query) {
    Retune wanted;
    for (const auto& [key, value] : query) {
        if (key == "variant")
            wanted.variant = value;
        else if (key.starts_with("set."))
            wanted.values.push_back({key.substr(4), value, "that value cannot be tried"});
    }
    return wanted;
}

Reply::Reply(const std::function<Answer()>& answer, Backend backend) {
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

std::vector<std::string_view> Reply::parts() const {
    std::vector<std::string_view> all{header_};
    for (const Image& picture : answer_.pictures)
        all.emplace_back(reinterpret_cast<const char*>(picture.pixels.data()), picture.pixels.size());
    if (!answer_.files.empty())
        all.emplace_back(answer_.files);
    return all;
}

std::span<const Answers::Route> Answers::routes() {
    static constexpr auto all = std::to_array<Route>({
        {"state", &Answers::state, Route::Get},
        {"pictures", &Answers::pictures, Route::Get},
        {"values", &Answers::values, Route::Get},
        {"trace", &Answers::trace, Route::Get},
        {"scene", &Answers::scene, Route::Get},
        {"explain", &Answers::explain, Route::Get},
        {"tune", &Answers::tune, Route::Post},
        {"keep", &Answers::keep, Route::Post},
        {"fix", &Answers::fix, Route::Post},
        {"zip", &Answers::zip, Route::Post},
        {"screenshot", &Answers::screenshot, Route::Post},
    });
    return all;
}

Answer Answers::stateAnswer(const PackState& state) const {
    return {valueOf(state, pack_.location.shown, device_, pack_.keeper.backend)};
}

json::Value Answers::adviceValue(std::vector<std::string> texts) const {
    for (std::string& text : texts)
        text = inPageWords(text, pack_.keeper.backend);
    return textsValue(texts);
}

Answer Answers::state(const Question& question) {
    return stateAnswer(pack_.stateAfter(countIn(question.query, "after").value_or(0), question.abandoned));
}

Answer Answers::tune(const Question& question) {
    return stateAnswer(pack_.tune(retuneIn(question.query), question.abandoned));
}

Answer Answers::keep(const Question& question) {
    return {{{"files", textsValue(pack_.keepValues(editionIn(question.query), question.abandoned))}}};
}

Answer Answers::fix(const Question& question) {
    const Query& query = question.query;
    const FixOutcome outcome = pack_.fix(editionIn(query), query.contains("unsafe") ? Safety::Unsafe : Safety::Safe,
                                         countIn(query, "finding"), question.abandoned);
    return {{{"applied", textsValue(outcome.applied)}, {"undone", adviceValue(outcome.leftUndone())}}};
}

Answer Answers::zip(const Question& question) {
    Shipment shipment = pack_.ship(editionIn(question.query), question.abandoned);
    if (!shipment.refusal.empty())
        throw Failure("{}", shipment.refusal);
    const std::string name = shipment.zips.front().name;
    GameZip download = std::move(shipment.zips.front());
    if (question.query.contains("wrapped"))
        download = wrapped(download);
    return {.header = {{"name", name},
                       {"download", download.name},
                       {"howToPlay", defaultProfile().howToPlay},
                       {"remarks", adviceValue(shipment.remarks)}},
            .files = std::move(download.bytes)};
}

Answer Answers::explain(const Question& question) {
    const Rule* rule = pack_.workspace.rules.find(textIn(question.query, "code"));
    if (!rule)
        throw Failure("there is no rule {}", quote(textIn(question.query, "code")));
    const Backend backend = pack_.keeper.backend;
    return {{{"explanation", inPageWords(fmt::format("{} {}", rule->summary, rule->explanation), backend)},
             {"example", inPageWords(exampleText(rule->example), backend)}}};
}

Answer Answers::screenshot(const Question& question) {
    Image picture = screenshotFrom(question.body, "the screenshot", pack_.limits());
    json::Value header{{"width", picture.width}, {"height", picture.height}};
    return {header.set("number", easel_.addScreenshot(std::move(picture)))};
}

Errand Answers::errandFor(const Question& question) {
    return {pack_.drawn(countIn(question.query, "edition"), question.abandoned), countIn(question.query, "screenshot"),
            question.abandoned};
}

Drawing Answers::drawingFor(const Query& query, const Edition& edition) const {
    Drawing drawing{.shot = shotOf(query), .timeout = options_.timeout, .after = false};
    if (const std::optional<std::size_t> finding = countIn(query, "mark")) {
        const std::vector<Diagnostic> findings = edition.analysis->report().diagnostics;
        const std::optional<Witness> witness = *finding < findings.size() ? findings[*finding].witness : std::nullopt;
        if (!witness)
            throw Failure("that finding has no pixels to show. Choose another");
        drawing.marks = true;
        drawing.marked = {witness->site};
    }
    return drawing;
}

Frame Answers::draw(const Errand& errand, const Drawing& drawing) {
    Rendering rendering;
    if (std::optional<Frame> frame = easel_.draw(errand, drawing, rendering))
        return std::move(*frame);
    if (const std::string message = failureOfView(rendering, drawing); !message.empty())
        throw Failure("{}", message);
    pack_.giveUp(errand.edition, rendering);
    throw Cancelled{}; // the next state says why
}

Answer Answers::pictures(const Question& question) {
    const Query& query = question.query;
    const Errand errand = errandFor(question);
    const std::string show = query.contains("show") ? textIn(query, "show") : "final";
    const bool isStrip = show == "strip";
    Drawing drawing = drawingFor(query, errand.edition);
    drawing.allowsDraft = query.contains("draft");
    drawing.after = show == "final";
    drawing.before = isStrip || show == "before" || query.contains("wipe");
    drawing.inputs = isStrip || show == "depth" || show == "shadow";
    drawing.passes = isStrip;
    drawing.thumbnail = isStrip ? thumbnailWidth : 0;
    if (!drawing.inputs && !drawing.after && show != "before")
        drawing.onlyPass = passIn(query, "show", *errand.edition.plan);
    // A smaller screen stands in for the one that was asked for. The page is given the sizes of the latter.
    const Size screen = drawing.shot.size;
    const std::size_t shrink = std::max<std::size_t>(countIn(query, "shrink", mostShrink).value_or(1), 1);
    drawing.shot = shrunk(drawing.shot, static_cast<std::uint32_t>(shrink));
    Frame frame = draw(errand, drawing);
    const Drawable& plan = *errand.edition.plan;

    Answer answer;
    json::Value pictures = json::Value::array();
    const auto offer = [&](const std::string& name, Image& image, Size size) {
        if (image.width == 0 || !(isStrip || name == show || name == "before"))
            return;
        if (shrink > 1 && !isStrip)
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

Answer Answers::values(const Question& question) {
    const Errand errand = errandFor(question);
    Drawing drawing = drawingFor(question.query, errand.edition);
    drawing.pick = spotIn(question.query);
    json::Value list = json::Value::array();
    for (const PassOutcome& pass : draw(errand, drawing).passes) {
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

Answer Answers::trace(const Question& question) {
    const Errand errand = errandFor(question);
    const Drawable& plan = *errand.edition.plan;
    Tracing tracing{shotOf(question.query), passIn(question.query, "pass", plan)};
    tracing.pixel = spotIn(question.query).in(plan.images[plan.outputs[tracing.pass]].sizeOn(tracing.shot.size));
    const Trace trace = easel_.trace(errand, tracing);
    if (!trace.unsupported.empty())
        throw Failure("the built-in device cannot run this pass: see the finding U112");
    return {TraceReport(errand.edition.analysis->facts, tracing, trace).value()};
}

Answer Answers::scene(const Question& question) {
    const Errand errand = errandFor(question);
    return {{{"file", sceneFileOf(shotOf(question.query))},
             {"command", renderLine(question.query, errand.edition.analysis->facts, pack_.location.shown, options_)}}};
}

} // namespace vpfx::preview
