"""`treepress compress`."""

import sys
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any

import click

from treepress.models.compression.settings import CompressionSettings
from treepress.runners.cli.compression_options import model_options
from treepress.runners.cli.options import job_command
from treepress.runners.job.options import JobOptions

if TYPE_CHECKING:
    from rich.text import Text

    from treepress.runners.output.result import Result
    from treepress.transforms.parsing import Parsing

_sentence_key = itemgetter("topic", "doc_id", "sentence")


@job_command
@click.option(
    "--n-best", default=1, show_default=True, metavar="N", help="Compressions for each sentence."
)
@click.option("--rate", type=float, metavar="R", help="Keep at most this share of the words.")
@click.option("--max-words", type=int, metavar="N", help="Keep at most this many words.")
@click.option(
    "--keep", multiple=True, metavar="TEXT", help="A phrase that is never cut. May be repeated."
)
@model_options
def command(options: JobOptions, settings: CompressionSettings) -> None:
    """Shorten each sentence by deleting words on its parse tree."""
    from treepress.models.compression.compressor import load_compressor
    from treepress.runners.job.description import Job, describe
    from treepress.runners.job.launch import run_job

    def pipeline(parsing: "Parsing") -> Any:
        from treepress.pipelines.compress import Compress

        return Compress(parsing, settings)

    job = Job(
        name="compress",
        pipeline=pipeline,
        table="compressions",
        settings=describe(settings),
        models={"compressor": load_compressor(settings).version},
        show=lambda result: _show(result, spaced=settings.n_best > 1),
        warm_up=partial(load_compressor, settings),
    )
    run_job(job, options)


def _show(result: "Result", spaced: bool) -> Iterator["str | Text"]:
    """A line for each compression. A terminal gets the whole sentence, with deletions dimmed."""
    sources = None
    if sys.stdout.isatty():
        rows = result.rows("sentences", ["topic", "doc_id", "sentence", "start", "text"])
        sources = {_sentence_key(row): row for row in rows}
    for number, (key, group) in enumerate(groupby(result.rows("compressions"), _sentence_key)):
        if spaced and number:
            yield ""
        for row in group:
            yield _dimmed(sources[key], row) if sources else row["text"]


def _dimmed(sentence: dict[str, Any], compression: dict[str, Any]) -> "Text":
    from rich.text import Text

    line = Text()
    text, offset, done = sentence["text"], sentence["start"], 0
    for span in [*compression["kept"], {"start": offset + len(text), "end": offset + len(text)}]:
        start, end = span["start"] - offset, span["end"] - offset
        # Struck through as well, since some terminals cannot dim.
        line.append(text[done:start], style="dim strike")
        line.append(text[start:end])
        done = end
    return line
