include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(id org.fenceline.Fenceline)
set(share ${CMAKE_INSTALL_DATADIR})
set(CPACK_PACKAGE_CONTACT "The Fenceline project <packager@example.org>" CACHE STRING "Who builds the packages")

add_custom_command(OUTPUT fenceline.1.gz fenceline-cli.1.gz changelog.gz
    COMMAND ${CMAKE_COMMAND} -DCLI=$<TARGET_FILE:fenceline-cli> -DVERSION=${PROJECT_VERSION}
            -DCONTACT=${CPACK_PACKAGE_CONTACT} -P ${CMAKE_CURRENT_SOURCE_DIR}/manual.cmake
    DEPENDS fenceline-cli manual.cmake fenceline.1.in fenceline-cli.1.in changelog.in
    VERBATIM)
add_custom_target(manual ALL DEPENDS fenceline.1.gz)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
install(TARGETS fenceline fenceline-cli)
install(FILES ${id}.desktop DESTINATION ${share}/applications)
install(FILES ${id}.metainfo.xml DESTINATION ${share}/metainfo)
install(FILES ${id}.mime.xml DESTINATION ${share}/mime/packages RENAME ${id}.xml)
install(FILES ../resources/icons/fenceline.svg DESTINATION ${share}/icons/hicolor/scalable/apps RENAME ${id}.svg)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/fenceline.1.gz ${CMAKE_CURRENT_BINARY_DIR}/fenceline-cli.1.gz
        DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ../README.md ../CHANGELOG.md copyright ${CMAKE_CURRENT_BINARY_DIR}/changelog.gz DESTINATION ${share}/doc/fenceline)
install(DIRECTORY ../docs DESTINATION ${share}/doc/fenceline)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
set(config ${CMAKE_INSTALL_LIBDIR}/cmake/Fenceline)
set_target_properties(fenceline_engine PROPERTIES EXPORT_NAME engine)
install(TARGETS fenceline_engine EXPORT FencelineTargets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/fenceline)
install(FILES ../engine/api/fenceline.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/fenceline)
install(EXPORT FencelineTargets NAMESPACE Fenceline:: DESTINATION ${config})
write_basic_package_version_file(FencelineConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES FencelineConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/FencelineConfigVersion.cmake DESTINATION ${config})
install(FILES copyright ${CMAKE_CURRENT_BINARY_DIR}/changelog.gz DESTINATION ${share}/doc/libfenceline-dev)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_NAME fenceline)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SHLIBDEPS ON)
# These are loaded while it runs, so no scan of the programs finds them.
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core")
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SUGGESTS "minizinc, glpk-utils, ffmpeg")
set(CPACK_DEBIAN_PROGRAMS_DESCRIPTION "A window in which a small network finds the edges of your data, and a command
line. The exact, readable constraints export to MiniZinc, LP and Python.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libfenceline-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS
    "qt6-base-dev, libfmt-dev, libtbb-dev, libhwy-dev, libglpk-dev, libzip-dev, liblzf-dev, libre2-dev, libicu-dev")
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The engine as a static C++20 library, with its header and the files that
CMake needs to find it.")
include(CPack)
