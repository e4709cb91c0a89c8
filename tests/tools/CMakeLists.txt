# One program, run as a test for each tag, so that ctest can run them side by side.
file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(tools_tests ${sources})
target_link_libraries(tools_tests PRIVATE test_harness)

foreach(tag commands battles scenarios diagnostics messages examples questions)
  add_test(NAME ${tag} COMMAND tools_tests [${tag}] --warn NoTests)
endforeach()
