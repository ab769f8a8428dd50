#include "cli/guide.hpp"

#include "core/analysis/discovery.hpp"
#include "core/hosts/source.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::cli {

namespace {

constexpr std::string_view introduction =
    R"(vpfx-lint checks VPFX shader packs and the post effects of resource packs, and shows them in your browser.

  To check a pack, drag its folder or its zip onto this program's icon.
  To make a pack of a Shadertoy, ISF, libretro or Iris effect, or of a
  .cube, drag that onto it.
  In a terminal, `vpfx-lint --help` lists all that it does.
)";

/// That path, or the first like it that is free.
fs::path freePathLike(const fs::path& wanted) {
    fs::path path = wanted;
    for (int number = 2; isTaken(path); ++number)
        path = toPath(fmt::format("{}_{}", toText(wanted), number));
    return path;
}

class Guide {
public:
    Guide(const Runner& runCommand, std::istream& keys, std::ostream& out) : run_(runCommand), keys_(keys), out_(out) {}

    int withNothing() {
        out_ << introduction;
        const fs::path folder = freePathLike(fs::absolute("my_pack"));
        if (!agreesTo(fmt::format("make a first pack in {}, and see it", toText(folder))))
            return Clean;
        const int status = run_({"init", toText(folder)});
        return status == Clean ? show(toText(folder)) : close(status);
    }

    int withEffect(const fs::path& effect, port::ForeignFormat format) {
        out_ << printable(fmt::format("{} is {}.", toText(effect.filename()), port::describe(format))) << '\n';
        const fs::path folder = freePathLike(effect.parent_path() / toPath(toText(effect.stem()) + "_pack"));
        if (!agreesTo("make a VPFX pack of it in " + toText(folder)))
            return Clean;
        const int status = run_({"import", "--keep-errors", toText(effect), toText(folder)});
        return status == Trouble ? close(status) : offerToShow(toText(folder), status);
    }

    int withPacks(const std::vector<std::string>& paths) {
        const int status = run_(paths);
        return status != Trouble && findPacks(paths).size() == 1 ? offerToShow(paths.front(), status) : close(status);
    }

private:
    bool agreesTo(const std::string& step) {
        out_ << "\nPress Enter to " << printable(step) << ".\nOr close this window.\n" << std::flush;
        std::string line;
        return static_cast<bool>(std::getline(keys_, line));
    }

    int offerToShow(const std::string& pack, int status) {
        return agreesTo("see it in your browser, mend it, and zip it for the game") ? show(pack) : status;
    }

    /// The preview goes on until the window is closed, unless it fails.
    int show(const std::string& pack) { return close(run_({"preview", pack})); }

    int close(int status) {
        out_ << "\nPress Enter to close this window.\n" << std::flush;
        std::string line;
        std::getline(keys_, line);
        return status;
    }

    const Runner& run_;
    std::istream& keys_;
    std::ostream& out_;
};

} // namespace

bool looksDropped(const std::vector<std::string>& arguments) {
    return allOf(arguments, [](const std::string& argument) {
        const fs::path path = toPath(argument);
        return path.is_absolute() && (isFile(path) || isFolder(path));
    });
}

int guide(const std::vector<std::string>& dropped, const Runner& runCommand, std::istream& keys, std::ostream& out) {
    Guide visit(runCommand, keys, out);
    if (dropped.empty())
        return visit.withNothing();
    const fs::path first = toPath(dropped.front());
    if (const std::optional<port::ForeignFormat> format = dropped.size() == 1 ? foreignEffectAt(first) : std::nullopt)
        return visit.withEffect(first, *format);
    return visit.withPacks(dropped);
}

} // namespace vpfx::cli
