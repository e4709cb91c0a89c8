include(CMakePackageConfigHelpers)

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h include/*.h)
add_library(drillbook_c SHARED ${sources})
target_link_libraries(drillbook_c PRIVATE drillbook_report)
target_compile_definitions(drillbook_c PRIVATE DRILLBOOK_VERSION="${PROJECT_VERSION}")
target_include_directories(drillbook_c INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

# The API only ever grows, so the soname never changes.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(drillbook_c PROPERTIES
  OUTPUT_NAME drillbook EXPORT_NAME drillbook SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LINK_DEPENDS ${exports})
# LLVM and ANTLR keep tables for the life of the process, so dlclose leaves the library in place.
target_link_options(drillbook_c PRIVATE
  LINKER:--version-script=${exports} LINKER:--no-undefined LINKER:--gc-sections LINKER:--as-needed LINKER:-z,nodelete)

install(TARGETS drillbook_c EXPORT drillbook)
install(FILES include/drillbook.h TYPE INCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/drillbook)
install(EXPORT drillbook NAMESPACE drillbook:: FILE drillbook-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(drillbook-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/drillbook-config-version.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH headers_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(drillbook.pc.in drillbook.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/drillbook.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
