cmake_minimum_required(VERSION 3.22)
project(archers LANGUAGES CXX)

find_package(skirmish REQUIRED)

add_executable(archers archers.cpp)
target_link_libraries(archers PRIVATE skirmish::cli)
