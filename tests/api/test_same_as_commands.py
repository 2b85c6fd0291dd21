"""The functions read what the commands read, and give the same text."""

import json
from importlib.resources import files
from pathlib import Path

import pytest
from jobs import succeed, table, write_files

import treepress
from treepress.models.clauses.stored import ClauseModel

STORM = Path(__file__).parents[2] / "examples" / "news" / "harbour-storm"
PIER = "The pier, which was built in 1894, fell into the sea."
LEAVES = files("treepress.models.compression") / "weights" / "leaves.npz"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """One topic in several formats and encodings, with each kind of reject."""
    rows = [
        {"id": "0", "topic": "storm", "text": "Two trawlers, which were moored inside, sank."},
        {"id": "0", "topic": "storm", "text": "Yachts, which lay outside, broke loose."},
        {"id": "1", "topic": "storm", "text": None},
    ]
    folder = write_files(
        tmp_path_factory.mktemp("same") / "storm",
        {
            **{file.name: file.read_text("utf-8") for file in sorted(STORM.iterdir())[:3]},
            "10.html": f"<html><title>Pier falls</title><body><p>{PIER}</p></body></html>",
            "feed.jsonl": "\n".join(map(json.dumps, rows)),
            "long.txt": f"The storm ended on Tuesday.\n\n{'the word, ' * 2000}",
            "empty.txt": "",
            ".hidden.txt": "This file is not read.",
        },
    )
    (folder / "9.txt").write_text("The café, which stood on the quay, was flooded.", "utf-16")
    return folder


@pytest.mark.parametrize(
    ("job", "keywords"),
    [
        ("summarize", {"words": 60}),
        ("summarize", {"words": 40, "preset": "paper", "preselect": 6, "model": LEAVES}),
        ("compress", {}),
        ("compress", {"keep": "on the quay", "rate": 0.6}),
        ("compress", {"rules": "paper", "rate": 0.6, "model": str(LEAVES)}),
        ("simplify", {}),
    ],
)
def test_a_function_and_its_command_give_the_same_text(job, keywords, folder, tmp_path):
    flags = [word for name, value in keywords.items() for word in (f"--{name}", value)]
    printed = succeed(job, folder, *flags, "-o", tmp_path, "--json", "--workers", 1).stdout
    rows = list(map(json.loads, printed.splitlines()))
    result = getattr(treepress, job)(folder, **keywords)
    if job == "summarize":
        expected = [(line["doc_id"], line["text"]) for line in rows[0]["lines"]]
        lines = result.lines
    else:
        expected = [(r["doc_id"], text) for r in rows for text in r.get("texts") or [r["text"]]]
        lines = [line for rewrite in result for line in rewrite.lines]
    assert [(line.doc_id, line.text) for line in lines] == expected != []
    rejected = sorted(f"text 0 ({row['doc_id']}" for row in table(tmp_path, "rejects"))
    assert sorted(reject.partition(")")[0] for reject in result.rejects) == rejected
    assert len(rejected) == 4


@pytest.mark.parametrize("task", [treepress.summarize, treepress.compress, treepress.simplify])
def test_a_string_gives_what_a_file_that_holds_it_gives(task):
    paths = sorted(STORM.iterdir())[:3]
    assert task([path.read_text("utf-8") for path in paths]).text == task(paths).text


def test_a_path_is_one_input_however_many_documents_it_holds(tmp_path):
    texts = {
        "news/a/2.txt": "Boats sank.",
        "news/a/10.txt": "Rain fell.",
        "news/b/1.txt": "It hailed.",
    }
    news = write_files(tmp_path, {**texts, "empty.txt": ""}) / "news"
    one = news / "a" / "2.txt"
    result = treepress.simplify([one, news, tmp_path / "empty.txt", "Winds rose.", one])
    whole = "Boats sank.\n\nRain fell.\n\nIt hailed."
    assert result.by_text == ["Boats sank.", whole, None, "Winds rose.", "Boats sank."]
    assert [(each.lines[0].document, each.lines[0].doc_id) for each in result] == [
        (0, "2.txt"),
        (1, "a/2.txt"),
        (1, "a/10.txt"),
        (1, "b/1.txt"),
        (3, None),
        (4, "2.txt"),
    ]
    assert result.rejects == ("text 2 (empty.txt): the file is empty",)


def test_simplify_splits_only_what_a_users_model_finds(tmp_path):
    (model := tmp_path / "finds nothing.json").write_bytes(ClauseModel("spans", {}).to_bytes())
    assert treepress.simplify(PIER, model=model).text == PIER != treepress.simplify(PIER).text
