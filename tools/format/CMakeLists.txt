drillbook_library(format . PUBLIC drillbook_report PRIVATE drillbook_lexeme_kinds Iconv::Iconv)
target_link_libraries(drillbook PRIVATE drillbook_format)
