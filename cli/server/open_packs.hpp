#pragma once

#include "cli/server/places.hpp"
#include "core/analysis/disk_watch.hpp"
#include "core/analysis/workspace.hpp"

#include <condition_variable>
#include <thread>

namespace vpfx::server {

/// The packs that have a file open in the editor. It lints each in the background after every change, and publishes
/// the findings.
class OpenPacks {
public:
    OpenPacks(Workspace& workspace, Transport& transport, Positions positions, bool deepOnSave);
    OpenPacks(const OpenPacks&) = delete;
    OpenPacks& operator=(const OpenPacks&) = delete;
    ~OpenPacks();

    void change(const std::string& uri, const Json& version, const Json& changes);
    void save(const std::string& uri);
    void close(const std::string& uri);
    void refreshAll();

    /// The pack's text as it is now. Throws Failure.
    std::shared_ptr<const PackText> outline(const PackFile& file);
    /// Likewise its findings, which are worked out at once if they are not there yet.
    AnalysisPointer analysis(const PackFile& file);
    /// As the editor spells it, if it has the file open.
    std::string uriOf(const PackFile& near, const std::string& name) const;
    Json diagnosticOf(const PackFile& near, const Archive& files, const Diagnostic& found) const;

private:
    struct Document { // NOLINT(bugprone-exception-escape): a null Json throws nothing
        std::optional<PackFile> file;
        std::string text;
        Json version;
    };
    struct Opened {
        PackFile home;
        Cancel cancel{}; ///< Requested at the next change.
        bool stale = true;
        bool saved = false; ///< Nothing has been typed since.
        bool awaitsDeep = false;
        std::shared_ptr<const PackText> outline{};
        AnalysisPointer analysis{};
        std::set<std::string> published{};
        std::shared_ptr<DiskWatch> disk = std::make_shared<DiskWatch>();
    };

    void touch(Opened& pack);
    void lintInTurn();
    void deepenInTurn();
    /// Does the work without the lock, and publishes its result unless the pack has changed meanwhile.
    void work(std::unique_lock<std::recursive_mutex>& lock, const Opened& pack,
              const std::function<AnalysisPointer(const Cancel&)>& analyse);
    void publish(Opened& pack, std::map<std::string, Json> byFile);

    Workspace& workspace_;
    Transport& transport_;
    const Positions positions_;
    const bool deepOnSave_;
    mutable std::recursive_mutex mutex_;
    std::condition_variable_any wake_;
    std::map<std::string, Document> documents_;
    std::map<fs::path, Opened> packs_;
    bool stopping_ = false;
    std::thread linter_;
    std::thread deepener_;
};

} // namespace vpfx::server
