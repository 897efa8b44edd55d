find_path(BOOST_MATH_INCLUDE boost/math/distributions/students_t.hpp REQUIRED)
find_path(DTL_INCLUDE dtl/dtl.hpp REQUIRED)
find_path(FCCP_INCLUDE libfccp/csv.h REQUIRED)
find_path(RAPIDJSON_INCLUDE rapidjson/writer.h REQUIRED)
find_path(HIGHWAY_INCLUDE hwy/highway.h REQUIRED)
find_package(cereal REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_package(TBB REQUIRED)
# Not every distribution ships CMake files for these.
find_package(PkgConfig REQUIRED)
pkg_search_module(lua REQUIRED IMPORTED_TARGET lua5.4 lua-5.4 lua54 lua>=5.4)
pkg_check_modules(nlopt REQUIRED IMPORTED_TARGET nlopt)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3>=3.38)
pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zlib REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "_linux\\.cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "_windows\\.cpp$")
endif()

# The engine runs one fight. It needs no oneTBB, NLopt or processes, and reads no game's files.
set(engine_folders "^(base|state|space|document|scenario|sim|models|replay)/")
set(engine_sources ${sources})
set(other_sources ${sources})
list(FILTER engine_sources INCLUDE REGEX ${engine_folders})
list(FILTER other_sources EXCLUDE REGEX ${engine_folders})
add_library(skirmish_engine STATIC ${engine_sources})
target_compile_options(skirmish_engine INTERFACE $<$<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>:${SKIRMISH_SAFE_CALLS}>)
target_include_directories(skirmish_engine PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_include_directories(skirmish_engine SYSTEM PRIVATE ${FCCP_INCLUDE} ${HIGHWAY_INCLUDE} ${RAPIDJSON_INCLUDE})
add_library(skirmish_engine_dependencies INTERFACE)
target_link_libraries(skirmish_engine PRIVATE skirmish_engine_dependencies)
target_link_libraries(skirmish_engine_dependencies INTERFACE
  cereal::cereal ${SKIRMISH_FMT} nlohmann_json::nlohmann_json pugixml::pugixml Threads::Threads
  PkgConfig::lua PkgConfig::toml PkgConfig::xxhash PkgConfig::zlib PkgConfig::zstd)

add_library(skirmish_core STATIC ${other_sources})
target_include_directories(skirmish_core SYSTEM PRIVATE ${BOOST_MATH_INCLUDE} ${DTL_INCLUDE} ${RAPIDJSON_INCLUDE})
add_library(skirmish_dependencies INTERFACE)
target_link_libraries(skirmish_core PUBLIC skirmish_engine PRIVATE skirmish_dependencies)
target_link_libraries(skirmish_dependencies INTERFACE
  skirmish_engine_dependencies TBB::tbb PkgConfig::nlopt PkgConfig::sqlite)

foreach(target skirmish_engine skirmish_core)
  skirmish_configure(${target})
  target_compile_options(${target} PRIVATE ${SKIRMISH_SAFE_CALLS})
  target_compile_definitions(${target} PRIVATE $<$<BOOL:${WIN32}>:WIN32_LEAN_AND_MEAN>)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SKIRMISH_UNITY} UNITY_BUILD_MODE GROUP)
endforeach()

