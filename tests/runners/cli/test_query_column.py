import gzip

import pandas as pd
import pytest

from treepress.runners.cli import query_column
from treepress.transforms.readers.sources.listing import list_parts
from treepress.transforms.readers.sources.options import ReadOptions

TEXT = 'The query "query": was slow.'
SAVE = {
    "csv": lambda frame, file: frame.to_csv(file, index=False, sep=";"),
    "parquet": lambda frame, file: frame.to_parquet(file),
    "json": lambda frame, file: frame.to_json(file),
    "jsonl": lambda frame, file: file.write_text(lines(frame), encoding="utf-16"),
    "jsonl.gz": lambda frame, file: file.write_bytes(gzip.compress(lines(frame).encode())),
}
each_format = pytest.mark.parametrize("suffix", SAVE)


def lines(frame):
    return "".join(row.dropna().to_json() + "\n" for _, row in frame.iterrows())


def found(folder, suffix, queries, name="Query", **options):
    """Whether a query is found in the last of seven tables."""
    for number in range(6):
        SAVE[suffix](pd.DataFrame({"text": [TEXT], "id": number}), folder / f"{number}.{suffix}")
    SAVE[suffix](pd.DataFrame({"text": TEXT, name: queries}), folder / f"last.{suffix}")
    options = ReadOptions(**options)
    return query_column.has_query_column(list_parts([str(folder)], options), options)


@each_format
def test_a_query_far_down_a_late_table_is_found(tmp_path, monkeypatch, suffix):
    assert found(tmp_path, suffix, [None] * 99 + ["Why?"])
    monkeypatch.setattr(query_column, "_MOST_ROWS", 10)
    assert found(tmp_path, suffix, [None] * 99 + ["Why?"])
    assert not found(tmp_path, suffix, ["Why?"] * 100, name="other")


@each_format
def test_a_column_that_is_empty_or_has_another_role_is_no_query(tmp_path, suffix):
    assert not found(tmp_path, suffix, [None, " "])
    assert not found(tmp_path, suffix, ["Why?"], title_column="query")


@each_format
def test_a_damaged_table_is_left_to_the_job(tmp_path, suffix):
    (tmp_path / f"00.{suffix}").write_bytes(b'\x1f\x8b{"query": ')
    assert found(tmp_path, suffix, ["Why?"])
