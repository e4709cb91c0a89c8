drillbook_library(sheet . PUBLIC drillbook_report drillbook_inventory)
drillbook_embed_page(drillbook_sheet sheet page)
target_link_libraries(drillbook PRIVATE drillbook_sheet)
