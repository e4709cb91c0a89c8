drillbook_library(archive . PRIVATE PkgConfig::LIBZIP)
