# Part of the project's build, and a project by itself that uses an installed Diptych.
cmake_minimum_required(VERSION 3.25)
if(NOT TARGET diptych::engine)
  project(diptych_examples LANGUAGES C CXX)
  find_package(diptych REQUIRED)
  find_package(glfw3 REQUIRED)
endif()

add_executable(render_both_ways render_both_ways.cpp)
target_link_libraries(render_both_ways PRIVATE diptych::engine)

add_executable(own_context own_context.cpp)
target_link_libraries(own_context PRIVATE diptych::engine glfw)
