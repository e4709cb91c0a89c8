drillbook_tests(explain test_harness)
