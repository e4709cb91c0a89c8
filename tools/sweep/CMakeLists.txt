drillbook_library(sweep . PUBLIC drillbook_report PRIVATE drillbook_inventory)
