"""`treepress simplify`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from treepress.models.clauses.records import SPLITS
from treepress.runners.cli.options import job_command
from treepress.runners.job.options import JobOptions

if TYPE_CHECKING:
    from treepress.runners.output.result import Result
    from treepress.transforms.parsing import Parsing


@job_command
@click.option(
    "--split",
    type=click.Choice(SPLITS),
    default="all",
    show_default=True,
    help="Split all that can be, or only what follows and modifies a noun.",
)
@click.option("--model", metavar="FILE", help="A model from `treepress train clauses`.")
def command(options: JobOptions, split: str, model: str | None) -> None:
    """Rewrite each long sentence as several short ones that say the same."""
    from treepress.models.clauses.detector import detector_version
    from treepress.runners.job.description import Job
    from treepress.runners.job.launch import run_job
    from treepress.transforms.storage import Location

    content = None if model is None else Location.of(model).read()
    version = detector_version(content)

    def pipeline(parsing: "Parsing") -> Any:
        from treepress.pipelines.simplify import Simplify

        return Simplify(parsing, content, split)

    job = Job(
        name="simplify",
        pipeline=pipeline,
        table="simplifications",
        settings={"model": None if model is None else version, "split": split},
        models={"clauses": version},
        show=_show,
    )
    run_job(job, options)


def _show(result: "Result") -> Iterator[str]:
    """A line for each source sentence, so that output and input can be laid side by side."""
    for row in result.rows("simplifications"):
        yield " ".join(row["texts"])
