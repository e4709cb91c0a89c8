# The tree stands apart because translate reads it, and the rest of this folder calls translate.
drillbook_library(battlescribe_tree tree)

drillbook_library(battlescribe . PUBLIC drillbook_report drillbook_translate
  PRIVATE drillbook_archive drillbook_os pugixml::pugixml)
target_link_libraries(drillbook PRIVATE drillbook_battlescribe)
