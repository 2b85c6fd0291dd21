"""Runs the examples in README.md and docs/.

A page's `bash`, `console` and `python` blocks run in order, in a folder that holds a copy of
examples/. In a `console` block, the lines that are not `$ ` commands must be whole lines of the
output, in order, with `...` for anything. A block is not run if `<!-- not run: why -->` stands
above it, but its treepress flags must still exist.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import click
import pytest
from markdown_it import MarkdownIt

import treepress
from treepress.runners.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


class Block(NamedTuple):
    language: str
    code: str
    line: int
    runs: bool


def blocks(text):
    lines = ["", *text.split("\n")]
    for token in MarkdownIt().parse(text):
        if token.type == "fence":
            language, line = token.info.strip(), token.map[0]
            excused = re.fullmatch(r"<!-- not run: .+ -->", lines[line].strip())
            runs = language in ("bash", "sh", "console", "python") and not excused
            yield Block(language, token.content, line + 1, runs)


def shell(script):
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script], capture_output=True, text=True
    )
    assert done.returncode == 0, f"{script}\n{done.stderr}"
    return done.stdout


def run_block(block, names):
    if block.language == "python" and ">>>" in block.code:
        example = doctest.DocTestParser().get_doctest(block.code, names, "page", None, block.line)
        runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
        said = []
        assert not runner.run(example, out=said.append, clear_globs=False).failed, "".join(said)
        names.update(example.globs)
    elif block.language == "python":
        exec(compile("\n" * block.line + block.code, "page", "exec"), names)
    elif block.language == "console":
        lines = block.code.replace("\\\n", " ").splitlines()
        output = shell("\n".join(line[2:] for line in lines if line.startswith("$ ")))
        printed = (" ".join(line.split()) for line in output.splitlines())
        for line in lines:
            if not line.startswith("$ ") and line.strip() not in ("", "..."):
                shown = ".*".join(map(re.escape, " ".join(line.split()).split("...")))
                found = any(re.fullmatch(shown, each) for each in printed)
                assert found, f"line {block.line}: {line!r} is not in its place in:\n{output}"
    else:
        shell(block.code)


def unknown_flags(code):
    for call in re.findall(r"\btreepress +([a-z][^|;&>\n]*)", code.replace("\\\n", " ")):
        words = re.findall(r"\"[^\"]*\"|'[^']*'|[^\s\[\]=]+", call.partition(" # ")[0])
        command = main
        while isinstance(command, click.Group) and words:
            command = command.get_command(click.Context(main), words.pop(0))
        if command is not None:
            known = {name for p in command.params for name in p.opts + p.secondary_opts}
            own = words[: words.index("--")] if "--" in words else words
            flags = {word for word in own if re.fullmatch(r"--?[a-z][\w-]*", word)}
            yield from sorted(flags - known - {"--help", "-h"})


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """A new user's working folder."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    tools = tmp_path / ".venv" / "bin"
    tools.mkdir(parents=True)
    for name, arguments in {"python": "", "treepress": "-m treepress"}.items():
        (tools / name).write_text(
            f'#!/bin/sh\nexec {shlex.quote(sys.executable)} {arguments} "$@"\n'
        )
        (tools / name).chmod(0o755)
    (tools / "activate").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{tools}{os.pathsep}{os.environ['PATH']}")
    yield
    treepress.close()


@each_page
def test_the_examples_run(page, desk):
    names = {"__name__": "page"}
    for block in blocks(page.read_text(encoding="utf-8")):
        if block.runs:
            run_block(block, names)


@each_page
def test_every_flag_in_an_example_exists(page):
    found = blocks(page.read_text(encoding="utf-8"))
    assert [(block.line, flag) for block in found for flag in unknown_flags(block.code)] == []


@each_page
def test_links_and_pictures_lead_to_files(page):
    tokens = MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))
    inline = [child for token in tokens for child in token.children or []]
    targets = [token.attrs.get("href") or token.attrs.get("src") or "" for token in inline]
    local = {target.partition("#")[0] for target in targets if ":" not in target}
    assert [target for target in local if not (page.parent / target).exists()] == []


@pytest.mark.parametrize(
    "example",
    [
        "```bash\nfalse | cat\n```",
        "```console\n$ echo a; echo b\nb\na\n```",
        "```console\n$ echo a b\na\nb\n```",
        "```python\n>>> print('a b')\na\nb\n```",
        "```python\n>>> 1 + 1\n3\n```",
        "```python\nassert False\n```",
    ],
)
def test_a_wrong_example_is_caught(example):
    (block,) = blocks(example)
    assert block.runs
    with pytest.raises(AssertionError):
        run_block(block, {})
    assert not next(blocks(f"<!-- not run: slow -->\n{example}")).runs


def test_a_wrong_flag_is_caught():
    assert list(unknown_flags("treepress compress a --wrods 5 -o b -- --job_name=x")) == ["--wrods"]
