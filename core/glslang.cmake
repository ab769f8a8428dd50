# The game's own glslang, where scripts/setup has fetched it; else the system's.
if(VPFX_GLSLANG AND EXISTS ${VPFX_GLSLANG}/lib/libglslang.so)
  set(shared ${VPFX_GLSLANG}/lib/libglslang.so ${VPFX_GLSLANG}/lib/libglslang-default-resource-limits.so)
  add_library(vpfx_glslang INTERFACE)
  target_include_directories(vpfx_glslang SYSTEM INTERFACE ${VPFX_GLSLANG}/include)
  target_link_libraries(vpfx_glslang INTERFACE ${shared})
  set(VPFX_GLSLANG_LIBRARIES vpfx_glslang)

  # An installed program takes them with it.
  include(GNUInstallDirs)
  file(GLOB needed ${VPFX_GLSLANG}/lib/libglslang*.so.* ${VPFX_GLSLANG}/lib/libSPIRV-Tools.so ${VPFX_GLSLANG}/lib/libSPIRV-Tools-opt.so
       ${VPFX_GLSLANG}/lib/libstdc++.so.* ${VPFX_GLSLANG}/lib/libgcc_s.so.*)
  install(FILES ${needed} DESTINATION lib/vpfx-lint)
else()
  find_package(glslang CONFIG REQUIRED)
  set(VPFX_GLSLANG_LIBRARIES glslang::SPIRV glslang::glslang glslang::glslang-default-resource-limits)
endif()
