drillbook_library(sweep . PUBLIC drillbook_report)
target_link_libraries(drillbook_cli PUBLIC drillbook_sweep)
