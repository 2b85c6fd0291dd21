"""Whole jobs and library calls on CoreNLP."""

import json
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from jobs import all_tables, manifest, succeed, table

import treepress
from treepress.models.errors import UnusableInputError

STORM = Path(__file__).parents[4] / "examples" / "news" / "harbour-storm"
PIER = "The main pier, which was built in 1894, collapsed into the sea on Sunday night."
TREELESS = " ".join(["to"] * 400)
LINES = f"Ferries stopped.\n{TREELESS}\nIt rained.\n"


@pytest.mark.parametrize(("job", "flags"), [("compress", ["--max-words", 5]), ("simplify", [])])
def test_a_job_leaves_a_sentence_with_no_tree_whole(tmp_path, corenlp, corenlp_url, job, flags):
    with pytest.raises(UnusableInputError, match="no tree"):
        corenlp.parse(TREELESS)
    shared = ["--sentence-per-line", "--json", "--strict", "--corenlp-url", corenlp_url]
    done = succeed(job, "-", "-o", tmp_path, *shared, *flags, stdin=LINES)
    _, row, _ = map(json.loads, done.stdout.splitlines())
    kept = [{"start": 17, "end": 17 + len(TREELESS)}]
    if job == "compress":
        assert (row["text"], row["kept"], row["over_limit"]) == (TREELESS, kept, True)
    else:
        assert (row["texts"], row["kept"]) == ([TREELESS], [kept])
    assert [row["parse"] is None for row in table(tmp_path, "sentences")] == [False, True, False]
    assert manifest(tmp_path)["counts"]["parsed"] == 2


@pytest.mark.parametrize("task", [treepress.compress, treepress.simplify])
def test_the_library_leaves_it_whole_too(corenlp_url, monkeypatch, task):
    monkeypatch.setenv("TREEPRESS_CORENLP_URL", corenlp_url)
    try:
        found = task(LINES, sentence_per_line=True)
    finally:
        treepress.close()
    assert (found.text.splitlines(), found.rejects) == (LINES.splitlines(), ())


def boundaries(out):
    return [
        (row["doc_id"], row["start"], row["end"], [(t["start"], t["end"]) for t in row["tokens"]])
        for row in table(out, "sentences")
    ]


def test_an_update_to_the_other_parser_parses_the_same_sentences_again(tmp_path, corenlp_url):
    job = "compress", STORM, "-o", tmp_path, "--update"
    succeed(*job)
    first, tokens, counts = all_tables(tmp_path), boundaries(tmp_path), manifest(tmp_path)["counts"]
    said = succeed(*job, "--corenlp-url", corenlp_url, "--workers", 2).stderr
    found = manifest(tmp_path)
    assert found["models"]["parser"].startswith("corenlp-")
    assert "Parsing again" in said and found["models"]["parser"] in said
    assert corenlp_url not in json.dumps(found)
    assert (boundaries(tmp_path), found["counts"]) == (tokens, counts)
    assert all_tables(tmp_path) != first
    assert "Parsing again" in succeed(*job).stderr
    assert all_tables(tmp_path) == first


def test_the_environment_names_the_server_unless_a_flag_says_builtin(
    tmp_path, corenlp_url, monkeypatch
):
    monkeypatch.setenv("TREEPRESS_CORENLP_URL", corenlp_url)
    for flags, name in (([], "corenlp-"), (["--parser", "builtin"], "builtin-")):
        succeed("summarize", STORM, "-o", tmp_path / name, "--preselect", 8, *flags)
        assert manifest(tmp_path / name)["models"]["parser"].startswith(name)
        assert "Kelmouth" in table(tmp_path / name, "summaries")[0]["summary"]


def test_one_jvm_serves_every_call_and_stops_at_exit(corenlp_installed):
    program = f"""
import psutil, treepress
for call in (treepress.compress, treepress.simplify):
    call({PIER!r}, parser="corenlp")
    print(*[each.pid for each in psutil.Process().children(True) if each.name() == "java"])
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    first, second = map(int, done.stdout.split())
    assert first == second
    assert not psutil.pid_exists(first) or psutil.Process(first).status() == psutil.STATUS_ZOMBIE
