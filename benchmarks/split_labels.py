"""The splits that `labels/splits.jsonl` labels.

A model read each source beside the two sentences of a split, and called the split faulty if either
was ungrammatical, or said what the source does not. A clumsy but true one is sound.

A label is kept under a checksum of the two sentences that the split gives. So it holds under any
parser or rule that gives the same two, and is passed over otherwise.
"""

import zlib
from pathlib import Path

from cut_labels import documents, rows_of

from treepress.models.clauses.simplifier import Splitter
from treepress.models.parser.builtin import load_parser

LABELS = Path(__file__).parent / "labels" / "splits.jsonl"


def key_of(candidate):
    return zlib.crc32(f"{candidate.first.text()}\n{candidate.second.text()}".encode())


def candidates_of(parse):
    """Each way to split a sentence, and then those that only its first split opens."""
    splitter, seen = Splitter(parse), set()
    waiting = [splitter.whole] if splitter.whole else []
    for sentence in waiting:
        found = list(splitter.candidates(sentence))
        for candidate in found:
            if (name := (candidate.split.kind, sentence.origins[candidate.split.part])) not in seen:
                seen.add(name)
                yield candidate
        waiting += [found[0].first, found[0].second] if found else []


def labelled(data):
    """For each sentence, its candidates that have a label, and whether each is faulty."""
    rows = rows_of(LABELS)
    texts = [documents(data, row["source"])[row["id"]][slice(*row["sentence"])] for row in rows]
    for row, parse in zip(rows, load_parser().parse_all(texts), strict=True):
        labels = dict.fromkeys(row["sound"], False) | dict.fromkeys(row["faulty"], True)
        # Two rules may give the same split. It is the first that is asked about.
        found = {key_of(each): each for each in reversed(list(candidates_of(parse)))}
        yield [(found[key], label) for key, label in labels.items() if key in found]
