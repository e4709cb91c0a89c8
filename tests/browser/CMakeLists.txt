# Each NAME.test.js becomes the test browser_NAME.
file(GLOB scripts CONFIGURE_DEPENDS *.test.js)
foreach(script ${scripts})
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME browser_${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run $<TARGET_FILE:drillbook> ${script})
  set_tests_properties(browser_${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
