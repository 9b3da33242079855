# Writes `header` for `target`, with each further argument's text as gauntlet::assets::NAME_EXTENSION.
function(gauntlet_embed target header)
  set(constants "")
  foreach(file ${ARGN})
    file(READ ${file} text)
    get_filename_component(name ${file} NAME)
    string(MAKE_C_IDENTIFIER ${name} name)
    string(APPEND constants "inline constexpr std::string_view ${name} = R\"asset(${text})asset\";\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  file(CONFIGURE OUTPUT embedded/${header} @ONLY CONTENT "#pragma once
#include <string_view>
namespace gauntlet::assets {
@constants@}
")
  target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
