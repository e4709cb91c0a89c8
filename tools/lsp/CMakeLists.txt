drillbook_library(lsp . PUBLIC drillbook_report PRIVATE drillbook_format drillbook_lexeme_kinds drillbook_inventory)
target_compile_definitions(drillbook_lsp PRIVATE DRILLBOOK_VERSION="${PROJECT_VERSION}")
target_link_libraries(drillbook PRIVATE drillbook_lsp)
