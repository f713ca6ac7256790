# Adds the sources of some of the engine's folders to a new static library.
function(diptych_library name)
  list(TRANSFORM ARGN REPLACE ".+" "diptych/\\0/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_library(diptych_${name} STATIC ${sources})
  add_library(diptych::${name} ALIAS diptych_${name})
  set_target_properties(diptych_${name} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(diptych_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                                    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  diptych_configure(diptych_${name})
endfunction()

# Scenes, files and trees. It cannot see OpenGL, so nothing in it can come to depend on that.
diptych_library(scene core settings geometry bvh scene framing io prepare metrics)
target_link_libraries(
  diptych_scene
  PUBLIC glm::glm fmt::fmt
  PRIVATE TBB::tbb meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json tinyobjloader::tinyobjloader_double
          ICU::uc JPEG::JPEG OpenEXR::OpenEXR PNG::PNG TIFF::TIFF ZLIB::ZLIB PkgConfig::diptych_codecs
          PkgConfig::diptych_stb diptych_squish)
# On damaged files stb_image's sums overflow, and it reads colours that a palette never had.
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  set_source_files_properties(
    diptych/io/image/stb.cpp
    PROPERTIES COMPILE_OPTIONS "-fwrapv;-ftrivial-auto-var-init=zero;-fno-sanitize=float-cast-overflow,shift;-Wno-unused-function"
               SKIP_PRECOMPILE_HEADERS ON)
endif()
target_include_directories(diptych_scene PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/shaders>)
file(GLOB demos CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/demos/*.json)
diptych_embed(diptych_scene embeddedDemos ${PROJECT_SOURCE_DIR}/assets/demos ${demos})

diptych_library(engine gl gpu raster trace post renderer)
target_link_libraries(diptych_engine PUBLIC diptych_scene PRIVATE diptych_glad PkgConfig::diptych_egl)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
diptych_embed(diptych_engine embeddedShaders ${PROJECT_SOURCE_DIR}/shaders ${shaders})
