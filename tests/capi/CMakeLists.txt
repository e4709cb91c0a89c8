drillbook_tests(capi test_harness drillbook_c drillbook_jit)
target_include_directories(capi_tests SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})

foreach(part installed python beside_llvm)
  add_test(NAME capi_${part} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${part} ${PROJECT_BINARY_DIR})
  set_tests_properties(capi_${part} PROPERTIES SKIP_RETURN_CODE 77
    ENVIRONMENT "CC=${CMAKE_C_COMPILER};LIBDIR=${CMAKE_INSTALL_LIBDIR};LLVM_LIBRARY_DIR=${LLVM_LIBRARY_DIR}")
endforeach()
