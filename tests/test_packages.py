"""setup.py declares what the code imports, and no more."""

import ast
import runpy
import sys
from importlib.metadata import packages_distributions
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
FOLDERS = ("api", "models", "transforms", "pipelines", "runners")
# In the standard library from Python 3.14, and its stand-in before.
ZSTD = {"compression", "backports"}
# PySpark pins it.
BROUGHT = {"py4j": "pyspark"}


@pytest.fixture
def described(monkeypatch):
    found = {}
    monkeypatch.chdir(ROOT)
    stub = SimpleNamespace(setup=found.update, find_packages=lambda _: [])
    monkeypatch.setitem(sys.modules, "setuptools", stub)
    runpy.run_path("setup.py")
    return found


@pytest.fixture
def declared(described):
    return {"": described["install_requires"], **described["extras_require"]}


def test_flinks_jar_is_among_the_data_of_its_package(described):
    package = ROOT / "runners/engines/flink"
    data = [file for pattern in described["package_data"][""] for file in package.glob(pattern)]
    assert package / "java/treepress.jar" in data


def names(lines):
    return {canonicalize_name(Requirement(line).name) for line in lines}


@pytest.fixture(scope="module")
def imported():
    """For each outside module that the source imports, the packages that may hold it."""
    modules = set()
    for file in (file for folder in FOLDERS for file in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                modules.add(node.module.partition(".")[0])
    modules -= {*sys.stdlib_module_names, *ZSTD, "treepress"}
    holders = packages_distributions()
    return {m: names(holders.get(BROUGHT.get(m, m), [BROUGHT.get(m, m)])) for m in modules}


def test_every_import_is_declared(declared, imported):
    for_users = [lines for extra, lines in declared.items() if extra not in ("dev", "benchmarks")]
    allowed = set().union(*map(names, for_users))
    assert [module for module, holders in imported.items() if not holders & allowed] == []


def test_the_base_install_declares_nothing_that_is_not_imported(declared, imported):
    assert names(declared[""]) - set().union(*imported.values()) == {"backports-zstd"}


def test_every_package_for_users_has_a_lower_bound(declared):
    lines = [
        line for e, some in declared.items() if e not in ("dev", "benchmarks") for line in some
    ]
    signs = {line: {clause.operator for clause in Requirement(line).specifier} for line in lines}
    assert [line for line in lines if not signs[line] & {">=", "=="}] == []


def test_the_worker_image_can_read_every_format_and_s3(declared):
    install = (ROOT / "docker" / "Dockerfile").read_text().partition("pip install")[2]
    extras = install.partition("/tmp/treepress[")[2].partition("]")[0].split(",")
    assert {"documents", "s3"} <= set(extras) <= declared.keys()
