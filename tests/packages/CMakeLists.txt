drillbook_tests(packages test_harness drillbook_packages PkgConfig::HTTPLIB)
