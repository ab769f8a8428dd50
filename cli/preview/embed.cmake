# Writes the files of PAGE into the C++ source OUTPUT.
file(GLOB files RELATIVE ${PAGE} ${PAGE}/*)
set(entries "")
foreach(name IN LISTS files)
  file(READ ${PAGE}/${name} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "{\"${name}\", \"${bytes}\"},\n")
endforeach()
file(WRITE ${OUTPUT} "// NOLINTBEGIN\n#include \"cli/preview/page_files.hpp\"
const std::map<std::string_view, std::string_view>& vpfx::preview::pageFiles() {
static const std::map<std::string_view, std::string_view> files{\n${entries}};\nreturn files;\n}\n// NOLINTEND\n")
