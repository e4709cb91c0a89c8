drillbook_tests(safety test_harness)
