PYTHON ?= python3
BIN := .venv/bin
EXTRAS := documents,neural-train,s3,spark
TREEBANKS = "$(DATA)/treebanks/gum.train.conllu.gz" "$(DATA)/treebanks/ewt.train.conllu.gz"

FLINK := 2.3.0
FORMATTER := 1.28.0
JAVA_SOURCE := runners/engines/flink/java
# Another JDK than 17 gives other bytes.
JDK ?= $(firstword $(wildcard /usr/lib/jvm/java-17-*) $(JAVA_HOME))
QUICK := -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
FORMAT := $(JDK)/bin/java $(QUICK) -jar build/google-java-format-$(FORMATTER)-all-deps.jar

.PHONY: demo test test-lowest lint weights jar lint-java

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

# Formats the Java source, and rebuilds the jar that is committed beside it.
jar: build/google-java-format-$(FORMATTER)-all-deps.jar
	$(FORMAT) --replace $(JAVA_SOURCE)/*.java
	$(MAKE) build/treepress.jar
	cp build/treepress.jar $(JAVA_SOURCE)

lint-java: build/google-java-format-$(FORMATTER)-all-deps.jar build/treepress.jar
	$(FORMAT) --dry-run --set-exit-if-changed $(JAVA_SOURCE)/*.java
	cmp build/treepress.jar $(JAVA_SOURCE)/treepress.jar || { echo 'Run `make jar`.'; exit 1; }

build/treepress.jar: $(wildcard $(JAVA_SOURCE)/*.java) | build/flink-$(FLINK)
	rm -rf build/classes
	$(JDK)/bin/javac $(QUICK:%=-J%) --release 11 -proc:none -Xlint:all,-classfile,-path -Werror \
		-cp build/flink-$(FLINK)/lib/flink-dist-$(FLINK).jar -d build/classes $^
	cd build/classes && $(JDK)/bin/jar --create --file ../treepress.jar --no-manifest \
		--no-compress --date 2025-01-01T00:00:00Z $$(LC_ALL=C ls treepress/*)

# PyFlink's packages hold Flink's own scripts and jars. Its Python is not used.
build/flink-%: | .venv/.installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps --no-compile \
		--target $@.packages apache-flink==$* apache-flink-libraries==$*
	mv $@.packages/pyflink $@
	rm -r $@.packages

build/google-java-format-%-all-deps.jar:
	mvn --quiet --batch-mode dependency:copy -DoutputDirectory=build \
		-Dartifact=com.google.googlejavaformat:google-java-format:$*:jar:all-deps

# In this order, since every other model learns from the parser's trees, and summaries from cuts.
weights: .venv/.tools
	test -d "$(DATA)" || { echo "give the corpora's folder: make weights DATA=..." >&2; exit 2; }
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e '.[neural-train]'
	mkdir -p build
	jq -c '.passages[] | {text}' "$(DATA)/questions/nq.dev.jsonl" > build/passages.jsonl
	$(BIN)/treepress train parser $(TREEBANKS) -o models/parser/weights \
		$(foreach name,google written broadcast,--text "$(DATA)/compression/$(name).train.jsonl") \
		--text build/passages.jsonl
	$(BIN)/treepress train clauses $(TREEBANKS) -o models/clauses/weights/detector.json
	$(BIN)/python benchmarks/rebuild_splits.py "$(DATA)"
	$(BIN)/python benchmarks/rebuild_judge.py "$(DATA)"
	$(BIN)/python benchmarks/rebuild_compressors.py "$(DATA)"
	$(BIN)/treepress train salience "$(DATA)/multiling2011/docs" "$(DATA)/multiling2011/refs" \
		-o models/summary/weights/salience.json
	$(BIN)/python benchmarks/rebuild_worth.py "$(DATA)"
	$(BIN)/python benchmarks/rebuild_redundancy.py "$(DATA)"
	$(BIN)/python benchmarks/fit_prices.py "$(DATA)"
	$(BIN)/python benchmarks/rebuild_answering.py "$(DATA)" build/manuals

.venv/.installed: setup.py
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e .
	touch $@

.venv/.tools: .venv/.installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e '.[dev]'
	touch $@
