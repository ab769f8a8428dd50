find_package(fmt CONFIG REQUIRED)
find_package(simdjson CONFIG REQUIRED)
find_package(libzip CONFIG REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
include(glslang.cmake)
find_package(spirv_cross_core CONFIG REQUIRED)
# As headers alone: Debian's CMake package would add a shared library for every process to load.
find_path(VPFX_TOML_HEADERS toml++/toml.h REQUIRED)
find_path(VPFX_STB_HEADERS stb_image.h PATH_SUFFIXES stb REQUIRED)

add_library(vpfx_core STATIC pack/stb_image.c)
target_include_directories(vpfx_core PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(vpfx_core SYSTEM PRIVATE ${VPFX_TOML_HEADERS} ${VPFX_STB_HEADERS})
target_compile_definitions(vpfx_core PUBLIC VPFX_VERSION="${PROJECT_VERSION}" VPFX_RENDER=$<BOOL:${VPFX_RENDER}>)
target_compile_definitions(vpfx_core PRIVATE SPV_ENABLE_UTILITY_CODE)
target_link_libraries(vpfx_core
  PUBLIC fmt::fmt
  PRIVATE simdjson::simdjson libzip::zip ZLIB::ZLIB PNG::PNG spirv-cross-core vpfx_glslang)

if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(vpfx_core PUBLIC Threads::Threads)
endif()
if(VPFX_SANITIZE MATCHES undefined)
  target_compile_options(vpfx_core PRIVATE -fno-sanitize=vptr) # glslang is built without type information
endif()

# Each folder is compiled as one unit, which keeps a library's headers inside the folder that uses it.
set(folders text system archive json runtime pack glsl shader tuning scene render execute deep worker engine edit port hosts analysis report assist)
if(VPFX_RENDER)
  list(APPEND folders vulkan)
  # Only the headers: the loader is opened at run time.
  find_path(VPFX_VULKAN_HEADERS vulkan/vulkan_core.h HINTS $ENV{VULKAN_SDK}/include REQUIRED)
  target_include_directories(vpfx_core SYSTEM PRIVATE ${VPFX_VULKAN_HEADERS})
  target_link_libraries(vpfx_core PRIVATE ${CMAKE_DL_LIBS})
endif()
set_target_properties(vpfx_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
if(NOT MSVC)
  # The game's decoder is judged as it is: its overflows wrap, in a worker.
  set_source_files_properties(pack/stb_image.c PROPERTIES COMPILE_OPTIONS "-O2;-fwrapv;-fno-sanitize=undefined")
endif()
if(NOT MSVC)
  # The built-in device's loops must become vector instructions, and give the same bits on every processor.
  set(exact -ffp-contract=off -fno-math-errno -fno-trapping-math)
  if(VPFX_SANITIZE)
    list(APPEND exact -O1 -DVPFX_SANITIZED=1)
  else()
    list(APPEND exact -O3)
  endif()
  if(MINGW)
    list(APPEND exact -Wa,-muse-unaligned-vector-move) # its stack is not aligned for AVX
  endif()
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/vpfx_core.dir/Unity/unity_execute_cxx.cxx
    ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/vpfx_core.dir/Unity/unity_scene_cxx.cxx execute/interpreter.cpp
    PROPERTIES COMPILE_OPTIONS "${exact}")
endif()
if(EMSCRIPTEN)
  set(other_systems "posix|windows|native")
elseif(WIN32)
  set(other_systems "posix|web")
else()
  set(other_systems "windows|web")
endif()
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "_(${other_systems})\\.cpp$")
  if(TARGET vpfx-glslang)
    list(FILTER sources EXCLUDE REGEX "glslang_job\\.cpp$")
  endif()
  target_sources(vpfx_core PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
endforeach()
set_source_files_properties(execute/interpreter.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
