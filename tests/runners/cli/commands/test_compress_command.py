import json
import os
import pty
import re
from contextlib import suppress

import pyarrow.parquet as pq
import pytest
from jobs import manifest, run, spawn, story, succeed, table, write_files

TEXTS = {
    "town/10.txt": story(10),
    "town/2.txt": "Zoë 🙂 wrote from the café in the old town. " + story(2),
    "town/empty.txt": "",
    "coast/1.txt": story(1),
}


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    return write_files(tmp_path_factory.mktemp("my news é"), TEXTS)


@pytest.fixture(scope="module")
def out(news, tmp_path_factory):
    out = tmp_path_factory.mktemp("kept") / "out [1]"
    result = succeed("compress", news, "-o", out, "--n-best", 2)
    assert result.stdout == ""
    assert "1 reject" in result.stderr
    return out


def words(text):
    return re.findall(r"\w+", re.sub(r"\ban\b", "a", text.lower()))


def test_every_offset_counts_into_the_document(out):
    texts = {row["doc_id"]: row["text"] for row in table(out, "documents")}
    sentences, compressions = table(out, "sentences"), table(out, "compressions")
    assert (len(sentences), len(compressions)) == (7, 14)
    for row in sentences:
        text = texts[row["doc_id"]]
        assert text[row["start"] : row["end"]] == row["text"]
        tokens = "".join(text[token["start"] : token["end"]] for token in row["tokens"])
        assert tokens == row["text"].replace(" ", "")
        assert row["parse"].startswith("(ROOT ")
    for row in compressions:
        kept = " ".join(texts[row["doc_id"]][span["start"] : span["end"]] for span in row["kept"])
        assert words(kept) == words(row["text"])


def test_the_manifest_describes_the_run(out):
    found = manifest(out)
    assert found["counts"] == {
        "documents": 3,
        "sentences": 7,
        "compressions": 14,
        "rejects": 1,
        "parsed": 7,
        "reused": 0,
    }
    assert found["settings"]["n_best"] == 2
    assert {"parser", "compressor"} <= found["models"].keys()
    seconds = found["cpu_seconds"]
    assert min(seconds["parse"], seconds["compress"]) > seconds["clauses"] == seconds["select"] == 0
    assert found["models"]["parser"].startswith("builtin-")


def test_out_holds_zstd_tables_and_the_manifest_alone(out):
    names = {"_manifest.json", "documents", "sentences", "compressions", "rejects"}
    assert {path.name for path in out.iterdir()} == names
    files = [file for folder in out.iterdir() if folder.is_dir() for file in folder.iterdir()]
    codecs = {pq.read_metadata(file).row_group(0).column(0).compression for file in files}
    assert codecs == {"ZSTD"}


def test_without_out_the_result_is_printed_in_document_order(news, out):
    best = [row for row in table(out, "compressions") if row["rank"] == 1]
    order = ["coast/1.txt", "town/2.txt", "town/10.txt"]
    best.sort(key=lambda row: order.index(row["doc_id"]))
    assert succeed("compress", news).stdout.splitlines() == [row["text"] for row in best]
    printed = succeed("compress", news, "--json").stdout.splitlines()
    assert list(map(json.loads, printed)) == best


def test_each_line_is_one_sentence_with_that_flag(tmp_path):
    lines = "  It rained. It poured.  \n\nno stop here\nno stop here\n" + "word " * 4000
    out = tmp_path / "out"
    result = succeed("compress", "-", "--sentence-per-line", "-o", out, "--quiet", stdin=lines)
    rows = table(out, "sentences")
    assert [row["text"] for row in rows[:3]] == ["It rained. It poured.", *["no stop here"] * 2]
    assert [row["parse"] is None for row in rows] == [False, False, False, True]
    assert [row["stage"] for row in table(out, "rejects")] == ["parse"]
    assert result.stderr.startswith("1 reject:\n  -")


def test_the_flags_reach_the_compressor():
    flags = ["--max-words", "7", "--style", "headline", "--rules", "grammar", "--no-lexical"]
    (line,) = succeed("compress", "-", *flags, stdin=story(0, 1)).stdout.splitlines()
    assert 0 < len(line.split()) <= 7


def test_each_phrase_to_keep_stays():
    text = "On Monday, the old ferry, which was built in 1987, returned to service."
    flags = ["--max-words", "5", "--keep", "MONDAY", "--keep", "in 1987"]
    (line,) = succeed("compress", "-", *flags, stdin=text).stdout.splitlines()
    assert "On Monday" in line
    assert "in 1987" in line


def test_strict_fails_on_a_reject_and_keeps_no_result(news, tmp_path):
    result = run("compress", news, "-o", tmp_path, "--strict")
    assert result.exit_code == 1
    assert "empty.txt" in result.stderr
    assert not (tmp_path / "_manifest.json").exists()


def test_nothing_usable_is_a_failure_that_says_why(news):
    result = run("compress", news / "town/empty.txt")
    assert result.exit_code == 1
    assert re.search(r"nothing usable was read.*\n.*empty", result.stderr)


def test_a_terminal_sees_the_deleted_words_dimmed(tmp_path):
    text = story(0, 1)
    file = write_files(tmp_path, {"a.txt": text}) / "a.txt"
    screen, terminal = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
    job = spawn("compress", file, "--max-words", 8, stdout=terminal, env=environment)
    os.close(terminal)
    shown = b""
    with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as stream:
        while piece := stream.read(4096):
            shown += piece
    assert job.communicate()[1] == "Running compress...\n"
    line = shown.decode().strip()
    assert re.sub(r"\x1b\[[\d;]*m", "", line) == text
    bright = re.sub(r"\x1b\[2;9m.*?\x1b\[0m", " ", line)
    assert words(bright) == words(succeed("compress", file, "--max-words", 8).stdout)


def test_a_closed_pipe_is_quiet(news):
    job = spawn("compress", news / "coast", "--quiet")
    job.stdout.close()
    assert (job.stderr.read(), job.wait()) == ("", 0)
