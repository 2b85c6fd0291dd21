"""Format version 1 is a promise. The folders in format_1/ must never be written again."""

import json
import shutil
from pathlib import Path
from unittest.mock import ANY

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from jobs import all_tables, manifest, run, story, succeed, table, write_files

from treepress.models.errors import TreepressError
from treepress.runners.output.result import open_result
from treepress.transforms.shards import read_shard
from treepress.transforms.tables import SCHEMAS

FORMAT_1 = Path(__file__).parents[1] / "format_1"

TEXT, NUMBER = pa.string(), pa.int64()
SPAN = pa.struct({"start": NUMBER, "end": NUMBER})
DOCUMENT = {"topic": TEXT, "doc_id": TEXT}
SENTENCE = {**DOCUMENT, "sentence": NUMBER}
EXTRACT = {**SENTENCE, "start": NUMBER, "end": NUMBER, "text": TEXT}
LABELS = {"tag": TEXT, "lemma": TEXT, "entity": TEXT, "head": NUMBER, "relation": TEXT}
LINE = pa.struct({"text": TEXT, "doc_id": TEXT, "sentence": NUMBER, "kept": pa.list_(SPAN)})
PROMISED = {
    "documents": {
        **DOCUMENT,
        **dict.fromkeys(["source", "title", "text", "query", "fingerprint"], TEXT),
        "date": pa.date32(),
    },
    "sentences": {
        **EXTRACT,
        "salience": pa.float64(),
        "parse": TEXT,
        "tokens": pa.list_(pa.struct({"start": NUMBER, "end": NUMBER, **LABELS})),
    },
    "compressions": {
        **SENTENCE,
        "rank": NUMBER,
        "text": TEXT,
        "score": pa.float64(),
        "kept": pa.list_(SPAN),
        "over_limit": pa.bool_(),
    },
    "clauses": {**EXTRACT, "kind": TEXT, "restrictive": pa.bool_(), "head": SPAN},
    "simplifications": {**SENTENCE, "texts": pa.list_(TEXT), "kept": pa.list_(pa.list_(SPAN))},
    "summaries": {
        "topic": TEXT,
        "summary": TEXT,
        "words": NUMBER,
        "optimal": pa.bool_(),
        "lines": pa.list_(LINE),
    },
    "rejects": {**DOCUMENT, "source": TEXT, "stage": TEXT, "reason": TEXT},
}
JOB_TABLES = {
    "summarize": {"documents", "sentences", "compressions", "clauses", "summaries", "rejects"},
    "simplify": {"documents", "sentences", "clauses", "simplifications", "rejects"},
}


def assert_promises_kept(out, job):
    result = open_result(str(out))
    assert result.manifest["format_version"] == 1
    assert result.manifest["counts"].keys() == JOB_TABLES[job] | {"parsed", "reused"}
    assert result.manifest["cpu_seconds"].keys() >= {"parse", "compress", "clauses", "select"}
    for name in JOB_TABLES[job]:
        rows = pq.read_table(out / name)
        assert {column: rows.schema.field(column).type for column in PROMISED[name]} == PROMISED[
            name
        ]
        assert len(rows) == len(result.table(name)) == result.manifest["counts"][name]


@pytest.mark.parametrize("job", JOB_TABLES)
def test_stored_and_new_results_have_the_promised_schemas(job, tmp_path):
    stored, fresh = shutil.copytree(FORMAT_1 / job, tmp_path / "stored"), tmp_path / "fresh"
    assert_promises_kept(stored, job)
    command = job, FORMAT_1 / "news.jsonl"
    succeed(*command, "-o", fresh)
    assert_promises_kept(fresh, job)
    old, new = (manifest(out)["models"]["parser"] for out in (stored, fresh))
    said = succeed(*command, "-o", stored, "--update", "--quiet").stderr
    assert f"Parsing again: the last result was made with the parser {old}, " in said
    assert f"this run uses {new}." in said
    assert all_tables(stored) == all_tables(fresh)
    assert manifest(stored)["counts"] == manifest(fresh)["counts"]


@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("documents", "url"),
        ("documents", "outlet"),
        ("summaries", "title"),
        ("compressions", "risk"),
    ],
)
def test_a_column_that_a_stored_folder_lacks_is_null(name, column):
    result = open_result(str(FORMAT_1 / "summarize"))
    assert column not in pq.read_table(FORMAT_1 / "summarize" / name).column_names
    nulls = [{column: None}] * result.manifest["counts"][name]
    assert list(result.rows(name, [column])) == nulls
    assert result.table(name).schema == SCHEMAS[name]
    assert read_shard(result.files(name)[0], [column]).to_pylist() == nulls


def test_a_stored_folder_gives_the_documents_that_cannot_be_read_now(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(FORMAT_1 / "summarize", "out")
    stored = table("out", "documents")
    (source,) = {row["source"] for row in stored}
    write_files(".", {source: "", "new/1.txt": story(1)})
    # It records no digests, so its damage is found by reading it.
    (spoilt,) = Path("out").glob("clauses/*")
    spoilt.write_bytes(spoilt.read_bytes()[:4] + b"\xff" * 20 + spoilt.read_bytes()[24:])
    said = succeed("summarize", source, "new", "-o", "out", "--update").stderr
    assert f"clauses/{spoilt.name} is damaged" in said and f"Kept {len(stored)} documents" in said
    kept = [row for row in table("out", "documents") if row["source"] == source]
    same = {"fingerprint": ANY, "url": None, "outlet": None, "blocks": None}
    same |= {"known": False, "item_key": None, "updated": None}
    assert kept == [row | same for row in stored]
    assert {row["topic"] for row in table("out", "summaries")} == {"new", stored[0]["topic"]}


def test_a_newer_format_is_refused_by_readers_and_writers(tmp_path):
    out = shutil.copytree(FORMAT_1 / "simplify", tmp_path / "out")
    (out / "_manifest.json").write_text(json.dumps({**manifest(out), "format_version": 2}))
    with pytest.raises(TreepressError, match=r"format version 2.*upgrade treepress"):
        open_result(str(out))
    result = run("compress", FORMAT_1 / "news.jsonl", "-o", out, "--update")
    assert (result.exit_code, "upgrade treepress" in result.stderr) == (1, True)


def test_tables_without_a_manifest_are_no_result(tmp_path):
    shutil.copytree(FORMAT_1 / "simplify/documents", tmp_path / "documents")
    with pytest.raises(TreepressError, match="no whole result"):
        open_result(str(tmp_path))


def test_chosen_columns_come_in_document_order():
    result = open_result(str(FORMAT_1 / "simplify"))
    whole = [{"start": row["start"]} for row in result.rows("sentences")]
    assert list(result.rows("sentences", ["start"])) == whole
    assert whole != sorted(whole, key=lambda row: row["start"])
