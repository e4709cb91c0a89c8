add_library(drillbook_options INTERFACE)
target_include_directories(drillbook_options INTERFACE ${PROJECT_SOURCE_DIR})
# Dice tables are built in doubles, and must come out the same on every CPU: hence no fused multiply-add.
target_compile_options(drillbook_options INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off $<$<BOOL:${DRILLBOOK_WERROR}>:-Werror>)
# GCC takes each file of a folder that is compiled as one for a header.
target_compile_options(drillbook_options INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
target_link_libraries(drillbook_options INTERFACE fmt::fmt Threads::Threads)

# Static LLVM links four times as fast with lld.
find_program(DRILLBOOK_LLD NAMES ld.lld PATHS ${LLVM_TOOLS_BINARY_DIR})
if(DRILLBOOK_LLD)
  get_filename_component(lld_folder ${DRILLBOOK_LLD} DIRECTORY)
  target_link_options(drillbook_options INTERFACE -B${lld_folder} -fuse-ld=lld)
endif()

# One folder is one library, drillbook_NAME, so that the link graph enforces the layers.
function(drillbook_library name folder)
  cmake_parse_arguments(USES "" "" "PUBLIC;PRIVATE" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
  add_library(drillbook_${name} STATIC ${sources})
  set_target_properties(drillbook_${name} PROPERTIES LINKER_LANGUAGE CXX)
  target_link_libraries(drillbook_${name} PUBLIC drillbook_options ${USES_PUBLIC} PRIVATE ${USES_PRIVATE})
endfunction()

# Joins a folder's files into its page.html, where each stands as @FILE@, and writes that as the C++ string
# NAME_template in NAME_template.h.
function(drillbook_embed_page target name folder)
  file(GLOB parts CONFIGURE_DEPENDS ${folder}/*.html ${folder}/*.css ${folder}/*.js)
  foreach(part ${parts})
    get_filename_component(part_name ${part} NAME)
    file(READ ${part} ${part_name})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${part})
  endforeach()
  string(CONFIGURE "${page.html}" page @ONLY)

  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${name}_template.h @ONLY CONTENT [[
#pragma once
#include <string_view>
inline constexpr std::string_view @name@_template = R"drillbook(@page@)drillbook";
]])
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/embedded)
endfunction()

# The way from one installed folder to lib/drillbook, which holds the libraries that are only Drillbook's.
function(drillbook_private_folder_from folder result)
  cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  set(private_folder ${CMAKE_INSTALL_FULL_LIBDIR}/drillbook)
  cmake_path(RELATIVE_PATH private_folder BASE_DIRECTORY ${folder} OUTPUT_VARIABLE path)
  set(${result} ${path} PARENT_SCOPE)
endfunction()
