# All that the build and the tests need, on any Linux for x86-64 and without root. See docs/building.md.
name: fenceline
channels:
  - conda-forge
dependencies:
  - cxx-compiler
  - binutils
  - cmake
  - ninja
  - ccache
  - qt6-main
  - qt6-charts
  - libgl-devel
  - eigen
  - libboost-headers
  - libhwy
  - tbb-devel
  - glpk
  - fmt
  - libzip
  - liblzf
  - re2
  - xxhash
  - fast_float
  - icu
  # For the tests.
  - python
  - sqlite
  - z3-solver
  - ffmpeg
  - appstream
