#pragma once

#include "cli/preview/page_api.hpp"

namespace vpfx::web {

/// What can be opened in a dropped file or folder: its packs, or failing those its foreign effects. Each of the
/// header's `choices` has a `path`, a `kind` that is empty for a pack, and a pack's `id`. A zip of several effects is
/// unpacked, and the paths lead into the files that come with the answer. Throws Failure if there is nothing.
preview::Response contentsOf(const fs::path& dropped);

// Each of these gives a new pack's files, in a folder that the header calls `path`, and `notes` for its author. They
// throw Failure.

/// Unlike `import`, it keeps a pack that has errors: nothing is written, and the page shows them. The header
/// says whether the effect `takesPixelSize`.
preview::Response imported(const fs::path& effect, std::optional<int> pixelSize, Workspace& workspace,
                           const Cancel& cancel);
preview::Response fromTemplate(const std::string& name);

} // namespace vpfx::web
