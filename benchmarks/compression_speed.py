"""CPU time of the compressors beside PuLP and the parser, on written.test.

python benchmarks/compression_speed.py DATA [SENTENCES FOR PULP]
"""

import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib import resources
from pathlib import Path

from compression_data import load

from treepress.models.compression.compressor import load_compressor
from treepress.models.compression.crf import KeepTagger
from treepress.models.compression.model import Model
from treepress.models.compression.settings import CompressionSettings
from treepress.models.english.reading import read_sentence
from treepress.models.english.rendering import Surface
from treepress.models.syntax.parse import Parse
from treepress.transforms.parser.handle import open_parser


def milliseconds(work: Callable[[Parse], object], parses: Sequence[Parse], rounds: int) -> float:
    """The best round's time for a sentence. Each round gets parses with nothing cached on them."""
    times = []
    for _ in range(rounds):
        fresh = [replace(parse) for parse in parses]
        start = time.process_time()
        for parse in fresh:
            work(parse)
        times.append(time.process_time() - start)
    return 1000 * min(times) / len(parses)


def bare_crf() -> Callable[[Parse], object]:
    """Features, crfsuite's own Viterbi and the text, with no rules: the paper's CRF."""
    weights = resources.files("treepress.models.compression") / "weights" / "crf.npz"
    tagger = KeepTagger(Model.from_bytes(weights.read_bytes()).styles["written"].tagger, True)

    def compress(parse: Parse) -> object:
        outline = read_sentence(parse)
        return Surface(outline).render(tagger.tag(outline))

    return compress


def main(data: str, for_pulp: str = "441") -> None:
    with open_parser(name="builtin") as parser:
        parses = [example.parse for example in load(Path(data), "written", False, parser.parse)]
        start = time.process_time()
        parser.parse_all([parse.text for parse in parses])
        parsing = 1000 * (time.process_time() - start) / len(parses)

    def compressor(**settings: str) -> Callable[[Parse], object]:
        return load_compressor(replace(CompressionSettings(), **settings)).compress

    tree = milliseconds(compressor(), parses, 3)
    some = parses[: int(for_pulp)]
    print(f"tree compressor      {tree:8.2f} ms a sentence")
    for name, other, ours in (
        ("parser", parsing, tree),
        ("crf, same rules", milliseconds(compressor(compressor="crf"), parses, 3), tree),
        ("crf, bare tagger", milliseconds(bare_crf(), parses, 3), tree),
        (
            "pulp",
            milliseconds(compressor(solver="pulp"), some, 1),
            milliseconds(compressor(), some, 3),
        ),
    ):
        print(f"{name:<20} {other:8.2f} ms, {other / ours:7.2f} times the tree's")


if __name__ == "__main__":
    main(*sys.argv[1:])
