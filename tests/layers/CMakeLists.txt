# Every library sees the whole tree as its include path, so it is check.cmake that holds the code to the link graph.
include(graph.cmake)
write_link_graph(${CMAKE_CURRENT_BINARY_DIR}/link_graph.cmake)

add_test(NAME layers COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}
  -DGRAPH=${CMAKE_CURRENT_BINARY_DIR}/link_graph.cmake -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
add_test(NAME layers_broken COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_BINARY_DIR}/broken
  -P ${CMAKE_CURRENT_SOURCE_DIR}/broken.cmake)
