drillbook_tests(safety test_harness drillbook_archive)

add_library(test_mishap MODULE mishap/mishap.cpp)
target_link_libraries(test_mishap PRIVATE drillbook_options ${CMAKE_DL_LIBS})
add_dependencies(safety_tests test_mishap)
target_compile_definitions(safety_tests PRIVATE DRILLBOOK_MISHAP_LIBRARY="$<TARGET_FILE:test_mishap>")
set_target_properties(test_mishap PROPERTIES CXX_VISIBILITY_PRESET default)
