"""What some tests need beyond Python. Where it is absent they skip, except under CI."""

import os
import subprocess

import pytest

from treepress.models.errors import TreepressError
from treepress.transforms.parser.corenlp.download import PARSER_FILES, parser_folder
from treepress.transforms.parser.corenlp.java import find_java


def require(found, remedy):
    if not found and os.environ.get("CI"):
        pytest.fail(f"CI runs every test: {remedy}")
    if not found:
        pytest.skip(remedy)
    return found


def require_java():
    try:
        # macOS has a `java` that only says how to install one.
        works = subprocess.run([find_java(), "-version"], capture_output=True).returncode == 0
    except TreepressError:
        works = False
    require(works, "install Java")


def require_corenlp():
    fetched = all((parser_folder() / file.path).is_file() for file in PARSER_FILES)
    require(fetched, "fetch CoreNLP with `treepress setup`")
