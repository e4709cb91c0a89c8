# One program, run as a test for each tag, so that ctest can run them side by side.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(tools_tests ${sources})
target_link_libraries(tools_tests PRIVATE test_main drillbook_cli)
target_compile_definitions(tools_tests PRIVATE DRILLBOOK_PROGRAM="$<TARGET_FILE:drillbook>")
add_dependencies(tools_tests drillbook)

foreach(tag commands battles scenarios diagnostics messages docs examples questions)
  add_test(NAME ${tag} COMMAND tools_tests [${tag}] --warn NoTests)
endforeach()
