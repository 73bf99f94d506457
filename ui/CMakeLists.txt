file(GLOB_RECURSE ui_sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(fenceline_ui STATIC ${ui_sources})
set_target_properties(fenceline_ui PROPERTIES AUTOMOC ON)
target_link_libraries(fenceline_ui PUBLIC fenceline_engine Qt6::Widgets Qt6::Charts PRIVATE Qt6::Svg)

file(GLOB resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*/*)
qt_add_resources(fenceline_ui resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})
file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
qt_add_resources(fenceline_ui manual_pages PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${manual})
