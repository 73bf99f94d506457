find_package(Eigen3 REQUIRED NO_MODULE)
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(FastFloat REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_library(GLPK_LIBRARY glpk REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)
find_library(LZF_LIBRARY lzf REQUIRED)
find_path(BOOST_FOLDER boost/multiprecision/cpp_int.hpp REQUIRED)
find_path(XXHASH_FOLDER xxhash.h REQUIRED)

# The numeric core does not link Qt, so it cannot come to depend on it.
file(GLOB core_sources CONFIGURE_DEPENDS *.cpp base/*.cpp data/*.cpp eql/*.cpp geometry/*.cpp measure/*.cpp
                                         model/*.cpp discover/*.cpp families/*.cpp laws/*.cpp arrays/*.cpp samples/*.cpp study/*.cpp)
add_library(fenceline_core STATIC ${core_sources})
fenceline_unite_folders(fenceline_core)
# Highway reads these once for each instruction set, and parallel.cpp has options of its own.
set_source_files_properties(base/parallel.cpp data/band.cpp eql/kernels.cpp geometry/heights.cpp geometry/probes.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(fenceline_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_include_directories(fenceline_core SYSTEM PRIVATE ${BOOST_FOLDER})
target_compile_features(fenceline_core PUBLIC cxx_std_20)
target_link_libraries(fenceline_core PUBLIC Eigen3::Eigen fmt::fmt
                                     PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float>
                                             TBB::tbb hwy::hwy ICU::i18n ICU::uc ${GLPK_LIBRARY})

target_compile_definitions(fenceline_core PRIVATE "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL)")

file(GLOB io_sources CONFIGURE_DEPENDS io/*.cpp decide/*.cpp)
add_library(fenceline_engine STATIC ${io_sources})
fenceline_unite_folders(fenceline_engine)
target_link_libraries(fenceline_engine PUBLIC fenceline_core Qt6::Core PRIVATE ${ZIP_LIBRARY} ${LZF_LIBRARY})
target_include_directories(fenceline_engine SYSTEM PRIVATE ${XXHASH_FOLDER})
target_compile_definitions(fenceline_engine PUBLIC FENCELINE_VERSION="${PROJECT_VERSION}"
                                                   $<BUILD_INTERFACE:QT_NO_KEYWORDS>)

# The system's oneTBB is not instrumented, so its half in our code must not be either: see parallel.cpp.
if(FENCELINE_SANITIZE STREQUAL "thread")
    set_source_files_properties(base/parallel.cpp PROPERTIES COMPILE_OPTIONS
        "-O2;-fno-sanitize=thread;-DFENCELINE_THREAD_SANITIZER")
endif()
