"""`treepress evaluate compression`."""

import click

from treepress.models.compression.settings import CompressionSettings
from treepress.runners.cli.compression_options import model_options
from treepress.runners.cli.parser_options import parser_options


@click.command("compression")
@click.argument("inputs", nargs=-1, required=True, metavar="PAIRS...")
@click.option("--rate", type=float, metavar="R", help="Keep at most this share of each sentence.")
@click.option("--max-words", type=int, metavar="N", help="Keep at most this many words of each.")
@model_options
@click.option("--json", "as_json", is_flag=True, help="Print the scores as JSON.")
@parser_options
def command(
    inputs: tuple[str, ...],
    settings: CompressionSettings,
    as_json: bool,
    parser_name: str | None,
    corenlp_url: str | None,
) -> None:
    """Compare compressions with people's: rate, word F1 and relation F1, with 95% intervals.

    PAIRS is as for `train compressor`.
    """
    from treepress.models.compression.compressor import load_compressor
    from treepress.models.evaluation.compression import evaluate
    from treepress.runners.printing import print_json, print_lines
    from treepress.runners.progress import note
    from treepress.transforms.corpora.compressions import parse_pairs
    from treepress.transforms.parser.handle import open_parser

    compressor = load_compressor(settings)
    with open_parser(corenlp_url, parser_name) as parser:
        examples = parse_pairs(inputs, parser.parse, note)
        found = compressor.compress_all([example.parse for example in examples])
        scores = evaluate(examples, [best.tokens for best, *_ in found], parser.parse)
    if as_json:
        print_json([{"sentences": len(examples)} | {n: s._asdict() for n, s in scores.items()}])
        return
    lines = [
        f"{name:<12} {s.mean:.3f}  ({s.low:.3f} to {s.high:.3f})" for name, s in scores.items()
    ]
    print_lines([f"{'sentences':<12} {len(examples):,}", *lines])
