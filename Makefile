PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
READY := $(VENV)/.ready
SEED ?= 1

.PHONY: demo test test-slow test-stores test-bus test-cluster test-compose test-faults test-faults-long roles stored-data test-browser test-install lint format bench asyncapi commands migration pins

demo: $(READY) ## Tell the example fleet's story
	$(BIN)/fleetline demo

test: $(READY) ## Run the tests
	$(BIN)/pytest -n auto --maxprocesses 4 -q -m "not slow"

test-slow: $(READY) ## Run what needs the whole stack, and the services' tests on PostgreSQL
	$(BIN)/pytest -n auto --maxprocesses 4 -q -m slow --timeout 600

test-stores: $(READY) ## Run the tests that depend most on the version of SQLite
	$(BIN)/pytest -q -k "not postgresql" tests/runtime/store/test_store.py tests/policy/store tests/stored

test-bus: $(READY) ## Run the tests that depend most on the version of nats-server
	$(BIN)/pytest -q tests/runtime/test_cluster.py tests/runtime/transport/test_bus.py tests/runtime/transport/test_queue.py

test-install: $(READY) ## Install the package afresh, from a wheel and from git, and run the demo
	$(BIN)/pytest -q tests/install

test-browser: $(READY) ## Test the dashboard in Chromium
	$(BIN)/pytest -q --timeout 900 tests/browser

test-compose: $(READY) ## Test the Compose stack, on a Docker engine
	tools/engine/run $(BIN)/pytest -q --timeout 600 tests/compose

test-cluster: $(READY) ## Test on a node whose Pods really run. See .ci/cluster for what that needs
	tools/node/node run $(BIN)/pytest -q -n 6 --dist worksteal --timeout 900 tests/faults/cluster tests/cluster \
		--only=kill_deployer,cut_agent_link,restart_api_server

test-faults: $(READY) ## Inject each kind of fault under load, and check that nothing is lost
	tests/faults/confined $(BIN)/pytest -q -n 2 --dist loadfile --timeout 1200 tests/faults \
		--seed $(SEED) -k "$(MATCHING)"

test-faults-long: $(addprefix test-faults-,seed-1 seed-2 seed-3 seed-4 seed-5 cluster-seed-1 cluster-seed-2) ## Over 1,000 faults and 100,000 commands

test-faults-seed-%: $(READY) ## One seed of those, such as test-faults-seed-7, and print its figures
	tests/faults/confined $(BIN)/pytest -q -n 2 -rPs --timeout 7200 tests/faults/test_faults.py \
		--basetemp $${TMPDIR:-/tmp}/fleetline-faults-$* --seed $* --faults 200 --commands 20000

test-faults-cluster-seed-%: $(READY) ## One seed's share on a cluster. It needs what test-cluster does
	tools/node/node run $(BIN)/pytest -q -rPs tests/faults/cluster \
		--basetemp $${TMPDIR:-/tmp}/fleetline-faults-cluster-$* --seed $* --faults 20 --commands 1000

lint: $(READY) ## Check style, types, layers and the generated documents
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tools.asyncapi --check
	$(BIN)/python -m tools.commands --check

format: $(READY)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

bench: $(READY) ## Measure beside the Kubernetes API; or some rows: make bench ROWS="save scale"
	$(BIN)/python -m tools.bench $(ROWS)

asyncapi: $(READY) ## Write docs/asyncapi.yaml from the contracts
	$(BIN)/python -m tools.asyncapi

commands: $(READY) ## Write docs/commands.md from the commands' help
	$(BIN)/python -m tools.commands

migration: $(READY) ## Draft a migration: make migration OF=policy SAYING="Add freezes"
	$(BIN)/python tools/migration.py "$(OF)" "$(SAYING)"
	$(BIN)/ruff format -q $$(git ls-files --others --exclude-standard '*/migrations/*.py')

stored-data: $(READY) ## Record a data folder, which every later commit must be able to open
	$(BIN)/python -m tools.stored_data

roles: $(READY) ## Write the NATS roles out
	$(BIN)/python -m fleetline_server.roles > deploy/nats/roles.conf

pins: $(READY) ## Record the installed versions in constraints.txt
	$(BIN)/pip freeze --exclude-editable > constraints.txt

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[dev]'
	touch $@
