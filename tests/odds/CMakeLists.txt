drillbook_tests(odds drillbook_driver drillbook_optimise drillbook_exact nlohmann_json::nlohmann_json)

foreach(ruleset pitfalls erratum hands)
  add_test(NAME ${ruleset} COMMAND drillbook test ${CMAKE_CURRENT_SOURCE_DIR}/${ruleset}.drill)
endforeach()

# A one-sided die that always explodes: refused with no depth, and stopped by a limit with a huge one.
add_test(NAME endless_explosion COMMAND drillbook odds "d1.explode(== 1)")
set_tests_properties(endless_explosion PROPERTIES PASS_REGULAR_EXPRESSION "error: these dice could explode for ever")
add_test(NAME deep_explosion COMMAND drillbook odds "d1.explode(== 1, depth: 1000000000)" --exact)
set_tests_properties(deep_explosion PROPERTIES PASS_REGULAR_EXPRESSION "error: this pool passes the limit of")
