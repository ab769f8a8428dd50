add_library(vpfx_rules STATIC list.cpp)
target_link_libraries(vpfx_rules PUBLIC vpfx_core)

# Each area is compiled as one unit, so a helper in a rule's file needs a name that is unique in its folder.
vpfx_add_folders(vpfx_rules support archive json manifest graph minecraft shader port values render)
vpfx_precompile(vpfx_rules support/common.hpp)
