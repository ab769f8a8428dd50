#include "cli/web/browser_backend.hpp"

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

preview::Query queryFrom(std::string_view message) {
    const std::vector<std::string_view> words = split(message, '\0');
    preview::Query query;
    for (std::size_t at = 0; at + 1 < words.size(); at += 2)
        query.emplace(words[at], words[at + 1]);
    return query;
}

} // namespace

BrowserBackend::BrowserBackend(const Channel& page, Cancel& underWay)
    : page_(page), underWay_(underWay), workspace_(rules::builtinRules(), ownExecutable(), 1, asLinting()),
      renderer_(ownExecutable()) {
    options_.timeout = secondsToDraw;
    renderer_.open(std::string(builtinDevice));
}

void BrowserBackend::serve() {
    while (const std::optional<std::string> name = page_.receive()) {
        underWay_ = {};
        const Request request{queryFrom(page_.receive().value()), page_.receive().value(), underWay_};
        const preview::EncodedResponse reply([&] { return answer(*name, request); }, preview::Backend::Browser);
        for (const std::string_view part : reply.parts())
            page_.send(part);
    }
}

BrowserBackend::Response BrowserBackend::answer(std::string_view name, const Request& request) {
    const fs::path path = toPath(textIn(request.query, "path"));
    if (name == "inspect")
        return contentsOf(path);
    if (name == "import")
        return imported(path, preview::pixelSizeIn(request.query), workspace_, request.abandoned);
    if (name == "template")
        return fromTemplate(textIn(request.query, "name"));
    if (name == "bundle")
        return {.header = json::Value::object(), .files = zipOfAllIn(path)};
    if (name == "warm") {
        warmUp();
        return {{{"version", fmt::format("Version {}, with {}", VPFX_VERSION, compilerVersion())}}};
    }
    if (name == "open")
        open(request.query);
    if (!pack_)
        throw Failure("no pack is open. Drop one on the page");
    return answerAboutPack(name, request);
}

BrowserBackend::Response BrowserBackend::answerAboutPack(std::string_view name, const Request& request) {
    for (const preview::PageApi::Route& route : preview::PageApi::routes()) {
        if (route.name != name)
            continue;
        store_->saved.reset();
        store_->readOnlyPaths.clear();
        for (const auto& [key, path] : request.query)
            if (key.starts_with("readOnly."))
                store_->readOnlyPaths.insert(path);
        Response reply = (*api_.*route.answer)(request);
        if (store_->saved)
            return store_->saved->sentWith(std::move(reply.header));
        return reply;
    }
    if (name == "report") {
        PackReport report = pack_->stateAfter(0, request.abandoned).report;
        report.path = pack_->location.shown;
        return {.header = json::Value::object(), .files = jsonReport({&report, 1}, false)};
    }
    if (name == "check")
        pack_->check(request.abandoned);
    else if (name == "estimate")
        pack_->estimate(request.abandoned);
    else
        pack_->read(request.abandoned);
    return api_->state({});
}

/// glslang's tables and the world are made, and the browser has seen which code is hot, before the first drop.
void BrowserBackend::warmUp() {
    Archive files;
    for (const auto& [name, text] : cli::templateFiles("multipass", cli::PackName("")))
        files.put(name, text);
    Config config;
    config.deep = true;
    workspace_.analyse(std::move(files), config);
}

void BrowserBackend::open(const preview::Query& query) {
    api_.reset();
    pack_.reset();
    const std::string path = textIn(query, "path");
    const preview::TuneRequest wanted = preview::tuneRequestIn(query);
    Config first;
    first.choices = wanted.values;
    first.wanted.firstEffect = wanted.effect.value_or("");
    if (!wanted.variant.value_or("").empty())
        first.variant = Variant{wanted.variant.value_or(""), {}, ""};
    const PackLocation location{toPath(path), path, !isFolder(toPath(path)), true};
    const auto readAgain = [this] {
        if (!store_->saved) // after a change, the page asks for that once it has the files in place
            pack_->read(underWay_);
    };
    preview::BackendOptions backendOptions{
        .restart = readAgain,
        .store = store_.emplace(location),
        .backend = preview::Backend::Browser,
        .numbers = {countIn(query, "revision").value_or(0), countIn(query, "save").value_or(0)}};
    pack_.emplace(workspace_, location, preview::TriedValues(first), std::move(backendOptions));
    api_.emplace(options_, *pack_, renderer_);
}

} // namespace vpfx::web
