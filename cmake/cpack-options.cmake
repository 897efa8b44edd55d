# The .deb depends on the system's libraries, and the tarball brings them along.
list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 build)
if(CPACK_GENERATOR STREQUAL "TGZ")
  set(CPACK_INSTALL_CMAKE_PROJECTS "${build};skirmish;program;/;${build};skirmish;bundle;/")
endif()
