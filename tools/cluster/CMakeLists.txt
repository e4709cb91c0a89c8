find_package(ZLIB REQUIRED)
drillbook_library(cluster . PUBLIC drillbook_sweep PRIVATE drillbook_jit ZLIB::ZLIB)

# Unlike FindMPI, this remembers no failure, so that installing Open MPI later needs only CMake to run again.
pkg_check_modules(OPEN_MPI QUIET IMPORTED_TARGET ompi-c)
set(DRILLBOOK_MPI_PROGRAM "" CACHE INTERNAL "For the tests and the benchmark. Empty without Open MPI.")
if(OPEN_MPI_FOUND)
  set(DRILLBOOK_MPI_PROGRAM ${PROJECT_BINARY_DIR}/drillbook-mpi CACHE INTERNAL "")
  add_executable(drillbook-mpi mpi/main.cpp)
  target_link_libraries(drillbook-mpi PRIVATE drillbook_shared_commands drillbook_cli drillbook_worth PkgConfig::OPEN_MPI)
  target_compile_definitions(drillbook-mpi PRIVATE OMPI_SKIP_MPICXX DRILLBOOK_VERSION="${PROJECT_VERSION}")
  target_link_options(drillbook-mpi PRIVATE -Wl,--gc-sections)
  set_target_properties(drillbook-mpi PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
