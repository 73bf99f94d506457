find_package(Eigen3 REQUIRED NO_MODULE)
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(FastFloat REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_library(GLPK_LIBRARY glpk REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)
find_library(RE2_LIBRARY re2 REQUIRED)
find_library(LZF_LIBRARY lzf REQUIRED)
find_path(BOOST_FOLDER boost/multiprecision/cpp_int.hpp REQUIRED)
find_path(XXHASH_FOLDER xxhash.h REQUIRED)

# A layer is a folder. Its include path has links to its own headers and to those of the layers that it
# uses, so any other header of the engine is not found.
function(fenceline_layer layer)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
    add_library(${layer}_layer OBJECT ${sources})
    fenceline_unite_folders(${layer}_layer)
    set(headers ${CMAKE_CURRENT_BINARY_DIR}/${layer}_headers)
    file(MAKE_DIRECTORY ${headers}/engine)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${layer} ${headers}/engine/${layer} SYMBOLIC)
    target_include_directories(${layer}_layer PUBLIC ${headers})
    target_link_libraries(${layer}_layer ${ARGN})
    target_sources(fenceline_engine PRIVATE $<TARGET_OBJECTS:${layer}_layer>)
endfunction()

# What is installed: all layers in one library, and one header.
add_library(fenceline_engine STATIC)
target_include_directories(fenceline_engine INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api>)
target_compile_features(fenceline_engine INTERFACE cxx_std_20)
target_link_libraries(fenceline_engine PRIVATE Qt6::Core fmt::fmt TBB::tbb hwy::hwy ICU::i18n ICU::uc
                                               ${GLPK_LIBRARY} ${RE2_LIBRARY} ${ZIP_LIBRARY} ${LZF_LIBRARY})

add_library(engine_libraries INTERFACE)
target_link_libraries(engine_libraries INTERFACE Eigen3::Eigen fmt::fmt)
target_compile_definitions(engine_libraries INTERFACE FENCELINE_VERSION="${PROJECT_VERSION}" QT_NO_KEYWORDS)

add_library(vector_kernels INTERFACE)
target_link_libraries(vector_kernels INTERFACE hwy::hwy)
target_compile_definitions(vector_kernels INTERFACE "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL)")
# Highway reads these once for each instruction set, and parallel.cpp has options of its own.
set_source_files_properties(base/parallel.cpp data/band.cpp eql/kernels.cpp geometry/heights.cpp geometry/probes.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

fenceline_layer(base PUBLIC engine_libraries PRIVATE TBB::tbb)
fenceline_layer(model PUBLIC base_layer PRIVATE FastFloat::fast_float ICU::i18n ICU::uc)
fenceline_layer(data PUBLIC model_layer PRIVATE vector_kernels)
fenceline_layer(measure PUBLIC data_layer)
# Nothing reads the flags of floating point, and the evaluator's choices become vector code without them.
target_compile_options(measure_layer PRIVATE -fno-trapping-math)
fenceline_layer(geometry PUBLIC measure_layer PRIVATE vector_kernels)
fenceline_layer(options PUBLIC model_layer)
fenceline_layer(samples PUBLIC geometry_layer options_layer)
fenceline_layer(eql PUBLIC geometry_layer options_layer PRIVATE vector_kernels)
fenceline_layer(result PUBLIC eql_layer)
fenceline_layer(judge PUBLIC result_layer)
fenceline_layer(families PUBLIC judge_layer)
fenceline_layer(learn PUBLIC result_layer PRIVATE families_layer)
fenceline_layer(study PUBLIC result_layer PRIVATE learn_layer)
fenceline_layer(read PUBLIC data_layer Qt6::Core)
fenceline_layer(store PUBLIC read_layer study_layer)
fenceline_layer(solve PUBLIC study_layer Qt6::Core)
fenceline_layer(export PUBLIC solve_layer store_layer PRIVATE judge_layer)
fenceline_layer(check PUBLIC export_layer)
fenceline_layer(report PUBLIC check_layer)
fenceline_layer(settings PUBLIC report_layer)
fenceline_layer(api PUBLIC settings_layer)
target_include_directories(engine_libraries SYSTEM INTERFACE ${BOOST_FOLDER} ${XXHASH_FOLDER})

# The programs and the tests may use every layer.
add_library(fenceline_layers INTERFACE)
target_include_directories(fenceline_layers INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(fenceline_layers INTERFACE fenceline_engine engine_libraries Qt6::Core)

# The system's oneTBB is not instrumented, so its half in our code must not be either: see parallel.cpp.
if(FENCELINE_SANITIZE STREQUAL "thread")
    set_source_files_properties(base/parallel.cpp PROPERTIES COMPILE_OPTIONS
        "-O2;-fno-sanitize=thread;-DFENCELINE_THREAD_SANITIZER")
endif()
