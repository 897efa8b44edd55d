find_path(BOOST_MATH_INCLUDE boost/math/distributions/students_t.hpp REQUIRED)
find_package(cereal REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(TBB REQUIRED)
# Not every distribution ships CMake files for these.
find_package(PkgConfig REQUIRED)
pkg_check_modules(hwy REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(skirmish_core STATIC ${sources})
add_library(skirmish::core ALIAS skirmish_core)
skirmish_configure(skirmish_core)
target_include_directories(skirmish_core PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(skirmish_core SYSTEM PRIVATE ${BOOST_MATH_INCLUDE})
target_link_libraries(skirmish_core PRIVATE
  cereal::cereal ${SKIRMISH_FMT} nlohmann_json::nlohmann_json pugixml::pugixml TBB::tbb
  PkgConfig::hwy PkgConfig::toml PkgConfig::xxhash PkgConfig::zstd)

# A distribution builds toml++ and fmt against one standard library.
if(SKIRMISH_HEADER_ONLY)
  set_target_properties(PkgConfig::toml PROPERTIES INTERFACE_COMPILE_OPTIONS "" INTERFACE_LINK_LIBRARIES "")
endif()

# Each folder is compiled as one unit: it builds faster, and the tick's small functions inline.
# Files that use a heavy library, or are compiled more than once, stay apart.
set_target_properties(skirmish_core PROPERTIES UNITY_BUILD ${SKIRMISH_UNITY} UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  get_filename_component(folder ${source} DIRECTORY)
  get_filename_component(group ${folder} NAME)
  if(NOT source MATCHES "/(grid_scan|json|parallel|records|statistics|toml_parse|version)\\.cpp$")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endif()
endforeach()

set(build_name "${PROJECT_VERSION} ${CMAKE_CXX_COMPILER_ID}-${CMAKE_CXX_COMPILER_VERSION}")
set_source_files_properties(base/version.cpp PROPERTIES
  COMPILE_DEFINITIONS "SKIRMISH_BUILD_NAME=\"${build_name} ${CMAKE_SYSTEM_PROCESSOR}\"")
