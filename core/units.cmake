# How the sources are compiled, so that the libraries' headers are not parsed hundreds of times.

if(EMSCRIPTEN)
  set(VPFX_OTHER_SYSTEMS "posix|windows|native")
elseif(WIN32)
  set(VPFX_OTHER_SYSTEMS "posix|web")
else()
  set(VPFX_OTHER_SYSTEMS "windows|web")
endif()

# Adds folders to a target, each as one translation unit. A file that ends in another system's name is left out.
function(vpfx_add_folders target)
  cmake_parse_arguments(PARSE_ARGV 1 "" "" "" "EXCEPT")
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(folder IN LISTS _UNPARSED_ARGUMENTS)
    file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "_(${VPFX_OTHER_SYSTEMS})\\.cpp$")
    list(REMOVE_ITEM sources "" ${_EXCEPT})
    string(MAKE_C_IDENTIFIER ${folder} group)
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# Precompiles the headers that nearly every unit has, and any others that are named. `scripts/check-structure` compiles
# each file without them, so they hide no missing include.
function(vpfx_precompile target)
  target_precompile_headers(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${PROJECT_SOURCE_DIR}/core/usual_headers.hpp>" ${ARGN})
endfunction()
