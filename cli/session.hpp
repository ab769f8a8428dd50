#pragma once

#include "cli/app.hpp"
#include "cli/discovery.hpp"
#include "cli/options.hpp"
#include "core/render/renderer.hpp"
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
    CompileService compiler;
    Renderer renderer;
    std::set<fs::path> read;    ///< Config files and the like, for `--watch` to look at.
    std::set<fs::path> written; ///< For `--watch` to look away from.

    /// One line on stderr.
    void tell(std::string_view remark) const;
    void write(const fs::path& path, std::string_view bytes);
    /// To `--output`, or else to stdout.
    void emit(std::string_view text);
    /// `emit` for a pack's own text: exact for a file or a program, and escaped for a terminal or a CI log.
    void emitPackText(std::string_view text);
    /// A small file of the user's, such as a config file. Throws Failure.
    Source readText(const fs::path& path);

    /// The pack's config file with the flags on top. Throws Failure.
    Settings settingsFor(const PackLocation& pack);
    /// The one pack that the command names.
    [[nodiscard]] PackLocation namedPack() const;
};

/// Reads "1280x720". Throws Failure.
Size parseSize(const std::string& text, Size usual);

} // namespace vpfx::cli
