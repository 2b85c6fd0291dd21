"""Invented, model-labelled sentences of law, medicine and news, which no model was trained on."""

import json
from pathlib import Path

import pytest

from treepress.models.compression.compressor import load_compressor
from treepress.models.compression.settings import CompressionSettings
from treepress.models.parser.sentences import find_sentences

FILE = Path(__file__).parents[2] / "support" / "meaning.jsonl"
FAILING = {
    "term of art loses its adjective": "the judge has seen too few terms of law",
    "split at 'U.S.' before a place's name": "the splitter learnt from too few such names",
}
CASES = [
    pytest.param(
        case,
        id=case["text"],
        marks=[pytest.mark.xfail(strict=True, reason=cause)] if cause else [],
    )
    for case in map(json.loads, FILE.read_text(encoding="utf-8").splitlines())
    for cause in [FAILING.get(case["kind"]) or FAILING.get(case["text"])]
]


@pytest.mark.parametrize("case", CASES)
def test_the_case_holds(parse, case):
    text, expected = case["text"], case["expect"]
    sentences = [text[start:end] for start, end in find_sentences(text)]
    rate = float(case["flags"][1]) if case["flags"] else None
    compressor = load_compressor(CompressionSettings(rate=rate))
    shorter = " ".join(compressor.compress(parse(each))[0].text for each in sentences)
    assert sentences == expected.get("sentences", sentences)
    assert all(phrase in shorter for phrase in expected.get("contains", ())), shorter
    assert not any(phrase in shorter for phrase in expected.get("lacks", ())), shorter
