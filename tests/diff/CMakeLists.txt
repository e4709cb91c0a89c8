drillbook_tests(diff test_harness)
