find_package(Catch2 2 REQUIRED)

add_library(test_main STATIC main.cpp)
target_link_libraries(test_main PUBLIC Catch2::Catch2 drillbook_options)
target_compile_definitions(test_main PUBLIC
  DRILLBOOK_SOURCE_DIR="${PROJECT_SOURCE_DIR}" DRILLBOOK_SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared")
# Test code is slow to optimise and gains nothing by it.
target_compile_options(test_main PUBLIC -O0)

# For the suites that run the real program.
add_library(test_harness STATIC tools/harness.cpp)
target_link_libraries(test_harness PUBLIC test_main drillbook_cli)
target_compile_definitions(test_harness PUBLIC DRILLBOOK_PROGRAM="$<TARGET_FILE:drillbook>")
add_dependencies(test_harness drillbook)

# The calling folder's files become the program NAME_tests.
function(drillbook_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE test_main ${ARGN})
  add_test(NAME ${name} COMMAND ${name}_tests)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
