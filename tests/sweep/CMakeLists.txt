drillbook_tests(sweep test_harness)
