drillbook_library(geometry geometry)
drillbook_library(ir ir PUBLIC drillbook_geometry)
drillbook_library(dice dice PUBLIC drillbook_ir PkgConfig::GMP)
# It instantiates one member of a class whose others series.cpp does.
set_source_files_properties(dice/power.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
drillbook_library(sample sample PUBLIC drillbook_dice)
drillbook_library(exact exact PUBLIC drillbook_dice drillbook_sample)
