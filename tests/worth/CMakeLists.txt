drillbook_tests(worth test_harness)
