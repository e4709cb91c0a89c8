drillbook_library(ir ir)
drillbook_library(dice dice PUBLIC drillbook_ir PkgConfig::GMP)
drillbook_library(sample sample PUBLIC drillbook_dice)
drillbook_library(exact exact PUBLIC drillbook_dice drillbook_sample)
