find_package(CLI11 CONFIG REQUIRED)

find_path(VPFX_JSON_HEADERS nlohmann/json.hpp REQUIRED)
find_path(VPFX_HTTP_HEADERS httplib.h REQUIRED)

file(GLOB page CONFIGURE_DEPENDS preview/page/*)
add_custom_command(OUTPUT page_files.cpp DEPENDS ${page} preview/embed.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DPAGE=${CMAKE_CURRENT_SOURCE_DIR}/preview/page -DOUTPUT=page_files.cpp
    -P ${CMAKE_CURRENT_SOURCE_DIR}/preview/embed.cmake)

add_library(vpfx_cli STATIC ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp)
target_include_directories(vpfx_cli SYSTEM PRIVATE ${VPFX_JSON_HEADERS} ${VPFX_HTTP_HEADERS})
target_link_libraries(vpfx_cli PUBLIC vpfx_rules PRIVATE CLI11::CLI11 $<$<BOOL:${WIN32}>:ws2_32>)
vpfx_add_folders(vpfx_cli . server preview EXCEPT ./main.cpp main.cpp)
vpfx_precompile(vpfx_cli session.hpp)
set_source_files_properties(arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Debian splits cpp-httplib into a header and a library, whose options must match. Elsewhere it is a header alone.
file(STRINGS ${VPFX_HTTP_HEADERS}/httplib.h whole REGEX "^inline Server::Server")
if(NOT whole)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
  target_link_libraries(vpfx_cli PRIVATE PkgConfig::httplib)
endif()

add_executable(vpfx-lint main.cpp)
target_link_libraries(vpfx-lint PRIVATE vpfx_cli)
set_target_properties(vpfx-lint PROPERTIES INSTALL_RPATH $ORIGIN/../lib/vpfx-lint)
# glslang recurses once for each term of an expression, so Windows gets the stack that Linux gives.
if(MINGW)
  target_link_options(vpfx-lint PRIVATE -municode -Wl,--stack,8388608)
elseif(MSVC)
  target_link_options(vpfx-lint PRIVATE /STACK:8388608)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_link_options(vpfx-lint PRIVATE -Wl,--gc-sections) # glslang brings in an optimiser that is never run
endif()

include(install.cmake)
