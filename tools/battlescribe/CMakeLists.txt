drillbook_library(battlescribe . PUBLIC drillbook_cli PRIVATE drillbook_archive pugixml::pugixml)
target_link_libraries(drillbook PRIVATE drillbook_battlescribe)
