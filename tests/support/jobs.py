"""Runs treepress as a user would, and reads what it wrote."""

import json
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet as pq
from click.testing import CliRunner

from treepress.runners.cli import main

COMMAND = [sys.executable, "-m", "treepress"]


def run(*arguments, stdin=None):
    """Runs a command in this process, which saves importing Beam again."""
    return CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def succeed(*arguments, stdin=None):
    result = run(*arguments, stdin=stdin)
    assert result.exit_code == 0, result.stderr
    return result


def spawn(*arguments, **settings):
    """Starts a command as a process of its own."""
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], **streams | settings)


def table(out, name):
    """A table's rows as any reader finds them, without the manifest's help, in a fixed order."""
    return sorted(pq.read_table(Path(out, name)).to_pylist(), key=_order)


def _order(row):
    numbers = [row.get(name, 0) for name in ("sentence", "rank", "start")]
    return row["topic"] or "", row.get("doc_id") or "", numbers, repr(row)


def all_tables(out):
    return {path.name: table(out, path.name) for path in Path(out).glob("[a-z]*") if path.is_dir()}


def manifest(out):
    return json.loads(Path(out, "_manifest.json").read_text())


def write_files(folder, texts):
    """Writes each text under its name, which may have folders in it."""
    for name, text in texts.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_text(text, encoding="utf-8")
    return Path(folder)


def story(number, sentences=2):
    """A short text, no sentence of which is in the story of another number."""
    return " ".join(
        f"The council, which met on Monday, approved {number + 2} new homes in ward {ward + 1}."
        for ward in range(sentences)
    )
