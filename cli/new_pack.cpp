#include "cli/new_pack.hpp"

#include "core/formats/vpfx/vpfx_profile.hpp"
#include "core/system/folders.hpp"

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
    const bool isForTheMod = files.contains(std::string(manifestName));
    if (!isForTheMod && holds(std::string(manifestName)))
        throw Failure("{} holds a pack already, so nothing was written. Name a new folder", toText(path));
    writeNewFiles(path, files, isForTheMod ? std::string(manifestName) : files.rbegin()->first);
}

void tellNextSteps(const Session& session, const fs::path& path) {
    session.tell(fmt::format("  vpfx-lint {}          check it", asTyped(path)));
    session.tell(fmt::format("  vpfx-lint preview {}  see it move, in the browser", asTyped(path)));
    session.tell(fmt::format("  vpfx-lint pack {}     zip it for the game", asTyped(path)));
}

} // namespace vpfx::cli
