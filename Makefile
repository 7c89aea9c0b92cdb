# The front door to CMake. `make help` lists the targets.

BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell nproc 2>/dev/null || echo 2)
# The folder of real test data. Tests that need it are skipped without it.
SHARED ?= $(abspath ../shared)
CMAKE_FLAGS ?=
# How many random cases a property test tries. Below 100, tests of every byte or file take a share of them.
CASES ?= 100
# For each target of `make fuzz`, and which of them (default: all).
FUZZ_SECONDS ?= 300
FUZZ_TARGETS ?=
# Whether the build with the sanitizers has the viewer.
SANITIZE_VIEWER ?= ON
# What creates the Python environments.
CONDA ?= $(firstword $(foreach name,micromamba mamba conda,$(shell command -v $(name))))

BIN := $(BUILD)/bin
DEMO := $(BUILD)/demo
PROGRAMS := rc-cache-decode rc-export rc-validate rc-simulate rc-bench
# Worked out after `configure`, since -DRC_VIEWER=OFF leaves it out.
VIEWER = $$(grep -qs '^RC_VIEWER:BOOL=\(ON\|TRUE\|1\)' $(BUILD)/CMakeCache.txt && echo rc-view)
SANITIZED := -DCMAKE_BUILD_TYPE=Sanitize -DCMAKE_C_COMPILER=clang-14 -DCMAKE_CXX_COMPILER=clang++-14 -DRC_WERROR=ON
PYTHON_ENV := $(BUILD)/python
LIGHT_PYTHON_ENV := $(BUILD)/python-light
WEB_BUILD := $(BUILD)/web-build
WEB_ENV := $(WEB_BUILD)/compiler
WITH_BUILD := RC_ENV_LIBRARY="$(abspath $(BUILD))/lib/librc_env.so" RC_BIN="$(abspath $(BIN))"

.PHONY: all help configure demo replays test test-sanitize fuzz test-matrix test-includes test-long bench-routes install format clean
.PHONY: web test-web test-recordings python python-library test-python test-python-long bench-python
.NOTPARALLEL:

all: configure ## Build the programs into build/bin
	@cmake --build $(BUILD) -j $(JOBS) --target $(PROGRAMS) $(VIEWER) rc_env

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-16s %s\n", $$1, $$2 }' Makefile

configure:
	@.ci/install-packages build
	@if [ ! -f $(BUILD)/build.ninja ] || [ -n "$(CMAKE_FLAGS)" ]; then cmake -S . -B $(BUILD) -G Ninja $(CMAKE_FLAGS); fi

demo: configure ## Run the main job on the demo town: cache, pack, validation, replay, picture
	@cmake --build $(BUILD) -j $(JOBS) --target rc-export rc-validate rc-simulate
	$(BIN)/rc-export cache --from fixtures/demo -o $(DEMO)/cache
	$(BIN)/rc-export regions --cache $(DEMO)/cache --reference fixtures/demo -o $(DEMO)/town.rcpack
	$(BIN)/rc-validate $(DEMO)/town.rcpack --fixtures fixtures/audits/demo-town.json --strict
	$(BIN)/rc-simulate run fixtures/demo/tour.actions --pack $(DEMO)/town.rcpack --trace $(DEMO)/tour.jsonl
	$(BIN)/rc-export map --cache $(DEMO)/cache --scale 8 --collision --trace $(DEMO)/tour.jsonl -o $(DEMO)/tour.png
	@printf '%s\n' '' 'The route is drawn in $(DEMO)/tour.png. Next, try:' \
	  '  make    # builds the viewer and the other programs' \
	  '  $(BIN)/rc-view --replay fixtures/demo/day.actions' \
	  '  $(BIN)/rc-cache-decode dump npcs --cache $(DEMO)/cache --id Cow' \
	  '  echo '\''{"op":"tile","at":[111,137]}'\'' | $(BIN)/rc-simulate query' \
	  '  $(BIN)/rc-export regions --cache YOUR_CACHE --regions 48,51:52,55 -o varrock.rcpack    # see docs/caches.md'

test: configure ## Build and run the tests
	@cmake --build $(BUILD) -j $(JOBS)
	@RC_SHARED="$(SHARED)" RC_TEST_CASES="$(CASES)" ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure --progress

test-sanitize: ## Run the tests under the address and undefined-behaviour sanitizers
	@.ci/install-packages sanitize
	@$(MAKE) test BUILD=$(BUILD)-sanitize CMAKE_FLAGS="$(SANITIZED) -DRC_VIEWER=$(SANITIZE_VIEWER)"

fuzz: ## Fuzz each parser for FUZZ_SECONDS
	@.ci/install-packages sanitize
	@$(MAKE) configure BUILD=$(BUILD)-fuzz CMAKE_FLAGS="$(SANITIZED) -DRC_VIEWER=OFF -DRC_FUZZER=ON"
	@cmake --build $(BUILD)-fuzz -j $(JOBS) --target rc-fuzz
	@RC_SHARED="$(SHARED)" JOBS=$(JOBS) tests/fuzz/run $(BUILD)-fuzz $(FUZZ_SECONDS) $(FUZZ_TARGETS)

test-matrix: all ## Compare packs and hashes across compilers and options, and run the thread sanitizer
	@.ci/install-packages sanitize
	@RC_SHARED="$(SHARED)" JOBS=$(JOBS) tests/matrix/run $(BUILD)

test-includes: ## Build file by file, which shows a missing include or a shadowed name
	@$(MAKE) configure BUILD=$(BUILD)-files CMAKE_FLAGS="-DRC_BATCHES=OFF -DRC_WERROR=ON -DCMAKE_BUILD_TYPE=None"
	@cmake --build $(BUILD)-files -j $(JOBS)

