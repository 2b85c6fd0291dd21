"""Picks out the rows that a page shows, one file at a time, so any size of output will do."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from treepress.models.errors import TreepressError
from treepress.runners.output.result import Result
from treepress.transforms.shards import in_order, read_shard
from treepress.transforms.tables import Row

MAX_TOPICS = 2000
MAX_SENTENCES = 5000
MAX_REJECTS = 1000

DOCUMENT = ("topic", "doc_id")
SENTENCE = (*DOCUMENT, "sentence")

_Filter = Callable[[pa.Table], pa.Table]


@dataclass(frozen=True)
class Some:
    """The first `rows` of `total`."""

    rows: list[Row]
    total: int


class Excerpt:
    """The part of a result that concerns `topics`, or all of it if none are named."""

    def __init__(self, result: Result, topics: Collection[str] = ()) -> None:
        self.result = result
        self._topics = pa.array(sorted(topics), pa.string())

    def first(self, table: str, limit: int, columns: Sequence[str] | None = None) -> Some:
        """A table's first rows in document order. Of compressions, only the best count."""
        total = 0

        def choose(rows: pa.Table) -> pa.Table:
            nonlocal total
            if len(self._topics):
                rows = rows.filter(pc.is_in(rows["topic"], self._topics))
            if "rank" in rows.column_names:
                rows = rows.filter(pc.equal(rows["rank"], 1))
            total += len(rows)
            return in_order(rows)[:limit]

        kept = None
        for rows in self._shards(table, columns, choose):
            kept = rows if kept is None else in_order(pa.concat_tables([kept, rows]))[:limit]
        return Some([] if kept is None else kept.to_pylist(), total)

    def lookup(
        self,
        table: str,
        key: Sequence[str],
        wanted: Iterable[Row],
        columns: Sequence[str] | None = None,
    ) -> dict[str, list[Row]]:
        """The rows that share `key` with one of `wanted`, under their `key_of`."""
        keys = pa.array({key_of(row, key) for row in wanted}, pa.string())

        def choose(rows: pa.Table) -> pa.Table:
            pieces = [pc.cast(rows[name], pa.string()) for name in key]
            return rows.filter(pc.is_in(pc.binary_join_element_wise(*pieces, "\0"), keys))

        found = defaultdict(list)
        if self.result.has(table) and (shards := list(self._shards(table, columns, choose))):
            for row in in_order(pa.concat_tables(shards)).to_pylist():
                found[key_of(row, key)].append(row)
        return found

    def _shards(
        self, table: str, columns: Sequence[str] | None, choose: _Filter
    ) -> Iterable[pa.Table]:
        for file in self.result.files(table):
            try:
                rows = read_shard(file, columns)
            except (FileNotFoundError, pa.ArrowInvalid) as error:
                raise TreepressError(
                    f"{file} is missing or damaged ({error}); run the job again with --overwrite"
                ) from error
            yield choose(rows)


def key_of(row: Row, key: Sequence[str]) -> str:
    """The values of `row` in the columns `key`, as one string."""
    return "\0".join(str(row[name]) for name in key)
