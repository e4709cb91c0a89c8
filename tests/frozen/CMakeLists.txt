drillbook_tests(frozen test_harness)
