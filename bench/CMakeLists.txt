file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(drillbook_bench ${sources})
target_link_libraries(drillbook_bench PRIVATE drillbook_cli drillbook_jit)
target_compile_definitions(drillbook_bench PRIVATE
  DRILLBOOK_PROGRAM="$<TARGET_FILE:drillbook>" DRILLBOOK_SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared"
  DRILLBOOK_RULES_DIR="${PROJECT_SOURCE_DIR}/rules")
add_dependencies(drillbook_bench drillbook)

# Too short to time, but enough to show that the hand-written fights still follow the rules.
add_test(NAME bench COMMAND drillbook_bench --trials 100000)
