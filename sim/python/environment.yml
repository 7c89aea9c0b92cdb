# All that the Python package, its examples and its tests need. `make python` creates it.
name: rc-tools
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - gymnasium=1.2
  - numpy=2
  - pytest=9
  - ruff=0.16
  - mypy=1.20
  - matplotlib-base=3
  - moviepy=2
  - pytorch-cpu=2
  - stable-baselines3=2.7
  - ray-core=2.54
  - pip
  - scikit-build-core
