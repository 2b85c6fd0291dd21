"""The compressions of a sentence that its summary may choose among, and what each gives up."""

from typing import NamedTuple

from treepress.models.summary.records import Pick
from treepress.models.summary.settings import SummarySettings
from treepress.models.syntax.parse import Parse


class Version(NamedTuple):
    """The words kept, the compressor's score, and the charge in words of a salient sentence."""

    tokens: tuple[int, ...]
    score: float
    charge: float


def shorten(
    pick: Pick, parse: Parse, words: tuple[int, ...], settings: SummarySettings
) -> list[Version]:
    """At most `n_best` versions of the sentence, best first, made of `words` alone."""
    return []


def prepare(settings: SummarySettings) -> None:
    """Loads the compressors, so that a bad model fails the job before any sentence does."""


def compressor_versions(settings: SummarySettings) -> dict[str, str]:
    """The version of each compressor in use, for a manifest."""
    return {}
