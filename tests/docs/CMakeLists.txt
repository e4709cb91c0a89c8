drillbook_tests(docs test_harness)
