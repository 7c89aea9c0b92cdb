# The compiler of `make web`.
name: rc-tools-web
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
