function(diptych_tests name)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  add_executable(${name} ${sources})
  diptych_configure(${name} <gtest/gtest.h> <gmock/gmock.h>)
  target_link_libraries(${name} PRIVATE diptych_test_files GTest::gmock GTest::gtest_main)
  # Literals and loop counters meet glm's floats everywhere.
  target_compile_options(${name} PRIVATE -Wno-conversion $<$<CONFIG:Release>:-O1>)
endfunction()

add_library(diptych_test_files STATIC support/files.cpp)
target_include_directories(diptych_test_files PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(diptych_test_files PUBLIC DIPTYCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(diptych_test_files PUBLIC diptych::scene nlohmann_json::nlohmann_json)

add_library(diptych_test_programs STATIC support/programs.cpp)
target_link_libraries(diptych_test_programs PUBLIC diptych_test_files diptych::engine diptych_glad)

diptych_tests(scene_tests settings geometry bvh scene io prepare)
target_link_libraries(scene_tests PRIVATE JPEG::JPEG OpenEXR::OpenEXR ZLIB::ZLIB)
add_test(NAME scene COMMAND scene_tests)

diptych_tests(render_tests gpu shading raster trace post renderer)
target_sources(render_tests PRIVATE support/gpu.cpp)
target_link_libraries(render_tests PRIVATE diptych_test_programs PkgConfig::diptych_egl)
# Compiling shaders takes most of the time, on one core, so the shards run side by side.
foreach(shard RANGE 1)
  add_test(NAME render-${shard} COMMAND render_tests)
  set_tests_properties(render-${shard} PROPERTIES ENVIRONMENT "GTEST_TOTAL_SHARDS=2;GTEST_SHARD_INDEX=${shard}")
endforeach()

add_executable(diptych_with_resets ${PROJECT_SOURCE_DIR}/app/main.cpp support/fake_reset.cpp)
target_link_libraries(diptych_with_resets PRIVATE diptych_app)

diptych_tests(app_tests app)
target_sources(app_tests PRIVATE support/process.cpp)
target_compile_definitions(app_tests PRIVATE DIPTYCH_PROGRAM="$<TARGET_FILE:diptych>")
target_link_libraries(app_tests PRIVATE diptych_app)
add_dependencies(app_tests diptych diptych_with_resets render_both_ways own_context)
add_test(NAME commands COMMAND app_tests --gtest_filter=-Window.*)
add_test(NAME window COMMAND app_tests --gtest_filter=Window.*)

if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
  target_sources(diptych PRIVATE support/keep_libraries.cpp)
  target_sources(diptych_with_resets PRIVATE support/keep_libraries.cpp)
endif()

add_executable(dump_shaders tools/dump_shaders.cpp)
diptych_configure(dump_shaders)
set_target_properties(dump_shaders PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
target_link_libraries(dump_shaders PRIVATE diptych_test_programs)

# scripts/fuzz builds this.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(fuzz_images EXCLUDE_FROM_ALL tools/fuzz_images.cpp)
  diptych_configure(fuzz_images)
  set_target_properties(fuzz_images PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
  target_link_libraries(fuzz_images PRIVATE diptych::scene -fsanitize=fuzzer)
endif()

if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
  diptych_tests(prepare_tests prepare)
  target_sources(prepare_tests PRIVATE support/plain_threads.cpp)
  target_link_libraries(prepare_tests PRIVATE TBB::tbb)
endif()

add_library(frame_clock MODULE EXCLUDE_FROM_ALL tools/frame_clock.cpp)
target_include_directories(frame_clock PRIVATE ${PROJECT_SOURCE_DIR}/engine)
target_compile_features(frame_clock PRIVATE cxx_std_20)

find_package(Vulkan QUIET)
if(Vulkan_FOUND)
  add_executable(amd_statistics EXCLUDE_FROM_ALL tools/amd_statistics.cpp)
  diptych_configure(amd_statistics)
  set_target_properties(amd_statistics PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
  target_link_libraries(amd_statistics PRIVATE diptych::scene Vulkan::Vulkan)
endif()

get_property(all_tests DIRECTORY PROPERTY TESTS)
set_property(TEST ${all_tests} APPEND PROPERTY ENVIRONMENT "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/driver-leaks.txt")
set_tests_properties(${all_tests} PROPERTIES TIMEOUT 1800)
