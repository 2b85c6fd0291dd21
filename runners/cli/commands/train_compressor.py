"""`treepress train compressor`."""

import click

from treepress.models.compression.settings import ENCODER, RULE_SETS, SCORERS, TRAINABLE
from treepress.runners.cli.parser_options import parser_options


@click.command("compressor")
@click.argument("inputs", nargs=-1, required=True, metavar="PAIRS...")
@click.option("-o", "--output", required=True, metavar="FILE", help="Where to write the model.")
@click.option("--compressor", type=click.Choice(TRAINABLE), default="tree", show_default=True)
@click.option("--scorer", type=click.Choice(SCORERS), default="linear", show_default=True)
@click.option("--encoder", default=ENCODER, metavar="NAME|FOLDER", help="The neural base model.")
@click.option("--lexical/--no-lexical", default=True, help="Use features that name words.")
@click.option(
    "--rules",
    type=click.Choice(RULE_SETS),
    default="grammar",
    show_default=True,
    help="What the perceptron obeys while it learns.",
)
@parser_options
def command(
    inputs: tuple[str, ...],
    output: str,
    compressor: str,
    scorer: str,
    encoder: str,
    lexical: bool,
    rules: str,
    parser_name: str | None,
    corenlp_url: str | None,
) -> None:
    """Learn to compress as your own examples do. Use the result with `--model`.

    PAIRS is a JSONL file, or another table, with a sentence in `text` and a list of its
    compressions in `summaries`, or just one in `summary`.
    """
    from treepress.models.compression.training import train_model
    from treepress.models.encoder.extras import require_pytorch
    from treepress.runners.progress import note
    from treepress.transforms.corpora.compressions import parse_pairs
    from treepress.transforms.parser.handle import open_parser
    from treepress.transforms.storage import Location

    if scorer == "neural":
        require_pytorch("training the neural scorer")
    with open_parser(corenlp_url, parser_name) as parser:
        examples = parse_pairs(inputs, parser.parse, note)
    corpora = {"own": examples}
    model = train_model(corpora, compressor, lexical, rules)
    if scorer == "neural":
        from treepress.models.compression.neural.training import with_adapter

        model = with_adapter(model, corpora, encoder)
    Location.of(output).replace(model.to_bytes())
    rate = model.styles["own"].rate
    note(f"Wrote {output}: sentences {len(examples):,}, of whose words people keep {rate:.0%}.")
