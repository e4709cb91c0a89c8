# A project of its own, which needs only an installed Drillbook.
cmake_minimum_required(VERSION 3.16)
project(odds LANGUAGES C)

find_package(drillbook 0.1 REQUIRED)

add_executable(odds odds.c)
target_link_libraries(odds PRIVATE drillbook::drillbook)
