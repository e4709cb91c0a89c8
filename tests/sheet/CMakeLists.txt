drillbook_tests(sheet test_harness)
