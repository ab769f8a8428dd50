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

add_library(vpfx_base INTERFACE)
target_include_directories(vpfx_base INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(vpfx_base INTERFACE VPFX_VERSION="${PROJECT_VERSION}" VPFX_RENDER=$<BOOL:${VPFX_RENDER}> SPV_ENABLE_UTILITY_CODE)
target_link_libraries(vpfx_base INTERFACE fmt::fmt)
if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(vpfx_base INTERFACE Threads::Threads)
endif()

# The built-in device and the scenes. Their loops must become vector instructions, and give the same bits on every
# processor.
add_library(vpfx_exact OBJECT)
vpfx_add_folders(vpfx_exact scene execute)
set_source_files_properties(execute/interpreter.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(vpfx_exact PRIVATE vpfx_base spirv-cross-core)
if(NOT MSVC)
  target_compile_options(vpfx_exact PRIVATE -ffp-contract=off -fno-math-errno -fno-trapping-math -O3)
endif()
if(MINGW)
  target_compile_options(vpfx_exact PRIVATE -Wa,-muse-unaligned-vector-move) # its stack is not aligned for AVX
endif()
if(VPFX_SANITIZE)
  target_compile_definitions(vpfx_exact PRIVATE VPFX_SANITIZED=1)
  target_compile_options(vpfx_exact PRIVATE -O1) # or it takes minutes to compile
endif()
if(VPFX_SANITIZE MATCHES "address.*undefined")
  # These would test every pointer for every pixel. AddressSanitizer still stops any access through a bad one.
  target_compile_options(vpfx_exact PRIVATE -fno-sanitize=null,object-size,pointer-overflow,vptr)
endif()

# One unit for each folder keeps a library's headers inside the folder that uses it.
add_library(vpfx_core STATIC image/stb_image.c)
vpfx_add_folders(vpfx_core text system archive image profile pack glsl shader tuning render deep worker engine edit assist json config
  formats formats/vpfx formats/minecraft port hosts convert analysis report
  EXCEPT ${built_as_module})
vpfx_precompile(vpfx_core)
target_include_directories(vpfx_core SYSTEM PRIVATE ${VPFX_TOML_HEADERS} ${VPFX_STB_HEADERS})
target_link_libraries(vpfx_core PUBLIC vpfx_base PRIVATE simdjson::simdjson libzip::zip ZLIB::ZLIB PNG::PNG spirv-cross-core vpfx_glslang)
# These objects go to the linker before the libraries, because it keeps the first copy of an inline function, and theirs
# are the exact and optimised ones.
target_link_libraries(vpfx_core INTERFACE $<TARGET_OBJECTS:vpfx_exact>)
if(VPFX_SANITIZE MATCHES undefined)
  target_compile_options(vpfx_core PRIVATE -fno-sanitize=vptr) # glslang is built without type information
endif()
if(NOT MSVC)
  # The game's decoder is judged as it is: its overflows wrap, in a worker.
  set_source_files_properties(image/stb_image.c PROPERTIES COMPILE_OPTIONS "-O2;-fwrapv;-fno-sanitize=undefined")
endif()

if(VPFX_RENDER)
  vpfx_add_folders(vpfx_core vulkan)
  # Only the headers: the loader is opened at run time.
  find_path(VPFX_VULKAN_HEADERS vulkan/vulkan_core.h HINTS $ENV{VULKAN_SDK}/include REQUIRED)
  target_include_directories(vpfx_core SYSTEM PRIVATE ${VPFX_VULKAN_HEADERS})
  target_link_libraries(vpfx_core PRIVATE ${CMAKE_DL_LIBS})
endif()
