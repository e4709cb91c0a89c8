option(DRILLBOOK_FUZZ "Instrument everything for libFuzzer, as scripts/fuzz does. Needs Clang." OFF)

add_library(fuzz_targets STATIC data.cpp engines.cpp lists.cpp mutator.cpp rules.cpp seeds.cpp target.cpp
  ../engines/phrases.cpp ../engines/random_ruleset.cpp)
target_link_libraries(fuzz_targets PUBLIC drillbook_ask PRIVATE drillbook_battlescribe drillbook_translate
  drillbook_packages drillbook_lsp drillbook_format drillbook_jit)
target_compile_definitions(fuzz_targets PRIVATE DRILLBOOK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(fuzz_targets PRIVATE -O0)

add_executable(fuzz_tests slice_test.cpp)
target_link_libraries(fuzz_tests PRIVATE test_main fuzz_targets)
add_test(NAME fuzz COMMAND fuzz_tests)

if(DRILLBOOK_FUZZ)
  target_compile_options(drillbook_options INTERFACE -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize=vptr
    -fno-sanitize-recover=all -fsanitize-address-use-after-return=never -fno-sanitize-coverage=trace-cmp,stack-depth
    -D_GLIBCXX_ASSERTIONS -gline-tables-only)
  # This check reads a mark in front of each function that is called, and the code that the JIT makes has none.
  target_compile_options(drillbook_options INTERFACE
    $<$<STREQUAL:$<TARGET_PROPERTY:NAME>,drillbook_jit>:-fno-sanitize=function>)
  # Instrumented code is slow to optimise, so only what every input spends its time in is.
  foreach(library source syntax link check dice sample grammar)
    target_compile_options(drillbook_${library} PRIVATE -O1)
  endforeach()
  add_executable(fuzzer libfuzzer.cpp)
  target_link_libraries(fuzzer PRIVATE fuzz_targets)
  target_link_options(fuzzer PRIVATE -fsanitize=address,undefined,fuzzer)
endif()
