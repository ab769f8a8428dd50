find_package(CLI11 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(vpfx_cli STATIC ${sources})
target_link_libraries(vpfx_cli PUBLIC vpfx_rules PRIVATE CLI11::CLI11)
set_target_properties(vpfx_cli PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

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
