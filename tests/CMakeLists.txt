find_package(Qt6 REQUIRED COMPONENTS Test)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
fenceline_unite_folders(test_support)
target_link_libraries(test_support PUBLIC fenceline_layers Qt6::Test PRIVATE ${ZIP_LIBRARY} ${LZF_LIBRARY})

# Each *_test.cpp is one Qt Test program.
file(GLOB_RECURSE tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
foreach(source IN LISTS tests)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    set_target_properties(${name} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${name} PRIVATE test_support)
    if(source MATCHES "^ui/")
        target_link_libraries(${name} PRIVATE fenceline_ui)
    endif()
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT
        "QT_QPA_PLATFORM=offscreen;TSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/tsan.supp")
endforeach()

target_compile_definitions(cli_test PRIVATE FENCELINE_CLI="$<TARGET_FILE:fenceline-cli>")
add_dependencies(cli_test fenceline-cli)
target_compile_definitions(install_test PRIVATE CMAKE="${CMAKE_COMMAND}" BUILD_FOLDER="${PROJECT_BINARY_DIR}"
    GENERATOR="${CMAKE_GENERATOR}" EXAMPLE_FLAGS="${sanitizer_flag}")
add_dependencies(install_test fenceline manual)

# install_test builds the example as a project of its own. Here it is compiled only to be linted.
add_library(example_source OBJECT example/example.cpp)
target_link_libraries(example_source PRIVATE fenceline_engine)

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
add_executable(fenceline-bench ${bench_sources})
fenceline_unite_folders(fenceline-bench)
target_link_libraries(fenceline-bench PRIVATE test_support fenceline_ui)
target_compile_definitions(fenceline-bench PRIVATE FENCELINE_CLI="$<TARGET_FILE:fenceline-cli>"
                                                   FENCELINE_BENCH_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/bench")
add_dependencies(fenceline-bench fenceline-cli)

# Without the fuzzer preset, the source is still compiled once, so that it is linted and cannot go stale.
if(FENCELINE_SANITIZE MATCHES "fuzzer")
    foreach(parser delimited arff las npy pcd ply xlsx sheet constraints law indexed solutions model project)
        add_executable(fuzz-${parser} fuzz/fuzz.cpp)
        target_compile_definitions(fuzz-${parser} PRIVATE FUZZ_TARGET="${parser}")
        target_link_libraries(fuzz-${parser} PRIVATE test_support -fsanitize=fuzzer)
        list(APPEND fuzzers fuzz-${parser})
    endforeach()
    add_custom_target(fuzzers DEPENDS ${fuzzers})
else()
    add_library(fuzz_source OBJECT fuzz/fuzz.cpp)
    target_compile_definitions(fuzz_source PRIVATE FUZZ_TARGET="delimited")
    target_link_libraries(fuzz_source PRIVATE test_support)
endif()
