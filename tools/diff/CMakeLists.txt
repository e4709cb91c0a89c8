drillbook_library(diff . PUBLIC drillbook_cli)
target_link_libraries(drillbook PRIVATE drillbook_diff)
