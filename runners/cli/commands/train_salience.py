"""`treepress train salience`."""

import click

from treepress.runners.cli.parser_options import parser_options
from treepress.transforms.readers.sources.options import ReadOptions


@click.command("salience")
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@click.argument("references", metavar="REFS")
@click.option("-o", "--output", required=True, metavar="FILE", help="Where to write the model.")
@click.option("--each", is_flag=True, help="Make each document its own topic.")
@parser_options
def command(
    inputs: tuple[str, ...],
    references: str,
    output: str,
    each: bool,
    parser_name: str | None,
    corenlp_url: str | None,
) -> None:
    """Learn which sentences a summary needs, from topics that people have summarized.

    INPUT is read as `summarize` reads it. REFS is a folder with a sub-folder or files named after
    each topic, or a table of `topic` and `summary`. Use the result with `--salience-model`.
    """
    from treepress.models.errors import TreepressError
    from treepress.models.parser.sentences import find_sentences
    from treepress.models.summary.content.salience_training import fit_salience, make_examples
    from treepress.runners.progress import note
    from treepress.transforms.corpora.summaries import read_summaries, read_topics
    from treepress.transforms.storage import Location

    # Nothing is parsed, and both parsers have the same sentences, so the choice changes nothing.
    topics, rejects = read_topics(inputs, ReadOptions(each=each), find_sentences)
    for reject in rejects:
        note(f"{reject.source}: {reject.reason}")
    if not topics:
        raise TreepressError("no document could be read, so there is nothing to train on")
    matched = read_summaries(references, topics)
    for line in matched.mismatches(topics):
        note(line)
    examples = [
        example
        for topic, texts in matched.texts.items()
        for example in make_examples(topics[topic], texts)
    ]
    Location.of(output).replace(fit_salience(examples).to_bytes())
    note(f"Wrote {output}: topics {len(matched.texts):,}, sentences {len(examples):,}.")
