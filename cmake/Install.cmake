# What `cmake --install` and CPack lay down: the program with its desktop files, and the engine as a CMake package.
include(CMakePackageConfigHelpers)

set(public_headers
    diptych core/color core/error core/image core/math core/progress geometry/mesh geometry/shapes gl/context
    io/document io/files io/image_file post/metrics renderer/probe renderer/renderer renderer/view scene/camera
    scene/light scene/material scene/model scene/rays scene/report scene/scene scene/stage scene/texture
    settings/settings settings/table settings/values)
foreach(header IN LISTS public_headers)
  install(FILES engine/diptych/${header}.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/diptych RENAME ${header}.hpp)
endforeach()

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/diptych)
install(TARGETS diptych_scene diptych_engine diptych_glad EXPORT diptychTargets)
install(EXPORT diptychTargets NAMESPACE diptych:: DESTINATION ${package_dir})
write_basic_package_version_file(diptychConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/diptychConfig.cmake cmake/Dependencies.cmake ${PROJECT_BINARY_DIR}/diptychConfigVersion.cmake
        DESTINATION ${package_dir})
install(FILES README.md LICENSE NOTICES.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# The notices of what is compiled into the program, as the packages that it was built from give them.
foreach(package libglm-dev libimgui-dev libcli11-dev nlohmann-json3-dev libstb-dev python3-glad fonts-inter)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices RENAME ${package} OPTIONAL)
endforeach()

if(DIPTYCH_BUILD_APP)
  install(TARGETS diptych)
  install(FILES packaging/diptych.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES packaging/diptych.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES packaging/diptych.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
  install(FILES packaging/diptych.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Diptych contributors")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# GLFW opens libGL at run time, where dpkg-shlibdeps does not see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libgl1)
include(CPack)
