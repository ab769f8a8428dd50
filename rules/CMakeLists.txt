add_library(vpfx_rules STATIC list.cpp)
target_link_libraries(vpfx_rules PUBLIC vpfx_core)

# Each area is compiled as one unit, so a helper in a rule's file needs a name that is unique in its folder.
set_target_properties(vpfx_rules PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(folder support archive json manifest graph shader port values render)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  target_sources(vpfx_rules PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
endforeach()
