# What `cmake --install` and CPack lay down: the program with its desktop files, and the engine as a CMake package.
include(CMakePackageConfigHelpers)

# diptych.hpp and all that it includes; a test holds the list to that.
set(public_headers
    diptych core/color core/error core/image core/math core/progress geometry/mesh geometry/shapes gl/context
    io/document/document io/image/image_file metrics/metrics renderer/probe renderer/renderer renderer/view scene/camera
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
install(FILES README.md CHANGELOG.md LICENSE NOTICES.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

function(diptych_install_notices packages)
  foreach(package IN LISTS packages)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices RENAME ${package}
            OPTIONAL ${ARGN})
  endforeach()
endfunction()
# Of what is compiled into the program, as the packages that it was built from give them.
diptych_install_notices("libglm-dev;libimgui-dev;libcli11-dev;nlohmann-json3-dev;libstb-dev;python3-glad;fonts-inter")

if(DIPTYCH_BUILD_APP)
  install(TARGETS diptych RUNTIME_DEPENDENCY_SET libraries)
  # The .tar.gz alone carries these, since their versions differ from one distribution to the next. An RPATH, unlike
  # a RUNPATH, also serves the libraries that they need.
  set(only_in_archive COMPONENT bundled EXCLUDE_FROM_ALL)
  set(carried "^lib(fmt|glfw|icu|jpeg|meshoptimizer|png|squish|stb|tbb|tiny|webp)" "^lib(tiff|deflate|jbig|Lerc)"
              "^lib(OpenEXR|Iex|IlmThread|Imath)" "^lib(zip|bz2)")
  install(RUNTIME_DEPENDENCY_SET libraries PRE_INCLUDE_REGEXES ${carried} PRE_EXCLUDE_REGEXES "." LIBRARY
          DESTINATION lib/diptych ${only_in_archive})
  set(bundled libdeflate-dev libfmt-dev libglfw3-dev libicu-dev libimath-dev libjbig-dev libjpeg62-turbo liblerc-dev
              libmeshoptimizer-dev libopenexr-dev libpng-dev libsquish-dev libtbb-dev libtiff-dev
              libtinyobjloader-dev libwebp-dev libzip-dev libbz2-1.0)
  diptych_install_notices("${bundled}" ${only_in_archive})
  target_link_options(diptych PRIVATE LINKER:--disable-new-dtags)
  # Otherwise CMake pads the built program's path with empty entries, which mean the current folder.
  set_target_properties(diptych PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/diptych" BUILD_WITH_INSTALL_RPATH ON
                                           INSTALL_RPATH_USE_LINK_PATH ON)

  install(FILES packaging/diptych.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES packaging/diptych.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES packaging/diptych.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
  install(FILES packaging/diptych.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/cmake/PackageOptions.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Diptych contributors")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# GLFW opens libGL at run time, where dpkg-shlibdeps does not see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libgl1)
include(CPack)
