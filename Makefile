PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint

demo: .venv/.installed
	$(BIN)/treepress summarize examples/news

# A file's tests stay in one process, where they share its jobs, JVM or Spark.
test: .venv/.tools
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile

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
