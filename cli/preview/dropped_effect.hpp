#pragma once

#include "core/analysis/appender.hpp"
#include "core/system/folders.hpp"

namespace vpfx::preview {

/// Whether a path from the page stays inside the folder that it starts from, on any system.
bool isPlainPath(std::string_view path);

/// The files that the page has sent: for each its path, a zero byte, its size, a zero byte and its bytes. Throws
/// Failure.
FolderFiles droppedFilesIn(std::string_view body);

/// What the page says of an imported effect after its first sentence.
std::vector<std::string> notesOn(const ImportNotes& notes);

} // namespace vpfx::preview
