# The game's own glslang, where scripts/setup has fetched it; else the system's.
add_library(vpfx_glslang INTERFACE)
if(VPFX_GLSLANG AND EXISTS ${VPFX_GLSLANG}/lib/libglslang.so)
  # That one is a shared library, which only the compile workers load, by way of a module.
  set(built_as_module shader/glslang_job.cpp)
  add_library(vpfx-glslang MODULE ${built_as_module})
  target_include_directories(vpfx-glslang PRIVATE ${PROJECT_SOURCE_DIR})
  target_include_directories(vpfx-glslang SYSTEM PRIVATE ${VPFX_GLSLANG}/include)
  target_link_libraries(vpfx-glslang PRIVATE ${VPFX_GLSLANG}/lib/libglslang.so ${VPFX_GLSLANG}/lib/libglslang-default-resource-limits.so)
  set_target_properties(vpfx-glslang PROPERTIES INSTALL_RPATH $ORIGIN)

  add_dependencies(vpfx_glslang vpfx-glslang)
  target_include_directories(vpfx_glslang SYSTEM INTERFACE ${VPFX_GLSLANG}/include)
  target_compile_definitions(vpfx_glslang INTERFACE VPFX_GLSLANG_MODULE="$<TARGET_FILE_NAME:vpfx-glslang>")
  target_link_libraries(vpfx_glslang INTERFACE ${CMAKE_DL_LIBS})
  # A process has one libstdc++, and glslang needs its own newer one.
  set(CMAKE_BUILD_RPATH ${CMAKE_CURRENT_BINARY_DIR} ${VPFX_GLSLANG}/lib PARENT_SCOPE)

  # An installed program takes them with it.
  file(GLOB needed ${VPFX_GLSLANG}/lib/libglslang*.so.* ${VPFX_GLSLANG}/lib/libSPIRV-Tools.so ${VPFX_GLSLANG}/lib/libSPIRV-Tools-opt.so
       ${VPFX_GLSLANG}/lib/libstdc++.so.* ${VPFX_GLSLANG}/lib/libgcc_s.so.*)
  install(FILES ${needed} DESTINATION lib/vpfx-lint)
  install(TARGETS vpfx-glslang LIBRARY DESTINATION lib/vpfx-lint)
else()
  find_package(glslang CONFIG REQUIRED)
  target_link_libraries(vpfx_glslang INTERFACE glslang::SPIRV glslang::glslang glslang::glslang-default-resource-limits)
endif()
