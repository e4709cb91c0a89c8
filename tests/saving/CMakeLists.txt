drillbook_tests(saving test_harness Iconv::Iconv)
