"""Weights that cannot be used fail the job, and are never any sentence's fault."""

import os
import shutil
from importlib import resources

import pytest
from jobs import spawn, write_files

from treepress.models.errors import TreepressError
from treepress.models.parser.files import PARSER, PIECES, SENTENCES
from treepress.transforms.parser.builtin import BuiltinHandle

# It has no stops, so the sentence model is needed too.
TRANSCRIPT = "so we went down to the harbour and the boats were gone nobody knew why " * 12


@pytest.fixture
def installed(tmp_path):
    """Another installation of treepress, in which each file is a link to the real one."""
    for name in ("", ".models", ".transforms", ".pipelines", ".runners"):
        folder = tmp_path / "site" / f"treepress{name}".replace(".", "/")
        if not folder.exists():
            shutil.copytree(resources.files(f"treepress{name}"), folder, copy_function=os.symlink)
    return tmp_path / "site"


@pytest.mark.parametrize(
    ("name", "kept", "workers"),
    [(PARSER, None, 1), (PARSER, 0.5, 1), (PARSER, 0.5, 2), (PIECES, 0, 1), (SENTENCES, 0.5, 2)],
)
def test_a_missing_or_damaged_file_is_named(installed, tmp_path, name, kept, workers):
    file = installed / "treepress/models/parser/weights" / name
    content = file.read_bytes()
    file.unlink()
    if kept is not None:
        file.write_bytes(content[: int(kept * len(content))])
    news, out = write_files(tmp_path / "in", {"a.txt": TRANSCRIPT}), tmp_path / "out"
    environment = {**os.environ, "PYTHONPATH": str(installed)}
    job = spawn("compress", news, "-o", out, "-q", "--workers", workers, env=environment)
    (line,) = job.communicate()[1].splitlines()
    assert job.returncode == 1
    assert line.startswith(f"Error: the weights file {file} ")
    assert not (out / "_manifest.json").exists()


def test_a_worker_with_other_weights_than_the_driver_refuses_to_parse():
    with pytest.raises(TreepressError, match="same treepress on every machine"):
        BuiltinHandle(version="builtin-0").connect()
