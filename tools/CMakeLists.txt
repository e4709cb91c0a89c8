drillbook_library(os os)

drillbook_library(ask ask PUBLIC drillbook_driver drillbook_exact PRIVATE drillbook_optimise drillbook_jit ${CMAKE_DL_LIBS})
set_source_files_properties(ask/library.cpp PROPERTIES
  COMPILE_DEFINITIONS "DRILLBOOK_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";DRILLBOOK_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

drillbook_library(battle battle PUBLIC drillbook_ask PRIVATE drillbook_optimise drillbook_jit)

drillbook_library(inventory inventory PUBLIC drillbook_ask)

drillbook_library(report report PUBLIC drillbook_battle nlohmann_json::nlohmann_json)
drillbook_embed_page(drillbook_report replay report/replay)

drillbook_library(cli cli PUBLIC drillbook_cluster drillbook_os drillbook_report drillbook_sweep
  PRIVATE drillbook_jit CLI11::CLI11)
target_compile_definitions(drillbook_cli PRIVATE DRILLBOOK_VERSION="${PROJECT_VERSION}")
# Reading a command line takes no time, and CLI11 is slow to optimise.
set_source_files_properties(cli/arguments.cpp PROPERTIES COMPILE_OPTIONS -O0)

# Nothing refers to a command, which registers itself, so a library would drop it.
file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
# drillbook-mpi has these too.
set(shared_commands commands/battle.cpp commands/odds.cpp commands/sim.cpp commands/worth.cpp)
list(TRANSFORM shared_commands PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
list(REMOVE_ITEM commands ${shared_commands})
add_library(drillbook_shared_commands OBJECT ${shared_commands})
target_link_libraries(drillbook_shared_commands PRIVATE drillbook_cli drillbook_worth)
add_executable(drillbook main.cpp ${commands})
target_link_libraries(drillbook PRIVATE drillbook_shared_commands drillbook_cli drillbook_inventory)
set_target_properties(drillbook PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Start-up is quickest with nothing to relocate and little to load.
target_link_options(drillbook PRIVATE -no-pie -Wl,--gc-sections)
if(DRILLBOOK_STATIC_RUNTIME)
  target_link_options(drillbook PRIVATE -static-libstdc++ -static-libgcc)
endif()

# Each of these folders makes its own library, and links it to the program.
file(GLOB features CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(feature ${features})
  get_filename_component(folder ${feature} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
