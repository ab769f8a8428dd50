#include "cli/server/open_packs.hpp"

#include "core/report/witness.hpp"
#include "core/text/strings.hpp"

namespace vpfx::server {

namespace {

Settings withoutDeep(Settings settings) {
    settings.deep = false;
    return settings;
}

} // namespace

OpenPacks::OpenPacks(Workspace& workspace, Transport& transport, Positions positions, bool deepOnSave)
    : workspace_(workspace), transport_(transport), positions_(positions), deepOnSave_(deepOnSave),
      linter_([this] { lintInTurn(); }), deepener_([this] { deepenInTurn(); }) {}

OpenPacks::~OpenPacks() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
        refreshAll();
    }
    wake_.notify_all();
    linter_.join();
    deepener_.join();
}

void OpenPacks::touch(Opened& pack) {
    std::exchange(pack.cancel, {}).request();
    pack.stale = true;
    pack.awaitsDeep = false;
    pack.outline = nullptr;
    pack.analysis = nullptr;
    wake_.notify_all();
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
    if (!document.file && !(document.file = PackFile::of(uri)))
        return;
    workspace_.overlay(document.file->pack.path / toPath(document.file->name), document.text);
    Opened& pack = packs_.try_emplace(document.file->pack.path, Opened{*document.file}).first->second;
    pack.saved = false;
    touch(pack);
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
    const std::lock_guard lock(mutex_);
    const auto document = documents_.extract(uri);
    if (!document || !document.mapped().file)
        return;
    const PackFile& file = *document.mapped().file;
    workspace_.overlay(file.pack.path / toPath(file.name), std::nullopt);
    touch(packs_.at(file.pack.path));
    if (anyOf(documents_,
              [&](const auto& other) { return other.second.file && other.second.file->pack.path == file.pack.path; }))
        return;
    publish(packs_.at(file.pack.path), {});
    packs_.erase(file.pack.path);
}

void OpenPacks::refreshAll() {
    const std::lock_guard lock(mutex_);
    for (auto& [path, pack] : packs_)
        touch(pack);
}

std::shared_ptr<const PackText> OpenPacks::outline(const PackFile& file) {
    const std::lock_guard lock(mutex_);
    const auto open = packs_.find(file.pack.path);
    if (open != packs_.end() && open->second.outline)
        return open->second.outline;
    const Settings settings = workspace_.settingsFor(file.pack);
    std::shared_ptr<const PackText> text = workspace_.outline(workspace_.read(file.pack, settings), settings);
    return open == packs_.end() ? text : open->second.outline = text;
}

AnalysisPointer OpenPacks::analysis(const PackFile& file) {
    if (const std::lock_guard lock(mutex_); packs_.contains(file.pack.path) && packs_.at(file.pack.path).analysis)
        return packs_.at(file.pack.path).analysis;
    const Settings settings = withoutDeep(workspace_.settingsFor(file.pack));
    return workspace_.analyse(workspace_.read(file.pack, settings), settings);
}

std::string OpenPacks::uriOf(const PackFile& near, const std::string& name) const {
    const std::lock_guard lock(mutex_);
    const auto* open = findIf(documents_, [&](const auto& one) {
        return one.second.file && one.second.file->name == name && one.second.file->pack.path == near.pack.path;
    });
    return open ? open->first : near.root + escapedForUri(name);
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
    for (const auto& [uri, document] : documents_)
        if (document.file && document.file->pack.path == pack.home.pack.path)
            byFile.try_emplace(document.file->name, Json::array());
    for (const auto& [name, list] : byFile) {
        Json parameters{{"uri", uriOf(pack.home, name)}, {"diagnostics", list}};
        if (const auto open = documents_.find(uriOf(pack.home, name));
            open != documents_.end() && open->second.version.is_number_integer())
            parameters["version"] = open->second.version;
        transport_.notify("textDocument/publishDiagnostics", std::move(parameters));
        if (!list.empty())
            pack.published.insert(name);
    }
}

void OpenPacks::work(std::unique_lock<std::recursive_mutex>& lock, const Opened& pack,
                     const std::function<AnalysisPointer(const Cancel&)>& analyse) {
    const PackFile home = pack.home;
    const Cancel cancel = pack.cancel;
    AnalysisPointer analysis;
    std::map<std::string, Json> byFile;
    const std::string manifest(manifestName);
    lock.unlock();
    try {
        analysis = analyse(cancel);
        for (const Diagnostic& found : analysis->report().diagnostics)
            byFile[found.where.file.empty() ? manifest : found.where.file].push_back(
                diagnosticOf(home, analysis->facts.pack.archive, found));
    } catch (const Cancelled&) {
        analysis = nullptr;
    } catch (const std::exception& failure) {
        byFile[manifest] =
            Json::array({{{"range", positions_.rangeOf({"", ""}, {})},
                          {"severity", 1},
                          {"source", "vpfx-lint"},
                          {"message", std::string("This pack could not be checked: ") + failure.what()}}});
    }
    lock.lock();
    if (cancel.requested())
        return;
    Opened& current = packs_.at(home.pack.path);
    current.analysis = analysis;
    publish(current, std::move(byFile));
}

void OpenPacks::lintInTurn() {
    std::unique_lock lock(mutex_);
    const auto isStale = [](const auto& entry) { return entry.second.stale; };
    while (!stopping_) {
        auto* next = findIf(packs_, isStale);
        if (!next) {
            if (!wake_.wait_for(lock, std::chrono::milliseconds(400),
                                [&] { return stopping_ || anyOf(packs_, isStale); }))
                for (auto& [path, pack] : packs_)
                    if (pack.disk->changed({}))
                        touch(pack);
            continue;
        }
        next->second.stale = false;
        const PackLocation location = next->second.home.pack;
        const std::shared_ptr<DiskWatch> disk = next->second.disk;
        const Cancel turn = next->second.cancel;
        bool configAsks = false;
        work(lock, next->second, [&](const Cancel& cancel) {
            disk->add(location.path);
            const Settings settings = workspace_.settingsFor(location);
            configAsks = settings.deep;
            return workspace_.analyse(workspace_.read(location, settings), withoutDeep(settings), cancel);
        });
        for (const fs::path& config : workspace_.filesRead())
            disk->add(config);
        if (turn.requested())
            continue;
        Opened& pack = packs_.at(location.path);
        pack.awaitsDeep = pack.analysis && pack.analysis->runnable() && (configAsks || (deepOnSave_ && pack.saved));
        wake_.notify_all();
    }
}

void OpenPacks::deepenInTurn() {
    std::unique_lock lock(mutex_);
    while (!stopping_) {
        if (auto* next = findIf(packs_, [](const auto& entry) { return entry.second.awaitsDeep; })) {
            next->second.awaitsDeep = false;
            work(lock, next->second,
                 [&, plain = next->second.analysis](const Cancel& cancel) { return workspace_.deepen(plain, cancel); });
        } else {
            wake_.wait(lock);
        }
    }
}

} // namespace vpfx::server
