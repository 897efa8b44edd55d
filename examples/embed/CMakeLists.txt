cmake_minimum_required(VERSION 3.22)
project(embed LANGUAGES CXX)

find_package(skirmish REQUIRED)

add_executable(embed embed.cpp)
target_link_libraries(embed PRIVATE skirmish::cli)
