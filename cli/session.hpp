#pragma once

#include "cli/app.hpp"
#include "cli/options.hpp"
#include "cli/progress_line.hpp"
#include "core/analysis/checker.hpp"
#include "core/analysis/discovery.hpp"
#include "core/analysis/disk_watch.hpp"
#include "core/render/renderer.hpp"
#include "core/system/folders.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx::cli {

/// Whoever was reading stdout has gone, as `head` does. There is nothing to say about that.
struct OutputClosed {};

/// Throws OutputClosed or Failure.
void print(std::ostream& out, std::string_view text);
/// One line on stderr, as "vpfx-lint: error: ...".
void complain(const Console& console, std::string_view problem);

/// What outlives one run of a command under `--watch`: the workers and their caches.
class Session {
public:
    Session(const Console& outside, const Options& chosen);

    const Console& console;
    const Options& options;
    Workspace workspace;
    const Checker checker{workspace};
    Renderer renderer;
    ProgressLine progress;
    Cancel turn;                ///< Under `--watch`, requested when a save makes this run out of date.
    DiskWatch* watch = nullptr; ///< Is told to ignore the results that are written.

    /// One line on stderr.
    void tell(std::string_view remark) const;
    /// Throws Failure if writing there would replace a file that this run reads or that the game uses.
    void guard(const fs::path& output) const;
    /// A result, which `guard` must allow. `-` is stdout.
    void write(const fs::path& path, std::string_view bytes);
    /// Likewise several: all of them or none.
    void writeInto(const fs::path& folder, const FolderFiles& files);
    /// To `--output`, or else to stdout.
    void emit(std::string_view text);
    /// `emit` for a pack's own text: exact for a file or a program, and escaped for a terminal or a CI log.
    void emitPackText(std::string_view text);
    /// The packs at these paths. Throws Failure.
    std::vector<PackLocation> packsAt(const std::vector<std::string>& paths);
    /// The one pack that the command names.
    PackLocation namedPack();

private:
    std::set<fs::path> zips_;
};

/// Reads "1280x720". Throws Failure.
Size parseSize(const std::string& text, Size usual);

} // namespace vpfx::cli
