"""Rebuilds and measures the judge: python benchmarks/rebuild_judge.py DATA [--measure-only]"""

import sys
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np
from cut_labels import is_held_out, labelled
from editor_lines import load_lines, story_names
from sklearn.metrics import roc_auc_score

from treepress.models.compression.settings import ENCODER
from treepress.models.cuts.clauses import clauses_of
from treepress.models.cuts.features import cut_around
from treepress.models.cuts.judge import SHIPPED, Judge
from treepress.models.cuts.lines import LineRules
from treepress.models.cuts.risks import cuts_of
from treepress.models.cuts.training import Labelled, labelled_cuts, train_judge
from treepress.models.encoder.dividing import TRUNK_LAYERS
from treepress.models.encoder.resuming import resumed
from treepress.models.encoder.stock import load_stock
from treepress.models.english.reading import read_sentence
from treepress.models.parser import files
from treepress.models.parser.builtin import load_parser

BANDS = (0, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 1)
# These sources have few labels, and the only ones for their kinds of cut or of text.
WEIGHTS = dict.fromkeys(("running.train", "gum.train", "licences.train", "manuals.train"), 2.0)
EDITOR_WEIGHT = 0.5


def load(data: Path, held_out: bool) -> list[tuple[str, Labelled]]:
    """Each sentence, parsed, after the name of its source."""
    rows = [row for row in labelled(data) if is_held_out(row.text) == held_out]
    found = []
    for row, parse in zip(rows, load_parser().parse_all([row.text for row in rows]), strict=True):
        s = read_sentence(parse)
        cuts = labelled_cuts(s, row.deletions) + [
            (cut_around(s, clause), label)
            for clause in (clauses_of(s) if row.clauses else ())
            if (label := row.clauses.get((clause.kind, parse.starts[clause.top])))
        ]
        if cuts:
            found.append((row.source, Labelled(s, cuts, WEIGHTS.get(row.source, 1.0))))
    return found


def editor_cuts(data: Path) -> list[Labelled]:
    """Those of the editor's cuts that the rules offer."""
    names, found = story_names(data, "train"), defaultdict(dict)
    for topic, parse, kept, _ in load_lines(data, "train"):
        s = read_sentence(parse)
        offers = [
            offer
            for offer in LineRules(s, names[topic]).offers()
            if {*kept} <= {*(offer.clause.words if offer.clause else s.words)}
            and (offer.clause.top if offer.clause else s.root) in kept
        ]
        if offers and not is_held_out(parse.text):
            clause, _, judged = offers[-1]
            places = [0, *[s.words.index(word) + 1 for word in kept], len(s.words) + 1]
            losses = [gap for arc in pairwise(places) for gap in judged.get(arc, ())]
            for loss in [*losses, clause] if clause else losses:
                found[parse][cuts_of(s, loss)[0]] = "fine"
    return [Labelled(read_sentence(p), [*cuts.items()], EDITOR_WEIGHT) for p, cuts in found.items()]


def measure(judge: Judge, sentences: list[tuple[str, Labelled]]) -> None:
    """How well the risks rank the faulty deletions, and whether they mean what they say."""
    by_source = defaultdict(list)
    for source, (s, cuts, _) in sentences:
        (risks,) = judge.risks([(s, [cut for cut, _ in cuts])])
        for risk, (cut, label) in zip(risks, cuts, strict=True):
            by_source["clauses" if cut.clause else source].append((risk, label != "fine"))
    by_source["all"] = [row for rows in by_source.values() for row in rows]
    for source, rows in by_source.items():
        risks, faulty = np.array(rows).T
        print(f"{source:<16} {len(rows):>5} deletions, AUC {roc_auc_score(faulty, risks):.3f}")
    bands = np.digitize(risks, BANDS[1:-1])
    for band in np.unique(bands):
        inside = faulty[bands == band]
        print(
            f"Risk {BANDS[band]} to {BANDS[band + 1]}: {inside.mean():.1%} of {len(inside)} faulty"
        )


def main(data: str, *flags: str) -> None:
    if "--measure-only" not in flags:
        sentences = [sentence for _, sentence in load(Path(data), held_out=False)]
        parser = resumed(load_stock(ENCODER), files.SHIPPED / files.PARSER)
        for content in train_judge(parser.above(TRUNK_LAYERS), sentences, editor_cuts(Path(data))):
            SHIPPED.write_bytes(content)
            print("An epoch is done", flush=True)
    measure(Judge(), load(Path(data), held_out=True))


if __name__ == "__main__":
    main(*sys.argv[1:])
