cmake_minimum_required(VERSION 3.22)
project(drillbook VERSION 0.1.0 LANGUAGES C CXX)

option(DRILLBOOK_WERROR "Treat compiler warnings as errors" OFF)
option(DRILLBOOK_TESTS "Build the tests and benchmarks" ON)
option(DRILLBOOK_STATIC_RUNTIME "Link the C++ library into the program, which then starts sooner" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# One set of objects serves programs and shared libraries. Hidden names keep its calls direct.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

# As `cmake --install --strip` would. It must come before any folder's own rules.
install(CODE "set(CMAKE_INSTALL_DO_STRIP $<CONFIG:Release>)" ALL_COMPONENTS)

add_subdirectory(runtime)
add_subdirectory(grammar)
add_subdirectory(compiler)
add_subdirectory(tools)
include(cmake/install.cmake)
include(cmake/package.cmake)
if(DRILLBOOK_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
