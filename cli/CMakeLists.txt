find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(pugixml REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")

# Each file in commands/ is a command.
file(GLOB commands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} commands/*.cpp)
list(TRANSFORM commands REPLACE "commands/(.*)\\.cpp" "\\1_command()" OUTPUT_VARIABLE calls)
list(JOIN calls ", " calls)
file(CONFIGURE OUTPUT command_list.cpp CONTENT "#include \"cli/command.hpp\"
namespace skirmish::cli {
Command ${calls};
std::vector<Command> commands_by_name() { return {${calls}}; }
}  // namespace skirmish::cli
")

add_library(skirmish_cli STATIC ${sources} ${commands} ${CMAKE_CURRENT_BINARY_DIR}/command_list.cpp)
add_library(skirmish::cli ALIAS skirmish_cli)
skirmish_configure(skirmish_cli)
target_compile_options(skirmish_cli PRIVATE ${SKIRMISH_COLD} ${SKIRMISH_SAFE_CALLS})
target_link_libraries(skirmish_cli PUBLIC skirmish_core PRIVATE CLI11::CLI11 pugixml::pugixml ${SKIRMISH_FMT})

set_target_properties(skirmish_cli PROPERTIES UNITY_BUILD ${SKIRMISH_UNITY} UNITY_BUILD_BATCH_SIZE 20)
set_source_files_properties(cli.cpp ${CMAKE_CURRENT_BINARY_DIR}/command_list.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(skirmish main.cpp)
skirmish_configure(skirmish)
target_link_libraries(skirmish PRIVATE skirmish::cli)
set_target_properties(skirmish PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(WIN32)
  enable_language(RC)
  target_sources(skirmish PRIVATE windows.rc)
endif()

# Both libraries in one, which is what gets installed: it spares its users our dependencies' headers.
# The tests link it too, so that the code is optimised at link time once for them all.
# Windows has only the static ones.
if(PROJECT_IS_TOP_LEVEL AND WIN32)
  add_library(skirmish_shared ALIAS skirmish_cli)
elseif(PROJECT_IS_TOP_LEVEL)
  add_library(skirmish_shared SHARED $<TARGET_OBJECTS:skirmish_engine> $<TARGET_OBJECTS:skirmish_core> $<TARGET_OBJECTS:skirmish_cli>)
  target_compile_features(skirmish_shared PUBLIC cxx_std_20)
  target_include_directories(skirmish_shared INTERFACE
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR};${PROJECT_SOURCE_DIR}/include>" $<INSTALL_INTERFACE:include/skirmish>)
  target_link_libraries(skirmish_shared PRIVATE skirmish_dependencies)
  set_target_properties(skirmish_shared PROPERTIES OUTPUT_NAME skirmish EXPORT_NAME cli
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
else()
  set_target_properties(skirmish PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
