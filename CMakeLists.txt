cmake_minimum_required(VERSION 3.25)
project(diptych VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "An OBJ viewer that sets a rasterizer beside a ray tracer")

option(DIPTYCH_BUILD_APP "Build the viewer and command line" ${PROJECT_IS_TOP_LEVEL})
option(DIPTYCH_BUILD_TESTS "Build the tests and examples; they need the app" ${PROJECT_IS_TOP_LEVEL})
option(DIPTYCH_WARNINGS_AS_ERRORS "Fail the build on a warning" OFF)
option(DIPTYCH_PRECOMPILE "Precompile the standard library and glm, which halves the build time" ON)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

include(GNUInstallDirs)
include(cmake/Targets.cmake)
include(cmake/Embed.cmake)

# All the code that depends on the operating system.
set(platform_folder ${PROJECT_SOURCE_DIR}/platform/linux)

add_subdirectory(third_party)
add_subdirectory(engine)
if(DIPTYCH_BUILD_APP)
  add_subdirectory(app)
endif()
if(DIPTYCH_BUILD_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
endif()
