#include "cli/new_pack.hpp"

namespace vpfx::cli {

NewPackFolder::NewPackFolder(fs::path folder)
    : PackName(toText((fs::absolute(folder) / "").lexically_normal().parent_path().filename())),
      path(std::move(folder)) {
    if (isTaken(path) && !isFolder(path))
        throw Failure("{} is a file. Name a new folder", toText(path));
}

bool NewPackFolder::holds(const std::string& name) const {
    return isTaken(path / toPath(name));
}

void NewPackFolder::write(const std::map<std::string, std::string>& files) const {
    for (const auto& [name, text] : files)
        if (holds(name))
            throw Failure("{} already exists, so nothing was written. Name a new folder", toText(path / toPath(name)));
    std::vector<fs::path> made;
    try {
        for (const auto& [name, text] : files) {
            std::vector<fs::path> absent;
            for (fs::path part = path / toPath(name); !part.empty() && !isTaken(part); part = part.parent_path())
                absent.push_back(part);
            made.insert(made.end(), absent.rbegin(), absent.rend());
            writeFile(path / toPath(name), text);
        }
    } catch (const Failure&) {
        std::error_code ignored;
        for (; !made.empty(); made.pop_back())
            fs::remove(made.back(), ignored);
        throw;
    }
}

void NewPackFolder::tellNextSteps(const Session& session) const {
    session.tell(fmt::format("  vpfx-lint {}          check it", asTyped(path)));
    session.tell(fmt::format("  vpfx-lint preview {}  see it move, in the browser", asTyped(path)));
    session.tell(fmt::format("  vpfx-lint pack {}     zip it for the game", asTyped(path)));
}

} // namespace vpfx::cli
