#include "cli/server/open_packs.hpp"

#include "core/assist/readings.hpp"
#include "core/report/witness.hpp"
#include "core/text/strings.hpp"

namespace vpfx::server {

OpenPacks::OpenPacks(Workspace& workspace, Transport& transport, const Client& client)
    : workspace_(workspace), transport_(transport), client_(client) {}

OpenPacks::~OpenPacks() {
    for (auto& [path, pack] : packs_)
        pack.loop.stop();
    for (auto& [path, pack] : packs_)
        pack.thread.join();
}

OpenPacks::Opened& OpenPacks::packOf(const PackFile& file) {
    const auto [entry, isNew] = packs_.try_emplace(file.pack.path, file, workspace_);
    Opened& pack = entry->second;
    if (isNew)
        pack.thread = std::thread([this, &pack] {
            pack.loop.disk.add(pack.home.pack.path);
            pack.loop.run([&](const Cancel& cancel) { lint(pack, cancel); });
        });
    return pack;
}

void OpenPacks::touch(Opened& pack) {
    pack.outline = nullptr;
    pack.analysis = nullptr;
    pack.loop.restart();
}

OpenPacks::Opened* OpenPacks::submit(const std::string& uri, Document& document) {
    if (!document.file && !(document.file = PackFile::of(uri, document.text)))
        return nullptr;
    workspace_.overlay(document.file->pack.path / toPath(document.file->name), document.text);
    Opened& pack = packOf(*document.file);
    touch(pack);
    return &pack;
}

void OpenPacks::open(const std::string& uri, const Json& version, std::string text) {
    const std::lock_guard lock(mutex_);
    submit(uri, documents_[uri] = {std::nullopt, std::move(text), version});
}

void OpenPacks::adoptStrays() {
    const std::lock_guard lock(mutex_);
    for (auto& [uri, document] : documents_)
        if (!document.file)
            submit(uri, document);
}

void OpenPacks::change(const std::string& uri, const Json& version, const Json& changes) {
    const std::lock_guard lock(mutex_);
    Document& document = documents_[uri];
    document.version = version;
    for (const Json& change : changes) {
        const Source before("", change.contains("range") ? document.text : "");
        const auto offsetAt = [&](const char* end) { return positions_.offsetOf(before, change.at("range").at(end)); };
        const Span span = change.contains("range")
                              ? Span{offsetAt("start"), std::max(offsetAt("start"), offsetAt("end"))}
                              : Span{0, document.text.size()};
        document.text.replace(span.begin, span.size(), change.at("text").get<std::string>());
    }
    if (Opened* pack = submit(uri, document))
        pack->saved = false;
}

void OpenPacks::save(const std::string& uri) {
    const std::lock_guard lock(mutex_);
    const auto document = documents_.find(uri);
    if (document == documents_.end() || !document->second.file)
        return refreshAll(); // it may be a config file
    Opened& pack = packs_.at(document->second.file->pack.path);
    pack.saved = true;
    touch(pack);
}

void OpenPacks::close(const std::string& uri) {
    std::unique_lock lock(mutex_);
    const auto document = documents_.extract(uri);
    if (!document || !document.mapped().file)
        return;
    const PackFile& file = *document.mapped().file;
    workspace_.overlay(file.pack.path / toPath(file.name), std::nullopt);
    touch(packs_.at(file.pack.path));
    if (!openFiles(file.pack).empty())
        return;
    const auto closed = packs_.extract(file.pack.path);
    closed.mapped().loop.stop();
    publish(closed.mapped(), {});
    lock.unlock(); // its turn may be waiting for the lock
    closed.mapped().thread.join();
}

void OpenPacks::refreshAll() {
    const std::lock_guard lock(mutex_);
    for (auto& [path, pack] : packs_)
        touch(pack);
}

std::optional<PackFile> OpenPacks::fileOf(const std::string& uri) const {
    const std::lock_guard lock(mutex_);
    const auto document = documents_.find(uri);
    return document != documents_.end() && document->second.file ? document->second.file : PackFile::of(uri);
}

std::shared_ptr<Outlines> OpenPacks::outline(const PackFile& file) {
    const std::lock_guard lock(mutex_);
    const auto known = packs_.find(file.pack.path);
    if (known != packs_.end() && known->second.outline)
        return known->second.outline;
    const Config config = workspace_.configOf(file.pack);
    auto text =
        std::make_shared<Outlines>(workspace_, workspace_.read(file.pack, config, Workspace::Utf16::AsShown), config);
    return known == packs_.end() ? text : known->second.outline = text;
}

std::vector<std::string> OpenPacks::openFiles(const PackLocation& pack) const {
    const std::lock_guard lock(mutex_);
    std::vector<std::string> names;
    for (const auto& [uri, document] : documents_)
        if (document.file && document.file->pack.path == pack.path)
            names.push_back(document.file->name);
    return names;
}

AnalysisPointer OpenPacks::checkText(const PackLocation& pack, const Cancel& cancel) const {
    Config config = workspace_.configOf(pack);
    if (!config.isDeepChosen)
        config.deep = client_.deepOnSave;
    config.openShaders = openFiles(pack);
    return checker_.checkText(workspace_.read(pack, config), config, cancel);
}

Json OpenPacks::versionOf(const std::string& uri) const {
    const std::lock_guard lock(mutex_);
    const auto document = documents_.find(uri);
    return document != documents_.end() && document->second.version.is_number_integer() ? document->second.version
                                                                                        : Json();
}

AnalysisPointer OpenPacks::analysis(const PackFile& file, const Cancel& cancel) {
    if (const std::lock_guard lock(mutex_); packs_.contains(file.pack.path) && packs_.at(file.pack.path).analysis)
        return packs_.at(file.pack.path).analysis;
    return checkText(file.pack, cancel);
}

std::string OpenPacks::uriOf(const PackFile& near, const std::string& name) const {
    const std::lock_guard lock(mutex_);
    const auto* document = findIf(documents_, [&](const auto& one) {
        return one.second.file && one.second.file->name == name && one.second.file->pack.path == near.pack.path;
    });
    return document ? document->first : near.root + escapedForUri(name);
}

Json OpenPacks::diagnosticOf(const PackFile& near, const Archive& files, const Diagnostic& found) const {
    const auto rangeOf = [&](const Location& where) {
        const Entry* entry = where.region ? files.file(where.file) : nullptr;
        return entry ? positions_.rangeOf(*entry->source, where.span) : positions_.rangeOf({"", ""}, {});
    };
    Json related = Json::array();
    for (const LocatedRelated& other : found.related)
        if (!other.where.file.empty())
            related.push_back({{"location", {{"uri", uriOf(near, other.where.file)}, {"range", rangeOf(other.where)}}},
                               {"message", other.message}});
    const std::string seen = found.witness ? "\nSeen " + sightingText(*found.witness) : "";
    return {{"range", rangeOf(found.where)},
            {"severity", 3 - static_cast<int>(found.severity)},
            {"code", found.code},
            {"source", "vpfx-lint"},
            {"message", found.message + seen + "\nHelp: " + found.help},
            {"relatedInformation", related}};
}

void OpenPacks::publish(Opened& pack, std::map<std::string, Json> byFile) {
    for (const std::string& name : std::exchange(pack.published, {}))
        byFile.try_emplace(name, Json::array());
    for (const std::string& name : openFiles(pack.home.pack))
        byFile.try_emplace(name, Json::array());
    for (const auto& [name, list] : byFile) {
        const std::string uri = uriOf(pack.home, name);
        Json parameters{{"uri", uri}, {"diagnostics", list}};
        if (const Json version = versionOf(uri); !version.is_null())
            parameters["version"] = version;
        transport_.notify("textDocument/publishDiagnostics", std::move(parameters));
        if (!list.empty())
            pack.published.insert(name);
    }
}

void OpenPacks::addDimming(const PackFile& near, const Facts& facts, std::map<std::string, Json>& byFile) const {
    constexpr int hint = 4;
    constexpr int unnecessary = 1;
    std::vector<const Shader*> shaders;
    shaders.reserve(facts.shaders.used.size());
    for (const Shader& shader : facts.shaders.used)
        shaders.push_back(&shader);
    for (const std::string& name : openFiles(near.pack))
        if (const Entry* entry = facts.pack.archive.file(name))
            for (const Span span : assist::switchedOffIn(shaders, *entry->source))
                byFile[name].push_back({{"range", positions_.rangeOf(*entry->source, span)},
                                        {"severity", hint},
                                        {"tags", Json::array({unnecessary})},
                                        {"source", "vpfx-lint"},
                                        {"message", "switched off by `#if`"}});
}

void OpenPacks::show(Opened& pack, const Cancel& cancel, const AnalysisPointer& analysis, std::string_view trouble) {
    const std::string manifest((analysis ? analysis->facts.pack.profile : defaultProfile()).format->manifestFile);
    std::map<std::string, Json> byFile;
    for (const Diagnostic& found : analysis ? analysis->report().diagnostics : std::vector<Diagnostic>())
        byFile[found.where.file.empty() ? manifest : found.where.file].push_back(
            diagnosticOf(pack.home, analysis->facts.pack.archive, found));
    if (analysis && client_.fadesCode)
        addDimming(pack.home, analysis->facts, byFile);
    if (!trouble.empty())
        byFile[manifest].push_back(
            {{"range", positions_.rangeOf({"", ""}, {})},
             {"severity", 1},
             {"source", "vpfx-lint"},
             {"message", fmt::format("This pack could not be {}checked: {}", analysis ? "fully " : "", trouble)}});
    const std::lock_guard lock(mutex_);
    cancel.check();
    pack.analysis = analysis;
    publish(pack, std::move(byFile));
}

void OpenPacks::lint(Opened& pack, const Cancel& cancel) {
    std::unique_lock lock(mutex_);
    pack.outline = nullptr; // the change may have been on the disk
    pack.analysis = nullptr;
    const bool isSaved = pack.saved;
    lock.unlock();
    AnalysisPointer shown;
    const auto advanceTo = [&](const AnalysisPointer& next) {
        if (next != shown)
            show(pack, cancel, shown = next);
    };
    try {
        advanceTo(checkText(pack.home.pack, cancel));
        if (isSaved || shown->facts.config.isDeepChosen)
            advanceTo(checker_.runPasses(shown, cancel));
        if (isSaved)
            advanceTo(checker_.complete(shown, cancel));
    } catch (const std::exception& failure) {
        show(pack, cancel, shown, failure.what());
    }
}

} // namespace vpfx::server
