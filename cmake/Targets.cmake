# Gives one of the project's own targets its language level, warnings and precompiled headers.
function(diptych_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF
                                             COMPILE_WARNING_AS_ERROR ${DIPTYCH_WARNINGS_AS_ERRORS})
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Designated initializers leave fields at their defaults on purpose.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                                             -Wno-missing-field-initializers -fno-math-errno)
  endif()
  if(DIPTYCH_PRECOMPILE)
    target_precompile_headers(${target} PRIVATE <algorithm> <filesystem> <fstream> <functional> <map> <memory> <optional>
                              <span> <string> <variant> <vector> <fmt/format.h> <glm/glm.hpp> ${ARGN})
  endif()
endfunction()
