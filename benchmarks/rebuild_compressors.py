"""Rebuilds the shipped compressors: python benchmarks/rebuild_compressors.py DATA [NAME...]"""

import sys
from pathlib import Path

from compression_data import load
from editor_lines import load_lines, story_names

from treepress.models.compression.pairs import Example
from treepress.models.compression.settings import ENCODER, LINES, STYLES, TRAINABLE
from treepress.models.compression.training import train_model, train_on_lines
from treepress.transforms.parser.handle import open_parser

WEIGHTS = Path(__file__).parent.parent / "models" / "compression" / "weights"
NAMES = [*TRAINABLE, *(f"{kind}-unlexical" for kind in TRAINABLE), "neural", LINES]


def main(data: str, *names: str) -> None:
    names = names or tuple(NAMES)
    if LINES in names:
        known, lines = story_names(Path(data), "train"), load_lines(Path(data), "train")
        model = train_on_lines([(Example(e.parse, (e.kept,)), known[e.topic]) for e in lines])
        (WEIGHTS / f"{LINES}.npz").write_bytes(model.to_bytes())
    if others := [name for name in names if name != LINES]:
        rebuild(Path(data), others)


def rebuild(data: Path, names: list[str]) -> None:
    with open_parser() as parser:
        corpora = {style: load(data, style, True, parser) for style in STYLES}
    for name in names:
        kind, _, unlexical = name.partition("-")
        model = train_model(corpora, "tree" if kind == "neural" else kind, not unlexical)
        if kind == "neural":
            from treepress.models.compression.neural.training import with_adapter

            model = with_adapter(model, corpora, ENCODER)
        (WEIGHTS / f"{name}.npz").write_bytes(model.to_bytes())
        print(name, {style: learnt.bonuses for style, learnt in model.styles.items()})


if __name__ == "__main__":
    main(*sys.argv[1:])
