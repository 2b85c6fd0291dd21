"""How many of the editor's lines a summary could hold: python benchmarks/reach.py DATA [SPLIT]"""

import sys
from pathlib import Path

import numpy as np
from cut_labels import rows_of
from editor_lines import load_lines, story_names

from treepress.models.compression.choices import Caution
from treepress.models.compression.compressor import load_compressor
from treepress.models.compression.settings import CompressionSettings
from treepress.models.syntax.outline import Outline

RISKS = (0.05, 0.1, 0.15, 0.25, 1)
_FOR_A_WORD = 1e4


def main(data: str, split: str = "dev") -> None:
    folder, names = Path(data) / "running", story_names(Path(data), split)
    compressor, risks = load_compressor(CompressionSettings()), []
    for topic, parse, kept, in_edit in load_lines(Path(data), split):
        if in_edit:
            wanted = np.array([0, *[1 if w in kept else -1 for w in Outline(parse).words], 0])
            gains = np.broadcast_to(_FOR_A_WORD * wanted, (len(wanted), len(wanted)))
            found = compressor.compress_for(parse, Caution(1, 0.9999), [gains], names[topic])
            risks += [each.risk for each in found if each.tokens == kept]
    lines = sum(len(story["edit"]) for story in rows_of(folder / f"{split}.labels.jsonl"))
    for most in RISKS:
        print(f"Risk under {most}: {sum(risk < most for risk in risks) / lines:.1%} of {lines}")


if __name__ == "__main__":
    main(*sys.argv[1:])
