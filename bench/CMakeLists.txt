find_package(benchmark REQUIRED)

add_executable(skirmish_bench engine_bench.cpp world_bench.cpp)
skirmish_configure(skirmish_bench)
target_link_libraries(skirmish_bench PRIVATE skirmish_shared benchmark::benchmark_main)
set_target_properties(skirmish_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
