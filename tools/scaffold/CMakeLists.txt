drillbook_library(scaffold . PUBLIC drillbook_cli PRIVATE drillbook_inventory)
target_link_libraries(drillbook PRIVATE drillbook_scaffold)

# Each file in templates/ becomes a C++ string: game.template is game_template, and completion.zsh is zsh_template.
set(strings "")
foreach(part game.template variant.template completion.bash completion.zsh completion.fish)
  set(path ${PROJECT_SOURCE_DIR}/templates/${part})
  file(READ ${path} text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  string(REGEX REPLACE "^completion\\.|\\.template$" "" name ${part})
  string(APPEND strings "inline constexpr std::string_view ${name}_template = R\"drillbook(${text})drillbook\";\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/starter_templates.h @ONLY
  CONTENT "#pragma once\n#include <string_view>\n@strings@")
target_include_directories(drillbook_scaffold PRIVATE ${PROJECT_BINARY_DIR}/embedded)
