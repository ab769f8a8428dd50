#pragma once

#include "cli/server/client.hpp"
#include "core/analysis/checker.hpp"
#include "core/analysis/live_loop.hpp"
#include "core/analysis/outlines.hpp"

#include <thread>

namespace vpfx::server {

/// The packs that have a file open in the editor. It lints each in the background after every change, and publishes
/// the findings.
class OpenPacks {
public:
    OpenPacks(Workspace& workspace, Transport& transport, const Client& client);
    OpenPacks(const OpenPacks&) = delete;
    OpenPacks& operator=(const OpenPacks&) = delete;
    ~OpenPacks();

    void open(const std::string& uri, const Json& version, std::string text);
    void change(const std::string& uri, const Json& version, const Json& changes);
    void save(const std::string& uri);
    void close(const std::string& uri);
    void refreshAll();
    /// Takes up the open files whose folders have become packs.
    void adoptStrays();

    /// Nothing if it is in no pack.
    std::optional<PackFile> fileOf(const std::string& uri) const;
    /// The pack's text as it is now. Throws Failure.
    std::shared_ptr<Outlines> outline(const PackFile& file);
    /// Likewise its findings, which are worked out at once if they are not there yet. Throws Cancelled too.
    AnalysisPointer analysis(const PackFile& file, const Cancel& cancel);
    /// Null unless the editor has the file open.
    Json versionOf(const std::string& uri) const;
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
        Opened(PackFile file, const Workspace& workspace) : home(std::move(file)), loop(workspace) {}

        const PackFile home;
        LiveLoop loop;
        std::thread thread; ///< Runs the loop.
        bool saved = false; ///< Nothing has been typed since.
        std::shared_ptr<Outlines> outline;
        AnalysisPointer analysis;
        std::set<std::string> published;
    };

    Opened& packOf(const PackFile& file);
    /// Lays the document over its file, and has its pack linted. Null if it is in none.
    Opened* submit(const std::string& uri, Document& document);
    /// In one pack.
    std::vector<std::string> openFiles(const PackLocation& pack) const;
    /// With the editor's own options, and the open shaders that no pass uses.
    AnalysisPointer checkText(const PackLocation& pack, const Cancel& cancel) const;
    static void touch(Opened& pack);
    /// One turn of a pack's loop. It takes the lock only to look at the pack and to publish.
    void lint(Opened& pack, const Cancel& cancel);
    /// Either of the last two may be missing.
    void show(Opened& pack, const Cancel& cancel, const AnalysisPointer& analysis, std::string_view trouble = "");
    void addDimming(const PackFile& near, const Facts& facts, std::map<std::string, Json>& byFile) const;
    void publish(Opened& pack, std::map<std::string, Json> byFile);

    Workspace& workspace_;
    const Checker checker_{workspace_};
    Transport& transport_;
    const Client client_;
    const Positions& positions_ = client_.positions;
    mutable std::recursive_mutex mutex_;
    std::map<std::string, Document> documents_;
    std::map<fs::path, Opened> packs_;
};

} // namespace vpfx::server
