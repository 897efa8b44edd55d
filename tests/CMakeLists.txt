find_package(GTest REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(allocation_test|api_program|own_program|fuzz)\\.cpp$")
set(test_programs skirmish_tests)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "/(api|docs|grid|linux)_test\\.cpp$")
  set_source_files_properties(base/windows_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  list(FILTER sources EXCLUDE REGEX "/windows_test\\.cpp$")
  # It replaces operator new, so it is a program of its own.
  add_executable(skirmish_allocation_test sim/allocation_test.cpp)
  list(APPEND test_programs skirmish_allocation_test)
endif()
add_executable(skirmish_tests ${sources})
if(NOT WIN32)
  find_package(rapidcheck REQUIRED)
  target_link_libraries(skirmish_tests PRIVATE rapidcheck)
endif()

include(GoogleTest)
foreach(target IN LISTS test_programs)
  skirmish_configure(${target})
  target_link_libraries(${target} PRIVATE
    skirmish_shared GTest::gmock GTest::gtest_main fmt::fmt nlohmann_json::nlohmann_json
    pugixml::pugixml)
  target_compile_definitions(${target} PRIVATE SKIRMISH_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Optimising the tests' own code, or checking its arithmetic, would only slow the build.
  target_compile_options(${target} PRIVATE -O0 -fno-sanitize=undefined)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST)
endforeach()
set_target_properties(${test_programs} PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF)

add_dependencies(skirmish_tests skirmish)
file(GLOB programs CONFIGURE_DEPENDS ../examples/*/*.cpp support/api_program.cpp support/own_program.cpp)
foreach(program IN LISTS programs)
  get_filename_component(target ${program} NAME_WE)
  add_executable(${target} ${program})
  skirmish_configure(${target})
  target_compile_options(${target} PRIVATE -O0)
  set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF)
  target_link_libraries(${target} PRIVATE skirmish_shared)
  add_dependencies(skirmish_tests ${target})
endforeach()

target_compile_definitions(skirmish_tests PRIVATE
  SKIRMISH_PROGRAM="$<TARGET_FILE:skirmish>" SKIRMISH_OWN_PROGRAM="$<TARGET_FILE:own_program>"
  SKIRMISH_API_PROGRAM="$<TARGET_FILE:api_program>")
set_target_properties(skirmish_tests PROPERTIES UNITY_BUILD ${SKIRMISH_UNITY} UNITY_BUILD_BATCH_SIZE 15)
