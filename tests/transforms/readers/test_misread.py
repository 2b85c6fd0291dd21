"""Invented, model-labelled files, each of a kind that is easy to misread in silence."""

import json
from pathlib import Path

import pytest
from reading_files import read

FOLDER = Path(__file__).with_name("misread")
CASES = list(map(json.loads, (FOLDER / "expected.jsonl").read_text("utf-8").splitlines()))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_a_file_is_read_rightly_or_refused(case):
    documents, rejects = read(FOLDER / case["file"])
    if case.get("or_refused") and not documents:
        (reject,) = rejects
        assert case.get("reason", "the file is") in reject.reason
        return
    text = "\n\n".join(document.text for document in documents)
    assert [phrase for phrase in case["contains"] if phrase not in text] == []
    assert [phrase for phrase in case["lacks"] if phrase in text] == []
    assert "any_of" not in case or any(phrase in text for phrase in case["any_of"])
    titles = " ".join(document.title or "" for document in documents)
    assert titles == case.get("title", titles)
    assert [phrase for phrase in case.get("title_lacks", ()) if phrase in titles] == []
    dates = {str(document.date) for document in documents}
    assert [pair for pair in case.get("dates_lack", ()) if set(pair) <= dates] == []
