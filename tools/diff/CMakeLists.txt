drillbook_library(diff . PUBLIC drillbook_cli PRIVATE drillbook_inventory)
target_link_libraries(drillbook PRIVATE drillbook_diff)