if(MINGW)
  # One file that needs no DLL of ours, with as much stack as on Linux.
  target_link_options(skirmish_engine INTERFACE -static LINKER:--stack,8388608)
  # Two functions of the runtime's, which platform_windows.cpp replaces.
  set(widen _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
  foreach(function __cxa_thread_atexit ${widen})
    target_link_options(skirmish_engine INTERFACE LINKER:--wrap=${function},--undefined=__wrap_${function})
  endforeach()
  set_source_files_properties(base/platform_windows.cpp PROPERTIES COMPILE_DEFINITIONS SKIRMISH_WIDEN_UTF8="__wrap_${widen}")
  # GCC doesn't align the stack for AVX here (GCC bug 54412).
  target_compile_options(skirmish_engine PUBLIC -Wa,-mbig-obj,-muse-unaligned-vector-move)
endif()

# A distribution builds toml++ and fmt against one standard library.
if(SKIRMISH_HEADER_ONLY)
  set_target_properties(PkgConfig::toml PROPERTIES INTERFACE_COMPILE_OPTIONS "" INTERFACE_LINK_LIBRARIES "")
endif()

# Each folder is compiled as one unit, and sim/ with its subfolders: it builds faster, and the tick's small functions inline.
# Files that use a heavy library, or are compiled more than once, stay apart.
#
# What runs once for a command gains nothing from full optimisation, which takes twice as long.
# The tick, and loading, which a sweep repeats, can be optimised by a profile. Code that has changed since, or that never ran, is
# optimised as it would be without one.
set(profile_options_generate -fprofile-generate)
set(profile_options_use -fprofile-use -fprofile-partial-training -fprofile-correction -Wno-coverage-mismatch -Wno-missing-profile)
foreach(source IN LISTS sources)
  get_filename_component(folder ${source} DIRECTORY)
  string(REGEX REPLACE "^sim/.*" sim folder ${folder})
  string(REPLACE / _ group ${folder})
  if(source MATCHES "/(look_kernel|csv|json|line|line_diff|loop|platform_windows|process_windows|records|statistics|toml_parse|version)\\.cpp$")
    continue()
  endif()
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  if(folder MATCHES "^(base|state|space|document|scenario/load|sim|replay|models/(automata|bot|hate|pet|pet/tables|script|tactics))$")
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/skirmish_engine.dir/Unity/unity_${group}_cxx.cxx
      PROPERTIES COMPILE_OPTIONS "${profile_options_${SKIRMISH_PROFILE}}")
  elseif(NOT source MATCHES "${engine_folders}|^runs/(traces/|folders/|statistics/|[^/]*$)")
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/skirmish_core.dir/Unity/unity_${group}_cxx.cxx
      PROPERTIES COMPILE_OPTIONS ${SKIRMISH_COLD})
  endif()
endforeach()
set_source_files_properties(commands/line_diff.cpp runs/statistics/statistics.cpp PROPERTIES COMPILE_OPTIONS ${SKIRMISH_COLD})
# A thought makes dozens of short calls into Lua's shared library, and this spares each a jump.
set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/skirmish_engine.dir/Unity/unity_models_lua_cxx.cxx
  APPEND PROPERTY COMPILE_OPTIONS $<$<PLATFORM_ID:Linux>:-fno-plt>)
if(SKIRMISH_PROFILE STREQUAL "generate")
  target_link_options(skirmish_engine_dependencies INTERFACE -fprofile-generate)
elseif(SKIRMISH_PROFILE STREQUAL "use")
  # Otherwise what only small fights run would count as cold beside the brawls, and be optimised for size.
  target_link_options(skirmish_engine_dependencies INTERFACE --param=hot-bb-count-ws-permille=999)
endif()

# Compiles files into a target, which finds them by name through skirmish::assets::FUNCTION.
function(embed target function names paths)
  set(out ${CMAKE_CURRENT_BINARY_DIR}/${function}/assets.cpp)
  add_custom_command(OUTPUT ${out} DEPENDS ${paths} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DOUT=${out} -DFUNCTION=${function} "-DNAMES=$<JOIN:${names},|>" "-DPATHS=$<JOIN:${paths},|>"
      -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  target_sources(${target} PRIVATE ${out})
  set_source_files_properties(${out} PROPERTIES COMPILE_OPTIONS -w)
endfunction()

file(GLOB asset_paths CONFIGURE_DEPENDS models/lua/*.lua)
list(TRANSFORM asset_paths REPLACE ".*/" "" OUTPUT_VARIABLE asset_names)
embed(skirmish_engine of_lua "${asset_names}" "${asset_paths}")

file(GLOB asset_paths CONFIGURE_DEPENDS report/assets/*)
list(TRANSFORM asset_paths REPLACE ".*/" "" OUTPUT_VARIABLE asset_names)
find_file(SKIRMISH_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js NO_CMAKE_FIND_ROOT_PATH)
find_file(SKIRMISH_CHART_JS_LICENCE copyright PATHS /usr/share/doc/libjs-chart.js NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
if(SKIRMISH_CHART_JS AND SKIRMISH_CHART_JS_LICENCE)
  list(APPEND asset_paths ${SKIRMISH_CHART_JS} ${SKIRMISH_CHART_JS_LICENCE})
  list(APPEND asset_names chart.js chart.js.licence)
else()
  message(WARNING "Without Chart.js 3 or 4, reports have tables but no charts. "
    "Install libjs-chart.js, or set SKIRMISH_CHART_JS and SKIRMISH_CHART_JS_LICENCE.")
endif()
embed(skirmish_core of_pages "${asset_names}" "${asset_paths}")

set(build_name "${PROJECT_VERSION} ${CMAKE_CXX_COMPILER_ID}-${CMAKE_CXX_COMPILER_VERSION}")
set_source_files_properties(base/version.cpp PROPERTIES
  COMPILE_DEFINITIONS "SKIRMISH_BUILD_NAME=\"${build_name} ${CMAKE_SYSTEM_PROCESSOR}\"")
