file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(drillbook_bench ${sources})
target_link_libraries(drillbook_bench PRIVATE drillbook_cli drillbook_lexeme_kinds drillbook_jit drillbook_battlescribe)
target_compile_definitions(drillbook_bench PRIVATE
  DRILLBOOK_PROGRAM="$<TARGET_FILE:drillbook>" DRILLBOOK_SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared"
  DRILLBOOK_RULES_DIR="${PROJECT_SOURCE_DIR}/rules")
set_source_files_properties(charge.cpp melee.cpp skirmish.cpp PROPERTIES COMPILE_OPTIONS "-O2;-march=native")
add_dependencies(drillbook_bench drillbook)
if(TARGET drillbook-mpi)
  add_dependencies(drillbook_bench drillbook-mpi)
endif()
set_source_files_properties(ranks.cpp PROPERTIES COMPILE_DEFINITIONS DRILLBOOK_MPI_PROGRAM="${DRILLBOOK_MPI_PROGRAM}")

# Too short to time, but enough to show that both sides of each race still agree.
add_test(NAME bench COMMAND drillbook_bench --trials 100000)
