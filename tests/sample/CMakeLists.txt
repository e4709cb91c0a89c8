drillbook_tests(sample drillbook_jit)
