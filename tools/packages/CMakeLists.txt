drillbook_library(packages . PUBLIC drillbook_cli drillbook_archive PRIVATE PkgConfig::LIBCRYPTO)
target_compile_definitions(drillbook_packages PRIVATE DRILLBOOK_VERSION="${PROJECT_VERSION}")
target_link_libraries(drillbook PRIVATE drillbook_packages)
