include(${CMAKE_CURRENT_LIST_DIR}/skirmish-targets.cmake)
if(NOT TARGET skirmish::core)
  add_library(skirmish::core ALIAS skirmish::cli)
endif()
