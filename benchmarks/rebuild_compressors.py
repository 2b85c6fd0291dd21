"""Rebuilds the shipped compressors: python benchmarks/rebuild_compressors.py DATA [NAME...]"""

import sys
from pathlib import Path

from compression_data import load

from treepress.models.compression.settings import ENCODER, STYLES, TRAINABLE
from treepress.models.compression.training import train_model
from treepress.transforms.parser.handle import open_parser

WEIGHTS = Path(__file__).parent.parent / "models" / "compression" / "weights"
NAMES = [*TRAINABLE, *(f"{kind}-unlexical" for kind in TRAINABLE), "neural"]


def main(data: str, *names: str) -> None:
    with open_parser() as parser:
        corpora = {style: load(Path(data), style, True, parser) for style in STYLES}
    for name in names or NAMES:
        kind, _, unlexical = name.partition("-")
        model = train_model(corpora, "tree" if kind == "neural" else kind, not unlexical)
        if kind == "neural":
            from treepress.models.compression.neural.training import with_adapter

            model = with_adapter(model, corpora, ENCODER)
        (WEIGHTS / f"{name}.npz").write_bytes(model.to_bytes())
        print(name, {style: learnt.bonuses for style, learnt in model.styles.items()})


if __name__ == "__main__":
    main(*sys.argv[1:])
