find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(skirmish_cli STATIC ${sources})
add_library(skirmish::cli ALIAS skirmish_cli)
skirmish_configure(skirmish_cli)
target_link_libraries(skirmish_cli PUBLIC skirmish::core PRIVATE CLI11::CLI11 ${SKIRMISH_FMT})

add_executable(skirmish main.cpp)
skirmish_configure(skirmish)
target_link_libraries(skirmish PRIVATE skirmish::cli)
set_target_properties(skirmish PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
