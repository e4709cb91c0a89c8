drillbook_library(explain . PUBLIC drillbook_report)
target_link_libraries(drillbook PRIVATE drillbook_explain)
