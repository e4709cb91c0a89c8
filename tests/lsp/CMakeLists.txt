drillbook_tests(lsp test_harness)

foreach(editor neovim vscode)
  add_test(NAME lsp_${editor} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${editor} $<TARGET_FILE:drillbook>)
  set_tests_properties(lsp_${editor} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
