# Joins the replay's files into one page, and writes that as a C++ string in replay_template.h.
function(drillbook_embed_replay target)
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  foreach(name page.html page.css table.js page.js)
    file(READ ${here}/${name} ${name})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${here}/${name})
  endforeach()
  string(CONFIGURE "${page.html}" page @ONLY)

  set(folder ${PROJECT_BINARY_DIR}/embedded)
  file(CONFIGURE OUTPUT ${folder}/replay_template.h @ONLY CONTENT [[
#pragma once
#include <string_view>
inline constexpr std::string_view replay_template = R"drillbook(@page@)drillbook";
]])
  target_include_directories(${target} PRIVATE ${folder})
endfunction()
