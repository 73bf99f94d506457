cmake_minimum_required(VERSION 3.25)
project(Fenceline VERSION 0.2.0 LANGUAGES CXX DESCRIPTION "Learns the constraints that enclose a table of points")

option(FENCELINE_WERROR "Treat warnings as errors" OFF)
set(FENCELINE_SANITIZE "" CACHE STRING "Value for -fsanitize=, such as address,undefined or thread")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion -Wshadow -Wold-style-cast
                    -Wnon-virtual-dtor -Woverloaded-virtual -Wno-missing-field-initializers -fno-math-errno)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC 12 raises these inside the standard library, Boost and Eigen once it has inlined them.
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized -Wno-free-nonheap-object)
endif()
if(FENCELINE_WERROR)
    add_compile_options(-Werror)
endif()
if(FENCELINE_SANITIZE)
    set(sanitizer_flag -fsanitize=${FENCELINE_SANITIZE})
    add_compile_options(${sanitizer_flag} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(${sanitizer_flag})
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets Charts Svg)

add_subdirectory(engine)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(packaging)

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
