# Gives diptych::engine, and diptych::scene, which needs no OpenGL.
include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/diptychTargets.cmake)
