"""`treepress evaluate clauses`."""

import click

from treepress.runners.cli.parser_options import parser_options


@click.command("clauses")
@click.argument("inputs", nargs=-1, required=True, metavar="CORPUS...")
@click.option("--model", metavar="FILE", help="A model from `treepress train clauses`.")
@click.option("--json", "as_json", is_flag=True, help="Print the scores as JSON.")
@parser_options
def command(
    inputs: tuple[str, ...],
    model: str | None,
    as_json: bool,
    parser_name: str | None,
    corenlp_url: str | None,
) -> None:
    """Score the detector's outermost spans by exact match, as conlleval does.

    CORPUS is a CoNLL-U treebank, a brat .ann file with its .txt beside it, or a folder of either.
    """
    from treepress.models.clauses.detector import find_clauses
    from treepress.models.clauses.stored import load_model
    from treepress.models.evaluation.clauses import ClauseScores
    from treepress.runners.printing import print_json, print_lines
    from treepress.runners.progress import note
    from treepress.transforms.corpora.clauses import parse_corpora
    from treepress.transforms.parser.handle import open_parser
    from treepress.transforms.storage import Location

    content = None if model is None else Location.of(model).read()
    load_model(content)
    with open_parser(corenlp_url, parser_name) as parser:
        corpus = parse_corpora(inputs, parser, note)
    scores = ClauseScores()
    for parse, labels in corpus:
        if parse is None:
            scores.add_unparsed(labels)
        else:
            scores.add(parse, labels, find_clauses(parse, content))
    counts = {name: getattr(scores, name) for name in ("sentences", "gold", "predicted", "correct")}
    shares = scores.percentages()
    if as_json:
        print_json([counts | shares])
        return
    lines = [f"{name:<12}{count:>8,}" for name, count in counts.items()]
    lines += [f"{name:<12}{share:>8.2f}" for name, share in shares.items() if share is not None]
    print_lines(lines)
