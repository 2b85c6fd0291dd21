"""Rebuilds what summaries have learnt of long documents: python benchmarks/rebuild_long.py

It learns from labels/long.jsonl, in which sentences of long_data.py's training documents are
model-labelled as labels/LONG.md says. One feature is the concepts' weight, so it runs after
rebuild_summary.py.
"""

import json
import sys
from collections import Counter
from pathlib import Path

import long_data
from rebuild_summary import SHIPPED, fit_appraiser

from treepress.models.summary.settings import SummarySettings
from treepress.models.summary.topic import Topic

LABELS = Path(__file__).parent / "labels" / "long.jsonl"
# A word is learnt only if this share of the documents has it in a labelled sentence.
LEAST_SHARE = 0.15


def lessons(documents):
    """For each document, the features and the label of its labelled sentences."""
    found = {}
    for labels in map(json.loads, LABELS.read_text().splitlines()):
        name, worth = labels["document"], dict(labels["worth"])
        # A query spares the appraisal of each sentence, for which there may be no weights yet.
        topic = Topic(documents[name], SummarySettings(query=name))
        entries = [each for each in topic.all_entries() if each.prose.sentence.end in worth]
        if len(entries) < 0.9 * len(worth):
            sys.exit(f"the labels of {name} no longer fit its text and sentences")
        found[name] = [(topic.features(e), worth[e.prose.sentence.end]) for e in entries]
    return found


def fit(labelled):
    """The content of the weights file, as a dictionary."""
    holders = Counter(name for some in labelled for name in {n for row, _ in some for n in row})
    names = sorted(name for name in holders if holders[name] >= LEAST_SHARE * len(labelled))
    rows, worths = zip(*(each for some in labelled for each in some), strict=True)
    return fit_appraiser([{name: row.get(name, 0) for name in names} for row in rows], worths)


if __name__ == "__main__":
    fitted = fit(list(lessons(long_data.documents("train")).values()))
    SHIPPED.with_name("long.json").write_text(json.dumps(fitted, separators=(",", ":")) + "\n")
