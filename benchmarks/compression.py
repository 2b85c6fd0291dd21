"""The compression tables of docs/results.md: python benchmarks/compression.py DATA [TABLE...]

The tables are `styles`, `neural` and `paper`.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

from compression_data import load

from treepress.models.compression.compressor import load_compressor
from treepress.models.compression.pairs import Example
from treepress.models.compression.settings import STYLES, CompressionSettings
from treepress.models.compression.training import train_model
from treepress.models.evaluation.compression import evaluate
from treepress.models.parser.protocol import Parser
from treepress.models.syntax.outline import Outline
from treepress.transforms.parser.handle import open_parser


def row(
    name: str, examples: Sequence[Example], settings: CompressionSettings | None, parser: Parser
) -> None:
    """No settings stand for keeping every word."""
    parses = [example.parse for example in examples]
    if settings:
        outputs = [list(best.tokens) for best, *_ in load_compressor(settings).compress_all(parses)]
    else:
        outputs = [Outline(sentence).words for sentence in parses]
    scores = evaluate(examples, outputs, parser.parse)
    word = scores["word_f1"]
    print(
        f"| {name} | {scores['rate'].mean:.3f} | {word.mean:.3f} ({word.low:.3f} to "
        f"{word.high:.3f}) | {scores['relation_f1'].mean:.3f} | "
        f"people keep {scores['people_rate'].mean:.3f} of {len(examples)} sentences",
        flush=True,
    )


def styles(data: Path, parser: Parser, scorer: str) -> None:
    for style in STYLES:
        examples = load(data, style, False, parser)
        row(f"{style}, keep everything", examples, None, parser)
        for rules in ("default", "grammar"):
            settings = CompressionSettings(style=style, rules=rules, scorer=scorer)
            row(f"{style}, {scorer}, {rules} rules", examples, settings, parser)


def paper(data: Path, parser: Parser) -> None:
    """Each model is trained here on written.train alone, as the paper's were."""
    training, test = (load(data, "written", part, parser) for part in (True, False))
    row("hedge", test, CompressionSettings(compressor="hedge", rules="none"), parser)
    for lexical in (True, False):
        for kind, rules in (("crf", "none"), ("leaves", "paper"), ("tree", "paper")):
            model = train_model({"written": training}, kind, lexical, rules).to_bytes()
            row(f"{kind}, {lexical=}", test, CompressionSettings(model=model, rules=rules), parser)


def main(data: str, *tables: str) -> None:
    with open_parser() as parser:
        for table in tables or ("styles", "paper"):
            if table == "paper":
                paper(Path(data), parser)
            else:
                styles(Path(data), parser, {"styles": "linear", "neural": "neural"}[table])


if __name__ == "__main__":
    main(*sys.argv[1:])
