file(GLOB targets CONFIGURE_DEPENDS fuzz/*target*.cpp)
if(VPFX_FUZZ)
  add_library(vpfx_fuzz OBJECT ${targets} support/random_glsl.cpp support/scalar_evaluator.cpp)
  target_link_libraries(vpfx_fuzz PUBLIC vpfx_rules)
  foreach(target json includes compile_log glsl execute pack import)
    add_executable(fuzz_${target} fuzz/main.cpp)
    target_compile_definitions(fuzz_${target} PRIVATE VPFX_FUZZ_TARGET="${target}")
    target_link_libraries(fuzz_${target} PRIVATE vpfx_fuzz)
    target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
  endforeach()
  return()
endif()

find_package(Catch2 CONFIG REQUIRED)
find_package(ZLIB REQUIRED)

string(COMPARE NOTEQUAL "${VPFX_SANITIZE}" "" sanitized)
file(GLOB sources CONFIGURE_DEPENDS *.cpp support/*.cpp)
if(VPFX_SANITIZE STREQUAL thread) # only these have threads of ours at work
  list(FILTER sources INCLUDE REGEX "/(analysis_test|service_test|watch_test|live_loop_test|support/[a-z_]+)\\.cpp$")
endif()
add_executable(vpfx_tests ${sources} ${targets})
target_link_libraries(vpfx_tests PRIVATE vpfx_cli Catch2::Catch2 ZLIB::ZLIB)
target_compile_definitions(vpfx_tests PRIVATE
  VPFX_CATCH_VERSION=${Catch2_VERSION_MAJOR} VPFX_SOURCE="${PROJECT_SOURCE_DIR}"
  VPFX_PROGRAM="$<TARGET_FILE:vpfx-lint>" VPFX_SANITIZED=$<BOOL:${sanitized}>)
add_dependencies(vpfx_tests vpfx-lint)
set_target_properties(vpfx_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT MSVC)
  target_compile_options(vpfx_tests PRIVATE -O0) # they spend their time in the product, and build far faster so
endif()

add_executable(vpfx_agreement EXCLUDE_FROM_ALL tools/agreement.cpp support/agreement.cpp)
target_link_libraries(vpfx_agreement PRIVATE vpfx_rules)
target_compile_definitions(vpfx_agreement PRIVATE VPFX_PROGRAM="$<TARGET_FILE:vpfx-lint>")

include(Catch)
catch_discover_tests(vpfx_tests)

# These drive the program through others. Under a sanitizer only those run that have threads of ours at work.
if(UNIX)
  set(scripts end_to_end/server.sh end_to_end/preview.sh)
  if(VPFX_RENDER AND NOT VPFX_SANITIZE)
    file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} end_to_end/*.sh)
  endif()
  foreach(script IN LISTS scripts)
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME "end to end: ${name}" COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${PROJECT_BINARY_DIR})
  endforeach()
  if(VPFX_SANITIZE)
    set_tests_properties("end to end: preview" PROPERTIES ENVIRONMENT VPFX_TEST_DEVICE=builtin)
  endif()
endif()
