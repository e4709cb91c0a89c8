# Writes down what CMake knows of the product's targets, for a script to read:
#   targets           their names
#   sources_TARGET    its files, from the project's root
#   links_TARGET      what it links
#   passes_TARGET     those that it links as PUBLIC, which its users may include too

function(targets_below folder result)
  get_property(found DIRECTORY ${folder} PROPERTY BUILDSYSTEM_TARGETS)
  get_property(children DIRECTORY ${folder} PROPERTY SUBDIRECTORIES)
  foreach(child ${children})
    targets_below(${child} more)
    list(APPEND found ${more})
  endforeach()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

function(linked_names target property result)
  get_property(names TARGET ${target} PROPERTY ${property})
  # PRIVATE links show as $<LINK_ONLY:...>, and links made from another folder stand between ::@ marks.
  list(FILTER names EXCLUDE REGEX "^\\$<|^::@")
  set(${result} ${names} PARENT_SCOPE)
endfunction()

function(source_paths target result)
  get_property(home TARGET ${target} PROPERTY SOURCE_DIR)
  get_property(sources TARGET ${target} PROPERTY SOURCES)
  set(paths "")
  foreach(source ${sources})
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${home} NORMALIZE)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    list(APPEND paths ${source})
  endforeach()
  list(FILTER paths INCLUDE REGEX "^(runtime|compiler|tools)/.*\\.(cpp|h)$")
  set(${result} ${paths} PARENT_SCOPE)
endfunction()

function(write_link_graph path)
  set(text "")
  foreach(layer runtime compiler tools)
    targets_below(${PROJECT_SOURCE_DIR}/${layer} targets)
    foreach(target ${targets})
      source_paths(${target} sources)
      linked_names(${target} LINK_LIBRARIES links)
      linked_names(${target} INTERFACE_LINK_LIBRARIES passes)
      string(APPEND text "list(APPEND targets ${target})\nset(sources_${target} \"${sources}\")\n"
        "set(links_${target} \"${links}\")\nset(passes_${target} \"${passes}\")\n")
    endforeach()
  endforeach()
  file(WRITE ${path} "${text}")
endfunction()
