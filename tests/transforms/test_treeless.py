import json

import pytest
from jobs import manifest, succeed, table

import treepress
from treepress.models.errors import UnusableInputError

TREELESS = " ".join(["to"] * 400)
LINES = f"Ferries stopped.\n{TREELESS}\nIt rained.\n"


@pytest.mark.parametrize(("job", "flags"), [("compress", ["--max-words", 5]), ("simplify", [])])
def test_a_job_leaves_a_sentence_with_no_tree_whole(tmp_path, parser, corenlp_url, job, flags):
    with pytest.raises(UnusableInputError, match="no tree"):
        parser.parse(TREELESS)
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
