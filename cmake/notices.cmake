# The notices of the libraries in a package, as Debian's packages of them give them.
set(packages libboost-dev libcereal-dev libcli11-dev libdtl-dev libfccp-dev libfmt-dev libhwy-dev libjs-chart.js liblua5.4-dev libnlopt-dev
  libpugixml-dev libsqlite3-dev libtbb-dev libtomlplusplus-dev libxxhash-dev libzstd-dev nlohmann-json3-dev rapidjson-dev zlib1g-dev)
if(MINGW)
  list(APPEND packages gcc-mingw-w64-base mingw-w64-common)
endif()
# Boost's own notice is with its versioned package.
file(GLOB boost RELATIVE /usr/share/doc /usr/share/doc/libboost[0-9]*-dev)
list(TRANSFORM packages REPLACE "^libboost-dev$" "${boost}")

set(missing)
foreach(package IN LISTS packages)
  if(NOT EXISTS /usr/share/doc/${package}/copyright)
    list(APPEND missing "${package}")
    continue()
  endif()
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  string(REGEX REPLACE "-(dev|base|common)$" "" name ${package})
  install(FILES ${notice} RENAME ${name}.txt DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences COMPONENT program)
endforeach()
if(missing)
  install(CODE "message(WARNING \"Before you hand this out, add the notices of: ${missing}\")" COMPONENT program)
endif()

# The notices refer to these, which Debian has and other systems lack.
foreach(name Apache-2.0 CC0-1.0 GPL-2 GPL-3 LGPL-2.1)
  install(FILES /usr/share/common-licenses/${name} RENAME ${name}.txt OPTIONAL
    DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences/common-licenses COMPONENT bundle EXCLUDE_FROM_ALL)
endforeach()
install(FILES cmake/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)
