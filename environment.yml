# What scripts/run and scripts/test build with where they cannot use Debian 12's packages. Versions are near Debian's.
name: drillbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx=14 # LLVM here needs a newer C++ library than GCC 12 has.
  - binutils
  - cmake>=3.22
  - ninja
  - pkg-config
  - lld=19
  - llvmdev=19
  # Static LLVM names these three.
  - libxml2-devel
  - zlib
  - zstd
  - antlr=4.13
  - antlr-cpp-runtime=4.13
  - catch2=2
  - cli11=2
  - cpp-httplib
  - fmt=9
  - gmp=6
  - libzip=1
  - nlohmann_json=3
  - openssl=3
  - pugixml=1
