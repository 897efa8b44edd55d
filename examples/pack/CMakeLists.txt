cmake_minimum_required(VERSION 3.22)
project(pack LANGUAGES CXX)

find_package(skirmish REQUIRED)

add_executable(pack pack.cpp)
target_link_libraries(pack PRIVATE skirmish::cli)
