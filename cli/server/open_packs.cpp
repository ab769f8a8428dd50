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
    : workspace_(workspace), transport_(transport), positions_(positions), deepOnSave_(deepOnSave) {}

OpenPacks::~OpenPacks() {
    for (auto& [path, pack] : packs_)
        pack.loop.stop();
    for (auto& [path, pack] : packs_)
        pack.thread.join();
}

OpenPacks::Opened& OpenPacks::open(const PackFile& file) {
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
    Opened& pack = open(*document.file);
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
    std::unique_lock lock(mutex_);
    const auto document = documents_.extract(uri);
    if (!document || !document.mapped().file)
        return;
    const PackFile& file = *document.mapped().file;
    workspace_.overlay(file.pack.path / toPath(file.name), std::nullopt);
    touch(packs_.at(file.pack.path));
    if (anyOf(documents_,
              [&](const auto& other) { return other.second.file && other.second.file->pack.path == file.pack.path; }))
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

std::shared_ptr<const PackText> OpenPacks::outline(const PackFile& file) {
    const std::lock_guard lock(mutex_);
    const auto known = packs_.find(file.pack.path);
    if (known != packs_.end() && known->second.outline)
        return known->second.outline;
    const Settings settings = workspace_.settingsFor(file.pack);
    std::shared_ptr<const PackText> text = workspace_.outline(workspace_.read(file.pack, settings), settings);
    return known == packs_.end() ? text : known->second.outline = text;
}

AnalysisPointer OpenPacks::analysis(const PackFile& file) {
    if (const std::lock_guard lock(mutex_); packs_.contains(file.pack.path) && packs_.at(file.pack.path).analysis)
        return packs_.at(file.pack.path).analysis;
    const Settings settings = withoutDeep(workspace_.settingsFor(file.pack));
    return workspace_.analyse(workspace_.read(file.pack, settings), settings);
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
    for (const auto& [uri, document] : documents_)
        if (document.file && document.file->pack.path == pack.home.pack.path)
            byFile.try_emplace(document.file->name, Json::array());
    for (const auto& [name, list] : byFile) {
        Json parameters{{"uri", uriOf(pack.home, name)}, {"diagnostics", list}};
        if (const auto document = documents_.find(uriOf(pack.home, name));
            document != documents_.end() && document->second.version.is_number_integer())
            parameters["version"] = document->second.version;
        transport_.notify("textDocument/publishDiagnostics", std::move(parameters));
        if (!list.empty())
            pack.published.insert(name);
    }
}

void OpenPacks::show(Opened& pack, const AnalysisPointer& analysis, const Cancel& cancel) {
    std::map<std::string, Json> byFile;
    for (const Diagnostic& found : analysis->report().diagnostics)
        byFile[found.where.file.empty() ? std::string(manifestName) : found.where.file].push_back(
            diagnosticOf(pack.home, analysis->facts.pack.archive, found));
    const std::lock_guard lock(mutex_);
    cancel.check();
    pack.analysis = analysis;
    publish(pack, std::move(byFile));
}

void OpenPacks::lint(Opened& pack, const Cancel& cancel) {
    std::unique_lock lock(mutex_);
    pack.outline = nullptr; // the change may have been on the disk
    pack.analysis = nullptr;
    const bool saveAsksForDeep = deepOnSave_ && pack.saved;
    lock.unlock();
    try {
        const PackLocation& location = pack.home.pack;
        const Settings settings = workspace_.settingsFor(location);
        const AnalysisPointer plain =
            workspace_.analyse(workspace_.read(location, settings), withoutDeep(settings), cancel);
        show(pack, plain, cancel);
        if ((settings.deep || saveAsksForDeep) && plain->runnable())
            show(pack, workspace_.deepen(plain, cancel), cancel);
    } catch (const std::exception& failure) {
        const Json trouble{{"range", positions_.rangeOf({"", ""}, {})},
                           {"severity", 1},
                           {"source", "vpfx-lint"},
                           {"message", std::string("This pack could not be checked: ") + failure.what()}};
        lock.lock();
        cancel.check();
        publish(pack, {{std::string(manifestName), Json::array({trouble})}});
    }
}

} // namespace vpfx::server