test-long: ## Run all of those, with many more random cases, and test the packages, the web page, Ray and PPO
	@$(MAKE) test CASES=3000
	@.ci/install-packages packaging
	@tests/packaging/run $(BUILD)
	@$(MAKE) test-sanitize
	@$(MAKE) fuzz FUZZ_SECONDS=3
	@$(MAKE) test-matrix
	@$(MAKE) test-includes
	@$(MAKE) test-recordings
	@$(MAKE) test-web
	@$(MAKE) test-python-long

web: configure $(WEB_ENV)/.made $(WEB_BUILD)/sources/.made ## Build the viewer as a static site in build/web (needs micromamba, mamba or conda)
	@cmake --build $(BUILD) -j $(JOBS) --target cmds/demo.rcpack
	@export PATH="$(abspath $(WEB_ENV))/bin:$$PATH" && \
	  emcmake cmake -S . -B $(WEB_BUILD) -G Ninja -DRC_WEB_SOURCES="$(abspath $(WEB_BUILD))/sources" -DRC_NATIVE_BUILD="$(abspath $(BUILD))" && \
	  cmake --build $(WEB_BUILD) -j $(JOBS) --target rc-web
	@cmake --install $(WEB_BUILD)/cmds/web --prefix $(BUILD)/web >/dev/null
	@echo 'Try: python3 -m http.server --bind 127.0.0.1 --directory $(BUILD)/web'

$(WEB_BUILD)/sources/.made: cmds/web/get-sources
	@.ci/install-packages web
	cmds/web/get-sources $(@D)

test-web: all web $(LIGHT_PYTHON_ENV)/.made ## Drive the web page in headless Chromium
	@.ci/install-packages browser
	@RC_SHARED="$(SHARED)" RC_WEB="$(abspath $(BUILD))/web" $(WITH_BUILD) $(LIGHT_PYTHON_ENV)/bin/python -m pytest -q -rs tests/web

python: $(PYTHON_ENV)/.made python-library ## Create build/python, with Gymnasium, PyTorch and Ray (needs micromamba, mamba or conda)
	@echo 'Try: $(PYTHON_ENV)/bin/python sim/python/examples/train_jad.py'

test-recordings: python-library $(LIGHT_PYTHON_ENV)/.made ## Compare three encounters with measures from recordings
	@RC_SHARED="$(SHARED)" $(WITH_BUILD) $(LIGHT_PYTHON_ENV)/bin/python -m pytest -q -rs tests/recordings

test-python: $(LIGHT_PYTHON_ENV)/.made python-library ## Lint and test the Python package, without PyTorch and Ray
	$(LIGHT_PYTHON_ENV)/bin/ruff format --check
	$(LIGHT_PYTHON_ENV)/bin/ruff check
	$(LIGHT_PYTHON_ENV)/bin/mypy
	@$(WITH_BUILD) $(LIGHT_PYTHON_ENV)/bin/python -m pytest -q -m "not long"

test-python-long: $(PYTHON_ENV)/.made python-library ## Test the Python package with Stable-Baselines3 and Ray too
	@$(WITH_BUILD) $(PYTHON_ENV)/bin/python -m pytest -q

bench-python: $(LIGHT_PYTHON_ENV)/.made python-library ## Time the Python VectorEnv beside rc-bench
	@cmake --build $(BUILD) -j $(JOBS) --target rc-bench
	@$(WITH_BUILD) $(LIGHT_PYTHON_ENV)/bin/python sim/python/benchmark.py --rc-bench $(BIN)/rc-bench

python-library: configure
	@cmake --build $(BUILD) -j $(JOBS) --target rc_env rc-simulate

# An environment imports rc_tools from this checkout.
$(PYTHON_ENV)/.made: sim/python/environment.yml
$(LIGHT_PYTHON_ENV)/.made: sim/python/environment-light.yml
$(WEB_ENV)/.made: cmds/web/environment.yml
$(PYTHON_ENV)/.made $(LIGHT_PYTHON_ENV)/.made $(WEB_ENV)/.made:
	@[ -n "$(CONDA)" ] || { echo 'This target needs micromamba, mamba or conda. Install one, or name it in CONDA.' >&2; exit 1; }
	rm -rf $(@D)
	"$(CONDA)" env create --quiet --yes --prefix "$(abspath $(@D))" --file $<
	@[ "$(@D)" = "$(WEB_ENV)" ] || echo "$(CURDIR)/sim/python" > "$$($(@D)/bin/python -c 'import site; print(site.getsitepackages()[0])')/rc_tools.pth"
	@touch $@

replays: all ## Let each built-in encounter's policy play it, and save the runs in build/replays
	@mkdir -p $(BUILD)/replays
	@for name in $$($(BIN)/rc-simulate encounters | cut -d ' ' -f 1); do printf '%s: ' $$name; \
	  $(BIN)/rc-simulate play $$name --first-win --save $(BUILD)/replays/$$name.actions > $(BUILD)/replays/$$name.txt || exit 1; \
	  head -1 $(BUILD)/replays/$$name.txt; done

bench-routes: all ## Time the shared routes beside rsmod-pathfinder (needs the test data, node and npm)
	npm install --silent --no-save --ignore-scripts --prefix $(BUILD)/peer @2004scape/rsmod-pathfinder@5.0.4
	node tests/peers/rsmod_routes.cjs "$(BUILD)" "$(SHARED)"

install: all ## Install under PREFIX (/usr/local)
	@cmake --install $(BUILD) --prefix "$(PREFIX)"

format: ## Format the C++ sources
	@.ci/install-packages lint
	@git ls-files -z -co --exclude-standard '*.cpp' '*.hpp' '*.c' '*.h' | xargs -0 clang-format-14 -i

clean: ## Remove the build folder
	rm -rf $(BUILD)
