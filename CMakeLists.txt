cmake_minimum_required(VERSION 3.22)
project(skirmish VERSION 0.2.0 LANGUAGES CXX)

option(SKIRMISH_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SKIRMISH_BENCHMARKS "Build the Google Benchmark suites" ${PROJECT_IS_TOP_LEVEL})
option(SKIRMISH_FUZZ "Link the fuzz targets with libFuzzer" OFF)
option(SKIRMISH_UNITY "Compile the sources of a folder together" ON)
option(SKIRMISH_WERROR "Treat warnings as errors" OFF)
option(SKIRMISH_HEADER_ONLY "Compile fmt and toml++ from their headers, as libc++ needs" OFF)
set(SKIRMISH_PROFILE "" CACHE STRING "With GCC: generate a profile of the tick, or use the one generated")
set(SKIRMISH_FMT $<IF:$<BOOL:${SKIRMISH_HEADER_ONLY}>,fmt::fmt-header-only,fmt::fmt>)
set(SKIRMISH_COLD $<$<CONFIG:Release>:-O1>)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Gives one of this project's targets its language level and warnings.
function(skirmish_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow
    $<$<BOOL:${SKIRMISH_WERROR}>:-Werror>)
  # Statistics come out the same with and without fused multiply-add.
  target_compile_options(${target} PRIVATE -ffp-contract=off)
  # A square root is then one instruction.
  target_compile_options(${target} PRIVATE -fno-math-errno)
  # Position-independent code is then optimised as well as any other.
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  # GCC 12 warns wrongly about "text" + std::string when it optimises.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
endfunction()

# MinGW's GCC trusts an inline function to leave alone the registers that its own copy does, though
# the linker may take another's. Unoptimised code, such as the tests', makes no such guess.
set(SKIRMISH_SAFE_CALLS $<$<BOOL:${MINGW}>:-fno-ipa-ra>)

add_subdirectory(core)
add_subdirectory(cli)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/packages.cmake)
endif()
if(SKIRMISH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(SKIRMISH_TESTS OR SKIRMISH_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
if(SKIRMISH_BENCHMARKS)
  add_subdirectory(bench)
endif()
