foreach(part tree deb tarball toolchains)
  add_test(NAME install_${part} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${part} ${PROJECT_BINARY_DIR})
  set_tests_properties(install_${part} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
