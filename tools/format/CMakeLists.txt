drillbook_library(format . PUBLIC drillbook_report PRIVATE drillbook_grammar)
target_link_libraries(drillbook PRIVATE drillbook_format)
