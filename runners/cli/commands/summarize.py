"""`treepress summarize`"""

import datetime
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import click

from treepress.models.compression.settings import SCORERS
from treepress.models.encoder.stock_models import RANKER, choose_stock, version_of
from treepress.models.summary.settings import (
    COMPRESSORS,
    PRESETS,
    SummarySettings,
)
from treepress.runners.cli.options import job_command, wrong_usage
from treepress.runners.cli.story_options import Grouping, choose_grouping, story_options
from treepress.runners.job.options import JobOptions

if TYPE_CHECKING:
    from rich.text import Text

    from treepress.runners.job.description import Job
    from treepress.runners.output.result import Result
    from treepress.transforms.parsing import Parsing
    from treepress.transforms.readers.sources.parts import Part

_Decorator = Callable[[Callable[..., None]], Callable[..., None]]


def _count_or_all(_: Any, __: Any, value: str | None) -> int | Literal["all"] | None:
    if value is None:
        return None
    if value.lower() == "all":
        return "all"
    if not value.isdecimal() or int(value) < 1:
        raise click.BadParameter(f"{value!r} is neither a number from 1 up nor 'all'")
    return int(value)


def _content(_: Any, __: Any, path: Path | None) -> bytes | None:
    return path.read_bytes() if path else None


def _choice(name: str, choices: tuple[str, ...], line: str) -> _Decorator:
    return click.option(
        name, type=click.Choice(choices), default=choices[0], show_default=True, help=line
    )


def _model(name: str, line: str) -> _Decorator:
    file = click.Path(exists=True, dir_okay=False, path_type=Path)
    return click.option(name, type=file, callback=_content, metavar="PATH", help=line)


@job_command
@click.option("--words", type=int, metavar="N", help="The most words in a summary. [default: 100]")
@click.option(
    "--rate", type=float, metavar="R", help="The budget as a share of each topic's words instead."
)
@click.option(
    "--query",
    multiple=True,
    metavar="TEXT",
    help="Keep what answers this, in every topic. Repeat it for a watchlist.",
)
@click.option(
    "--only-matches",
    is_flag=True,
    help="Give no summary for a topic that is silent on the query.",
)
@click.option(
    "--since",
    metavar="DATE|last",
    help="Say only what is added by the documents of this day or later, "
    "or with --update by those that are new since the last result.",
)
@story_options
@click.option(
    "--n-best", default=5, show_default=True, metavar="N", help="Compressions for each sentence."
)
@click.option(
    "--preselect",
    callback=_count_or_all,
    metavar="N|all",
    help="Sentences of a topic to parse. [default: 40, or more past 250 words]",
)
@_choice("--compressor", COMPRESSORS, "How to shorten sentences; none keeps them whole.")
@_choice("--scorer", SCORERS, "What scores the words; neural fetches a model.")
@click.option(
    "--encoder",
    type=click.Path(exists=True, file_okay=False, resolve_path=True),
    metavar="FOLDER",
    help="A folder with the neural scorer's base model, in place of the hub's.",
)
@_choice("--preset", PRESETS, "paper is Li et al.'s recipe, with no guards on the reading.")
@_model("--model", "A model from `treepress train compressor`.")
@_model("--salience-model", "A model from `treepress train salience`.")
def command(
    options: JobOptions,
    cluster: bool,
    cluster_similarity: float | None,
    stock_models: str | None,
    since: str | None,
    words: int | None,
    **chosen: Any,
) -> None:
    """Write a short summary of each topic, made of its documents' own words."""
    if words is not None:
        if chosen["rate"] is not None:
            raise click.UsageError("give --words or --rate, not both")
        chosen["words"] = words
    with wrong_usage():
        settings = SummarySettings(**chosen, since=_day(since, options))
    grouping = choose_grouping(options, cluster, cluster_similarity, stock_models)

    from treepress.runners.job.launch import run_job

    def for_input(parts: Sequence["Part"]) -> "Job":
        from treepress.runners.cli.query_column import has_query_column
        from treepress.runners.progress import note

        if settings.queries or has_query_column(parts, options.read):
            ranker = choose_stock(RANKER, stock_models, note)
            return _job(replace(settings, ranker=ranker), grouping)
        if settings.only_matches:
            raise click.UsageError("--only-matches needs --query, or a table with a query column")
        return job

    job = _job(settings, grouping)
    run_job(replace(job, for_input=for_input), options)


def _day(since: str | None, options: JobOptions) -> datetime.date | Literal["last"] | None:
    if since is None:
        return None
    if since.strip().lower() == "last":
        if not options.update:
            raise click.UsageError("--since last needs --update, and -o for the last result")
        return "last"
    from treepress.transforms.readers.plain.dates import parse_date

    if day := parse_date(since, options.read.date_order):
        return day
    raise click.BadParameter(
        "it names no day; write it as YYYY-MM-DD, or last", param_hint="--since"
    )


def _job(settings: SummarySettings, grouping: Grouping) -> "Job":
    from treepress.models.clauses.detector import detector_version
    from treepress.models.summary.content.salience import load_salience
    from treepress.models.summary.summarizer import RECIPES
    from treepress.models.summary.weights import learnt_version
    from treepress.runners.job.description import Job, describe

    def pipeline(parsing: "Parsing") -> Any:
        from treepress.pipelines.summarize import Summarize

        return Summarize(parsing, settings)

    load_compressor = partial(RECIPES[settings.preset].compressor, settings)
    compressor = load_compressor()
    # Where the stock model lies is no part of the result.
    described = describe(settings)
    del described["ranker"]
    if settings.rate is not None:
        described["words"] = None
    return Job(
        name="summarize",
        pipeline=pipeline,
        table="summaries",
        settings={**described, **grouping.settings},
        models={
            "salience": load_salience(settings.salience_model).version,
            "content": learnt_version(),
            "clauses": detector_version(),
            "compressor": compressor.version if compressor else "none",
            "ranker": version_of(settings.ranker),
            **grouping.models,
        },
        show=_show,
        warm_up=load_compressor,
        regroup=grouping.regroup,
        parsed_share=1.0 if settings.preselect == "all" else 1 / 3,
        may_be_empty=bool(settings.since or settings.only_matches),
        remarks=_undated if isinstance(settings.since, datetime.date) else _shortfalls,
        since_last=settings.since == "last",
    )


def _undated(result: "Result") -> Iterator[str]:
    if count := result.table("documents", ["date"])["date"].null_count:
        yield f"Documents with no date, which --since counts as new: {count:,}."


def _shortfalls(result: "Result") -> Iterator[str]:
    rows = result.table("summaries", ["topic", "shortfall"]).drop_null()
    for row in rows.slice(0, 1).to_pylist():
        yield f"The summary of {row['topic']!r} is short: {row['shortfall']}."
    if len(rows) > 1:
        yield f"Other short summaries, for which summaries.shortfall says why: {len(rows) - 1:,}."


def _show(result: "Result") -> Iterator["str | Text"]:
    """Each summary under its topic's name."""
    from rich.text import Text

    for number, row in enumerate(result.rows("summaries", ["topic", "summary"])):
        if number:
            yield ""
        yield Text(f"# {row['topic']}", style="bold")
        yield from row["summary"].split("\n")
