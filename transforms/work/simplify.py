"""Splits a parsed sentence into simple ones."""

from collections.abc import Iterator

from treepress.models.clauses.simplifier import check_split, simplify
from treepress.models.clauses.stored import load_model
from treepress.transforms.records import Parsed, Simplified
from treepress.transforms.work.base import Work


class Simplify(Work):
    """Turns each `Parsed` into a `Simplified`. `model` and `split` are those of `simplify`."""

    stage = "clauses"

    def __init__(self, model: bytes | None, split: str) -> None:
        check_split(split)
        self.model, self.split = model, split

    def setup(self) -> None:
        if self.model is not None:
            load_model(self.model)

    def apply(self, parsed: Parsed) -> Iterator[Simplified]:
        yield Simplified(parsed.sentence, simplify(parsed.parse, self.model, self.split))
