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
    writeNewFiles(path, files, std::string(manifestName));
}

void tellNextSteps(const Session& session, const fs::path& path) {
    session.tell(fmt::format("  vpfx-lint {}          check it", asTyped(path)));
    session.tell(fmt::format("  vpfx-lint preview {}  see it move, in the browser", asTyped(path)));
    session.tell(fmt::format("  vpfx-lint pack {}     zip it for the game", asTyped(path)));
}

} // namespace vpfx::cli
