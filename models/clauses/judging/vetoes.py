"""The splits that are never made. Each veto rests on a structure or a closed class of words.

A veto's name is its function's, and its reason is the docstring. The judge weighs all else.
"""

from collections.abc import Callable

from treepress.models.clauses.splitting.split import Split
from treepress.models.english.reading import Reading

_Veto = Callable[[Reading, Split], bool]

JOINED = {"clauses", "splice", "verbs", "predicates"}
ADVERBIAL = {"contrast", "meanwhile", "cause", "time"}
CLOSING = {"circumstance", "result", "closing", "gerund", "absolute", "examples", "comment"}
RESTRICTIVE = {"new", "introduced"}
MODIFIERS = RESTRICTIVE | {"rcmod", "appos", "vmod", "prep", "amod"}
CLAUSAL = JOINED | ADVERBIAL | CLOSING | {"opening"}
ALL = CLAUSAL | MODIFIERS | {"stop"}


class Vetoes:
    """Each is against some kinds of split."""

    def __init__(self) -> None:
        self._all: list[tuple[_Veto, set[str]]] = []

    def against(self, kinds: set[str]) -> Callable[[_Veto], None]:
        return lambda veto: self._all.append((veto, kinds))

    def first(self, split: Split) -> str | None:
        """The name of the first that forbids a split."""
        s = split.statement.s
        found = (veto for veto, kinds in self._all if split.kind in kinds and veto(s, split))
        return next((veto.__name__.lstrip("_") for veto in found), None)
