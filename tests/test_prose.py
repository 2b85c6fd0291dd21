"""Invented, model-labelled cases of prose that is hard to divide, through the Python functions."""

import json
from pathlib import Path

import pytest

import treepress

PROSE = Path(__file__).parent / "support" / "prose.jsonl"
CASES = [json.loads(line) for line in PROSE.read_text("utf-8").splitlines()]


@pytest.mark.parametrize(
    "case",
    [c for c in CASES if set(c["expect"]) != {"sentences"}],
    ids=lambda case: case["kind"],
)
def test_the_output(case):
    text = getattr(treepress, case["job"])(case["text"]).text
    assert text
    assert [phrase for phrase in case["expect"].get("contains", []) if phrase not in text] == []
    assert [phrase for phrase in case["expect"].get("lacks", []) if phrase in text] == []
