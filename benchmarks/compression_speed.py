"""CPU time of the compressor's parts beside the parser and PuLP, on written.test.

python benchmarks/compression_speed.py DATA [SENTENCES FOR PULP]
"""

import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib import resources
from pathlib import Path

from compression_data import load

from treepress.models.compression.choices import find_choices
from treepress.models.compression.compressor import load_compressor
from treepress.models.compression.crf import KeepTagger
from treepress.models.compression.model import Model
from treepress.models.compression.settings import CompressionSettings
from treepress.models.cuts.judge import load_judge
from treepress.models.cuts.risks import hazards_of
from treepress.models.english.reading import read_sentence
from treepress.models.english.rendering import Surface
from treepress.models.parser.builtin import BuiltinParser, load_parser
from treepress.models.syntax.parse import Parse

Work = Callable[[Sequence[Parse]], object]


def milliseconds(work: Work, parses: Sequence[Parse], rounds: int = 3) -> float:
    """The best round's time for a sentence. Each round gets parses with nothing cached on them."""
    times = []
    for _ in range(rounds):
        fresh = [replace(parse) for parse in parses]
        start = time.process_time()
        work(fresh)
        times.append(time.process_time() - start)
    return 1000 * min(times) / len(parses)


def bare_crf() -> Work:
    """Features, crfsuite's own Viterbi and the text, with no rules: the paper's CRF."""
    weights = resources.files("treepress.models.compression") / "weights" / "crf.npz"
    tagger = KeepTagger(Model.from_bytes(weights.read_bytes()).styles["written"].tagger, True)
    return lambda parses: [Surface(s).render(tagger.tag(s)) for s in map(read_sentence, parses)]


def compressor(**settings: str) -> Work:
    return load_compressor(replace(CompressionSettings(), **settings)).compress_all


def main(data: str, for_pulp: str = "100") -> None:
    parser = load_parser()
    parses = [example.parse for example in load(Path(data), "written", False, parser)]
    gaps = [(each.reading, [*(each.hazards or ())]) for each in find_choices(parses, "default")]
    # A parser remembers what it has read, so this one is new and has one round.
    fresh = BuiltinParser()
    parsing = milliseconds(lambda some: fresh.parse_all([each.text for each in some]), parses, 1)
    judge = milliseconds(lambda _: hazards_of(load_judge(), gaps), parses)
    some, answers = parses[: int(for_pulp)], []
    pulp = milliseconds(lambda _: answers.extend(compressor(solver="pulp")(some)), some, 1)
    for name, spent in (
        ("The parser", parsing),
        ("The judge", judge),
        ("The rest of compression", milliseconds(compressor(), parses) - judge),
        (
            "The same with `--compressor crf`",
            milliseconds(compressor(compressor="crf"), parses) - judge,
        ),
        ("The bare CRF tagger", milliseconds(bare_crf(), parses)),
        ("`--solver pulp`", pulp),
    ):
        print(f"| {name} | {spent:.2f} ms | {spent / parsing:.2f} times the parser's |")
    pairs = zip(answers, compressor()(some), strict=True)
    print(f"The same optimum: {sum(a[0].score == b[0].score for a, b in pairs)} of {len(some)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
