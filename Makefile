PYTHON ?= python3
BIN := .venv/bin
EXTRAS := documents,neural-train,s3,spark

.PHONY: demo test test-lowest lint

demo: .venv/.installed
	$(BIN)/treepress summarize examples/news

# A file's tests stay in one process, where they share its jobs, JVM or Spark.
test: .venv/.tools
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile

# The lowest version that setup.py allows of each package for users, which the tools may not raise.
test-lowest:
	uv venv --clear --seed --python $(PYTHON) build/lowest
	uv pip install --python build/lowest --resolution lowest-direct -e '.[$(EXTRAS)]'
	uv pip freeze --python build/lowest --exclude-editable > build/lowest/versions.txt
	uv pip install --python build/lowest -e '.[dev,$(EXTRAS)]'
	uv pip install --python build/lowest --no-deps -r build/lowest/versions.txt
	build/lowest/bin/python -m pytest $(TESTS)

# mypy and import-linter cannot follow setup.py's folder mapping, so they read a tree of links.
lint: .venv/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	mkdir -p build/lint/treepress
	find build/lint/treepress -maxdepth 1 -type l -delete
	cd build/lint/treepress && ln -s ../../../api/*.py ../../../models ../../../transforms \
		../../../pipelines ../../../runners .
	cd build/lint && ../../$(BIN)/mypy --config-file ../../pyproject.toml -p treepress
	cd build/lint && ../../$(BIN)/lint-imports ../../pyproject.toml

.venv/.installed: setup.py
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e .
	touch $@

.venv/.tools: .venv/.installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e '.[dev]'
	touch $@
