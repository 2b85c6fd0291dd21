"""`treepress train clauses`."""

import click

from treepress.models.clauses.stored import METHODS
from treepress.runners.cli.parser_options import parser_options


@click.command("clauses")
@click.argument("inputs", nargs=-1, required=True, metavar="CORPUS...")
@click.option("-o", "--output", required=True, metavar="FILE", help="Where to write the model.")
@click.option(
    "--method",
    type=click.Choice(METHODS),
    default="spans",
    show_default=True,
    help="Rank whole spans, or tag words with a CRF and one of its feature sets.",
)
@parser_options
def command(
    inputs: tuple[str, ...],
    output: str,
    method: str,
    parser_name: str | None,
    corenlp_url: str | None,
) -> None:
    """Learn to find the post-modifiers of nouns.

    CORPUS is a CoNLL-U treebank, a brat .ann file with its .txt beside it, or a folder of either.
    Give the result to `simplify --model` or `evaluate clauses --model`.
    """
    from treepress.models.clauses.training import train_detector
    from treepress.runners.progress import note
    from treepress.transforms.corpora.clauses import parse_corpora
    from treepress.transforms.parser.handle import open_parser
    from treepress.transforms.storage import Location

    with open_parser(corenlp_url, parser_name) as parser:
        corpus = parse_corpora(inputs, parser, note)
    sentences = [(parse, labels) for parse, labels in corpus if parse is not None]
    Location.of(output).replace(train_detector(sentences, method).to_bytes())
    modifiers = sum(len(labels) for _, labels in sentences)
    note(f"Wrote {output}: sentences {len(sentences):,}, modifiers {modifiers:,}.")
