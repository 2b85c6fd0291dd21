"""`treepress evaluate parser`."""

from functools import partial
from pathlib import Path

import click

from treepress.runners.cli.parser_options import parser_options


@click.command("parser")
@click.argument("inputs", nargs=-1, required=True, metavar="CORPUS...")
@click.option(
    "--model",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Weights from `treepress train parser`.",
)
@click.option(
    "--trees", metavar="FILE", help="Constituent trees of the same sentences, one a line."
)
@click.option("--json", "as_json", is_flag=True, help="Print the scores as JSON.")
@parser_options
def command(
    inputs: tuple[str, ...],
    model: Path | None,
    trees: str | None,
    as_json: bool,
    parser_name: str | None,
    corenlp_url: str | None,
) -> None:
    """Score a parser from raw text: boundaries, tags, dependencies, brackets and phrases.

    CORPUS is a CoNLL-U treebank, or a folder of them. Without --trees, the gold brackets are
    projected from its dependencies.
    """
    from treepress.models.evaluation.parser import score_parser
    from treepress.models.parser.builtin import BuiltinParser
    from treepress.models.parser.files import SHIPPED
    from treepress.models.parser.sentences import find_sentences
    from treepress.runners.printing import print_json, print_lines
    from treepress.transforms.corpora.treebanks import read_treebanks, read_trees
    from treepress.transforms.parser.handle import open_parser

    if model and (corenlp_url or parser_name == "corenlp"):
        raise click.UsageError("--model holds weights for the built-in parser, not for CoreNLP")
    treebank = read_treebanks(inputs)
    brackets = read_trees(trees) if trees else None
    split = partial(find_sentences, folder=model or SHIPPED)
    if model:
        scores = score_parser(treebank, split, BuiltinParser(model), brackets)
    else:
        with open_parser(corenlp_url, parser_name) as parser:
            scores = score_parser(treebank, split, parser, brackets)
    if as_json:
        print_json([scores])
        return
    print_lines(
        f"{name:<12}{score:>8{',' if isinstance(score, int) else '.2f'}}"
        for name, score in scores.items()
    )
