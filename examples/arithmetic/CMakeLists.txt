# cmake -S examples/arithmetic -B build/arithmetic -DCMAKE_PREFIX_PATH=<where Pat is installed>
# cmake --build build/arithmetic
cmake_minimum_required(VERSION 3.16)
project(arithmetic LANGUAGES CXX)

find_package(Pat REQUIRED)

add_executable(arithmetic expr.cpp main.cpp parser.cpp)
pat_target_sources(arithmetic algebra.pat CXX)
