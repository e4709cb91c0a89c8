drillbook_library(translate . PUBLIC drillbook_report)
target_link_libraries(drillbook PRIVATE drillbook_translate)
