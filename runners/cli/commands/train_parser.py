"""`treepress train parser`."""

import click

from treepress.models.compression.settings import ENCODER


@click.command("parser")
@click.argument("inputs", nargs=-1, required=True, metavar="CORPUS...")
@click.option("-o", "--output", required=True, metavar="FOLDER", help="Where to write the weights.")
@click.option(
    "--text",
    "texts",
    multiple=True,
    metavar="FILE",
    help="A table with English in a `text` column, to learn from as well. May be repeated.",
)
@click.option(
    "--encoder", default=ENCODER, show_default=True, metavar="NAME", help="The encoder to train."
)
@click.option(
    "--names",
    default="dslim/bert-base-NER",
    show_default=True,
    metavar="NAME",
    help="The model that marks people, places and organisations in the training sentences.",
)
@click.option(
    "--teacher",
    default="FacebookAI/roberta-base",
    show_default=True,
    metavar="NAME",
    help="The larger encoder that is trained to parse --text.",
)
def command(
    inputs: tuple[str, ...],
    output: str,
    texts: tuple[str, ...],
    encoder: str,
    names: str,
    teacher: str,
) -> None:
    """Train the built-in parser and its sentence splitter. This needs the neural-train extra.

    CORPUS is a CoNLL-U treebank with Penn tags, or a folder of them. NAME is a model on the Hugging
    Face hub, or a folder. The weights are written after each epoch; give their folder to
    `evaluate parser --model`.
    """
    from treepress.models.encoder.extras import require_pytorch

    require_pytorch("training a parser")
    from treepress.models.encoder.stock import load_stock
    from treepress.models.parser.training import Corpus, train_parser
    from treepress.runners.progress import note
    from treepress.transforms.corpora.treebanks import read_treebanks
    from treepress.transforms.readers.files import read_rows
    from treepress.transforms.storage import Location

    rows = (row for file in texts for _, row in read_rows(file, ["text"]))
    corpus = Corpus(read_treebanks(inputs), [str(row["text"] or "") for row in rows])
    base, tagger = load_stock(encoder), load_stock(names, "--names")
    large = load_stock(teacher, "--teacher") if texts else None
    for name, content in train_parser(corpus, base, tagger, large, note):
        (Location.of(output) / name).replace(content)
    note(f"Wrote {output}: sentences {len(corpus.treebank):,}, texts {len(corpus.texts):,}.")
