# Finds ANTLR's generator (DRILLBOOK_ANTLR) and its runtime (antlr4_runtime), and refuses two that do not go together.
find_program(DRILLBOOK_ANTLR antlr4 REQUIRED)

find_path(ANTLR4_INCLUDE_DIR antlr4-runtime.h PATH_SUFFIXES antlr4-runtime REQUIRED)
find_library(ANTLR4_LIBRARY NAMES libantlr4-runtime.a antlr4-runtime REQUIRED)
find_library(ANTLR4_SHARED_LIBRARY antlr4-runtime REQUIRED)
# Static in programs. Debian's archive is not position-independent, so a shared library must take the shared runtime.
add_library(antlr4_runtime INTERFACE)
target_link_libraries(antlr4_runtime INTERFACE
  "$<IF:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,SHARED_LIBRARY>,${ANTLR4_SHARED_LIBRARY},${ANTLR4_LIBRARY}>")

function(drillbook_check_antlr_pair)
  execute_process(COMMAND ${DRILLBOOK_ANTLR} OUTPUT_VARIABLE banner ERROR_VARIABLE banner)
  if(NOT banner MATCHES "Version (4\\.[0-9]+)")
    message(FATAL_ERROR "${DRILLBOOK_ANTLR} does not run as ANTLR 4. Is Java installed? It said: ${banner}")
  endif()
  set(generator ${CMAKE_MATCH_1})

  # Runtimes state their version from 4.10 on. Each of those needs its own generator, and the older ones share theirs.
  set(old "4.9 or older")
  set(runtime ${old})
  if(EXISTS ${ANTLR4_INCLUDE_DIR}/Version.h)
    file(STRINGS ${ANTLR4_INCLUDE_DIR}/Version.h minor REGEX "^#define ANTLRCPP_VERSION_MINOR ")
    string(REGEX REPLACE ".* " "4." runtime "${minor}")
  endif()
  if(NOT (generator STREQUAL runtime OR (runtime STREQUAL old AND generator VERSION_LESS 4.10)))
    message(FATAL_ERROR
      "ANTLR's generator is ${generator} (${DRILLBOOK_ANTLR}), but its runtime is ${runtime} (${ANTLR4_INCLUDE_DIR}). "
      "Name a generator that matches with -DDRILLBOOK_ANTLR=PATH, or let scripts/run fetch both, with "
      "DRILLBOOK_TOOLCHAIN=conda.")
  endif()
endfunction()

# Java is slow to start, so a pair is checked once.
if(NOT DRILLBOOK_ANTLR_PAIR STREQUAL "${DRILLBOOK_ANTLR} ${ANTLR4_INCLUDE_DIR}")
  drillbook_check_antlr_pair()
  set(DRILLBOOK_ANTLR_PAIR "${DRILLBOOK_ANTLR} ${ANTLR4_INCLUDE_DIR}" CACHE INTERNAL "")
endif()
