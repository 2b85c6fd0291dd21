"""The flags of `summarize` that group documents into stories."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import click

from treepress.models.encoder.stock_models import EMBEDDER, NONE, choose_stock, version_of
from treepress.models.stories.settings import StorySettings
from treepress.runners.job.options import JobOptions
from treepress.runners.progress import note


def _folder_or_none(_: Any, __: Any, value: str | None) -> str | None:
    if value is not None and value.lower() != NONE and not Path(value).expanduser().is_dir():
        raise click.BadParameter(f"{value!r} is neither a folder nor '{NONE}'")
    return value


_OPTIONS = (
    click.option(
        "--cluster",
        is_flag=True,
        help="Group the documents into stories first, and use those as topics.",
    ),
    click.option(
        "--cluster-similarity",
        type=click.FloatRange(0, 1, min_open=True),
        metavar="S",
        help="Group by tf-idf cosine alone, in place of by event. 0.1 gives broad themes, "
        "and higher gives more and narrower stories.",
    ),
    click.option(
        "--stock-models",
        callback=_folder_or_none,
        metavar="FOLDER|none",
        help="Where the models for --cluster and a query are, in place of the Hugging Face hub.",
    ),
)


@dataclass(frozen=True)
class Grouping:
    """What these flags add to a `Job`."""

    settings: dict[str, Any]
    models: dict[str, str] = field(default_factory=dict)
    regroup: Callable[[], Any] | None = None


def story_options(function: Callable[..., None]) -> Callable[..., None]:
    """Adds the flags, and passes them as `cluster`, `cluster_similarity` and `stock_models`."""
    for option in reversed(_OPTIONS):
        option(function)
    return function


def choose_grouping(
    options: JobOptions, cluster: bool, similarity: float | None, stock_models: str | None
) -> Grouping:
    """Checks the flags, and decides on the driver how every worker is to group."""
    if cluster and options.read.each:
        raise click.UsageError("--cluster and --each both choose the topics; choose one")
    if similarity and not cluster:
        raise click.UsageError("--cluster-similarity needs --cluster")
    if not cluster:
        return Grouping({"cluster": False, "cluster_similarity": None})
    embedder = None if similarity else choose_stock(EMBEDDER, stock_models, note)

    def regroup() -> Any:
        from treepress.transforms.cluster_documents import ClusterDocuments

        return ClusterDocuments(StorySettings(similarity, embedder))

    settings = {"cluster": True, "cluster_similarity": similarity}
    return Grouping(settings, {"embedder": version_of(embedder)}, regroup)
