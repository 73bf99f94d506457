file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(fenceline-cli ${cli_sources})
fenceline_unite_folders(fenceline-cli)
target_link_libraries(fenceline-cli PRIVATE fenceline_layers)

add_executable(fenceline main.cpp)
target_link_libraries(fenceline PRIVATE fenceline_ui)
