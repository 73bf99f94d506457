cmake_minimum_required(VERSION 3.25)
project(Example LANGUAGES CXX)

find_package(Fenceline 0.2 REQUIRED)
add_executable(example example.cpp)
target_link_libraries(example PRIVATE Fenceline::engine)
