# All that the program and its HTTP module share.
drillbook_library(listener listener)

drillbook_library(serve . PUBLIC drillbook_diff drillbook_listener PRIVATE drillbook_inventory ${CMAKE_DL_LIBS})
target_link_libraries(drillbook PRIVATE drillbook_serve)

drillbook_embed_page(drillbook_serve serve page)
# The results file looks just as the page does.
file(READ page/cards.css cards.css)
drillbook_embed_page(drillbook_serve results results)

# listener/listener.h says why this is a module.
add_library(drillbook_http MODULE http/module.cpp)
target_link_libraries(drillbook_http PRIVATE drillbook_listener PkgConfig::HTTPLIB)
set_target_properties(drillbook_http PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(drillbook drillbook_http)
drillbook_private_folder_from(${CMAKE_INSTALL_BINDIR} installed)
target_compile_definitions(drillbook_serve PRIVATE DRILLBOOK_HTTP_MODULE="${installed}/$<TARGET_FILE_NAME:drillbook_http>")
