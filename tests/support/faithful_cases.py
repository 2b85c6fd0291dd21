"""Invented, model-labelled cases: a text that holds `with` must hold each phrase in `keep`."""

import json
import re
from pathlib import Path

CASES = [
    json.loads(line)
    for path in sorted(Path(__file__).parent.glob("*faithful.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]


def holds(text, phrase):
    return re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", text, re.IGNORECASE) is not None


def breaches(case, found):
    kept = [text for text in found if holds(text, case["with"])]
    return [text for text in kept if not all(holds(text, phrase) for phrase in case["keep"])]
