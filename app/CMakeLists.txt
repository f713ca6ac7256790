find_file(DIPTYCH_FONT NAMES Inter-Regular.otf Inter-Regular.ttf DejaVuSans.ttf
          PATHS /usr/share/fonts ${CMAKE_PREFIX_PATH} PATH_SUFFIXES opentype/inter truetype/inter inter truetype/dejavu TTF fonts
          DOC "The font to embed" REQUIRED)

# Everything but main, so that tests can link it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
add_library(diptych_app STATIC ${sources})
diptych_configure(diptych_app)
target_include_directories(diptych_app PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(diptych_app PUBLIC DIPTYCH_VERSION="${PROJECT_VERSION}")
target_link_libraries(diptych_app PUBLIC diptych::engine diptych_glad diptych_imgui nlohmann_json::nlohmann_json
                      PRIVATE CLI11::CLI11 PkgConfig::diptych_stb)
cmake_path(GET DIPTYCH_FONT PARENT_PATH font_folder)
diptych_embed(diptych_app embeddedFonts ${font_folder} ${DIPTYCH_FONT})

add_executable(diptych main.cpp)
diptych_configure(diptych)
set_target_properties(diptych PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
target_link_libraries(diptych PRIVATE diptych_app)
