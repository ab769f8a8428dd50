# The page's second back end. scripts/build-web puts it beside the page's files.
file(GLOB sources CONFIGURE_DEPENDS *.cpp ../preview/*.cpp)
list(FILTER sources EXCLUDE REGEX "(followed_pack|preview_command|web_server)\\.cpp$")
add_executable(vpfx-lint ${sources} ../templates.cpp)
set_target_properties(vpfx-lint PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(vpfx-lint PRIVATE vpfx_rules)

# site/processes.js makes each instance. Emscripten's own hook for that, `instantiateWasm`, does not work without waiting.
file(CONFIGURE OUTPUT hook.js CONTENT "instantiateSync = (file, imports) => [Module.instantiate(imports)];\n")
# It also gives the functions of host_web.hpp, of which the linker needs only the names.
file(STRINGS ${PROJECT_SOURCE_DIR}/core/system/host_web.hpp names REGEX "^VPFX_FROM_HOST")
string(REGEX MATCHALL "\"[a-zA-Z]+\"" names "${names}")
list(JOIN names ": () => {}, " names)
file(CONFIGURE OUTPUT host.js CONTENT "addToLibrary({${names}: () => {}});\n")

target_link_options(vpfx-lint PRIVATE
  -O1 # at -O2 the link needs a newer Binaryen than conda-forge's
  --no-entry -sEXPORTED_FUNCTIONS=_serve,_abandon
  -sEXPORT_ES6 -sENVIRONMENT=worker -sEXPORTED_RUNTIME_METHODS=FS -sFORCE_FILESYSTEM -sDYNAMIC_EXECUTION=0
  -sWASM_ASYNC_COMPILATION=0 # a worker is started in the middle of a call
  --pre-js=${CMAKE_CURRENT_BINARY_DIR}/hook.js --js-library=${CMAKE_CURRENT_BINARY_DIR}/host.js
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sINITIAL_HEAP=4MB
  -sSTACK_SIZE=8MB -Wl,--stack-first # so that an overflow traps
  -Wl,--strip-all)
