# diptych_embed(target function folder files...) adds a source to the target that defines
# `std::span<const EmbeddedFile> function()`. The files are named by their paths from the folder.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(diptych_embed target function folder)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
    add_custom_command(
      OUTPUT ${source}
      COMMAND ${CMAKE_COMMAND} -DSOURCE=${source} -DFUNCTION=${function} -DFOLDER=${folder} "-DFILES=${ARGN}"
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      COMMENT "Embedding ${function}"
      VERBATIM)
    target_sources(${target} PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -w)
  endfunction()
  return()
endif()

foreach(file IN LISTS FILES)
  file(RELATIVE_PATH name ${FOLDER} ${file})
  file(SIZE ${file} size)
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "        {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${SOURCE} "#include \"diptych/core/embedded.hpp\"
namespace diptych {
std::span<const EmbeddedFile> ${FUNCTION}() {
    static constexpr EmbeddedFile files[] = {
${entries}    };
    return files;
}
}
")
