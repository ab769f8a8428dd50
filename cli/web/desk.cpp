#include "cli/web/desk.hpp"

#include "cli/templates.hpp"
#include "cli/web/dropped.hpp"
#include "core/report/report.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"
#include "rules/list.hpp"

namespace vpfx::web {

namespace {

using preview::countIn;
using preview::textIn;

/// For one pass of a picture. One thread of a browser draws several times slower than the native program.
constexpr double secondsToDraw = 60;

Overrides asLinting() {
    Overrides overrides;
    overrides.deepByDefault = true;
    overrides.triesOtherValues = true;
    return overrides;
}

std::optional<int> pixelSizeIn(const preview::Query& query) {
    constexpr double largest = 16;
    const std::optional<double> size = preview::numberIn(query, "pixelSize", 1, largest);
    return size ? std::optional(static_cast<int>(*size)) : std::nullopt;
}

preview::Query queryFrom(std::string_view message) {
    const std::vector<std::string_view> words = split(message, '\0');
    preview::Query query;
    for (std::size_t at = 0; at + 1 < words.size(); at += 2)
        query.emplace(words[at], words[at + 1]);
    return query;
}

} // namespace

Desk::Desk(const Channel& page, Cancel& underWay)
    : page_(page), underWay_(underWay), workspace_(rules::builtinRules(), ownExecutable(), 1, asLinting()),
      renderer_(ownExecutable()) {
    options_.timeout = secondsToDraw;
    renderer_.open(std::string(builtinDevice));
}

void Desk::serve() {
    while (const std::optional<std::string> name = page_.receive()) {
        underWay_ = {};
        const Question question{queryFrom(page_.receive().value()), page_.receive().value(), underWay_};
        const preview::Reply reply([&] { return answer(*name, question); }, preview::Backend::Browser);
        for (const std::string_view part : reply.parts())
            page_.send(part);
    }
}

Desk::Answer Desk::answer(std::string_view name, const Question& question) {
    const fs::path path = toPath(textIn(question.query, "path"));
    if (name == "inspect")
        return contentsOf(path);
    if (name == "import")
        return imported(path, pixelSizeIn(question.query), workspace_, question.abandoned);
    if (name == "template")
        return fromTemplate(textIn(question.query, "name"));
    if (name == "bundle")
        return {.header = json::Value::object(), .files = zipOfAllIn(path)};
    if (name == "warm") {
        warmUp();
        return {{{"version", fmt::format("Version {}, with {}", VPFX_VERSION, compilerVersion())}}};
    }
    if (name == "open")
        open(question.query);
    if (!pack_)
        throw Failure("no pack is open. Drop one on the page");
    return answerAboutPack(name, question);
}

Desk::Answer Desk::answerAboutPack(std::string_view name, const Question& question) {
    for (const preview::Answers::Route& route : preview::Answers::routes()) {
        if (route.name != name)
            continue;
        store_->saved.reset();
        store_->readOnlyPaths.clear();
        for (const auto& [key, path] : question.query)
            if (key.starts_with("readOnly."))
                store_->readOnlyPaths.insert(path);
        Answer reply = (*answers_.*route.answer)(question);
        if (store_->saved)
            return store_->saved->sentWith(std::move(reply.header));
        return reply;
    }
    if (name == "report") {
        PackReport report = pack_->stateAfter(0, question.abandoned).report;
        report.path = pack_->location.shown;
        return {.header = json::Value::object(), .files = jsonReport({&report, 1}, false)};
    }
    if (name == "check")
        pack_->check(question.abandoned);
    else if (name == "estimate")
        pack_->estimate(question.abandoned);
    else
        pack_->read(question.abandoned);
    return answers_->state({});
}

/// glslang's tables and the world are made, and the browser has seen which code is hot, before the first drop.
void Desk::warmUp() {
    Archive files;
    for (const auto& [name, text] : cli::templateFiles("multipass", cli::PackName("")))
        files.put(name, text);
    Settings settings;
    settings.deep = true;
    workspace_.analyse(std::move(files), settings);
}

void Desk::open(const preview::Query& query) {
    answers_.reset();
    pack_.reset();
    const std::string path = textIn(query, "path");
    const preview::Retune wanted = preview::retuneIn(query);
    Settings first;
    first.choices = wanted.values;
    if (!wanted.variant.value_or("").empty())
        first.variant = Variant{wanted.variant.value_or(""), {}, ""};
    const PackLocation location{toPath(path), path, !isFolder(toPath(path)), true};
    const auto readAgain = [this] {
        if (!store_->saved) // after a change, the page asks for that once it has the files in place
            pack_->read(underWay_);
    };
    preview::Keeper keeper{.restart = readAgain,
                           .store = store_.emplace(location),
                           .backend = preview::Backend::Browser,
                           .numbers = {countIn(query, "edition").value_or(0), countIn(query, "save").value_or(0)}};
    pack_.emplace(workspace_, location, preview::TriedValues(first), std::move(keeper));
    answers_.emplace(options_, *pack_, renderer_);
}

} // namespace vpfx::web
