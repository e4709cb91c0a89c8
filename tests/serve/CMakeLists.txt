drillbook_tests(serve test_harness)
