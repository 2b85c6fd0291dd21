"""`by_text`, missing values and pandas."""

import warnings
from functools import partial
from operator import setitem

import numpy as np
import pandas as pd
import pytest

import treepress

PIER = "The pier, which was built in 1894, fell into the sea."
SPLIT = "The pier fell into the sea. The pier was built in 1894."
MISSING = [None, float("nan"), np.float32("nan"), pd.NA, pd.NaT, np.datetime64("NaT", "s")]
each_task = pytest.mark.parametrize("task", [treepress.compress, treepress.simplify])


def test_by_text_has_a_place_for_every_input():
    french = "Le port a rouvert mercredi après la tempête."
    texts = [f"Boats sank. {PIER}", "", french, "the word, " * 2000, 1.5, *MISSING, "Rain fell."]
    result = treepress.simplify(iter(texts))
    assert result.by_text == [f"Boats sank. {SPLIT}", *[None] * 10, "Rain fell."]
    assert [reject.document for reject in result.rejects] == list(range(1, 11))


def test_by_text_keeps_paragraphs_and_lines():
    assert treepress.simplify(f"Boats sank. Rain\nfell.\n\n{PIER}").by_text == [
        f"Boats sank. Rain fell.\n\n{SPLIT}"
    ]
    assert treepress.simplify(f"Boats sank\n{PIER}", sentence_per_line=True).by_text == [
        f"Boats sank\n{SPLIT}"
    ]


@each_task
def test_a_column_may_be_all_missing_or_empty(task):
    assert task(MISSING).by_text == [None] * len(MISSING)
    assert task(pd.Series([np.nan, np.nan])).by_text == task([None, ""]).by_text == [None, None]
    assert task(pd.Series([], dtype=str)).by_text == []
    assert [task(value).by_text for value in MISSING] == [[None]] * len(MISSING)


@pytest.mark.parametrize("dtype", [object, "str", "string", "string[pyarrow]", "category"])
@pytest.mark.parametrize("index", [[2, 0, 1], ["b", "b", "a"], [(1, "x"), (0, "y"), (0, "x")]])
def test_results_fall_on_their_own_rows_whatever_the_index(dtype, index):
    texts = [f"Boats sank. {PIER}", None, "Rain fell."]
    frame = pd.DataFrame({"text": pd.Series(texts, index=pd.Index(index), dtype=dtype)})
    frame["short"] = treepress.simplify(frame.text).by_text
    assert list(frame.short.fillna("-")) == [f"Boats sank. {SPLIT}", "-", "Rain fell."]


def test_a_summary_counts_missing_values_in_its_indexes():
    summary = treepress.summarize(pd.Series([pd.NA, PIER], index=[7, 3], dtype="string"))
    assert ([line.document for line in summary.lines], summary.rejects[0].document) == ([1], 0)


@each_task
def test_sentences_assigned_to_a_column_never_fall_on_wrong_rows_in_silence(task):
    frame = pd.DataFrame({"text": [f"Boats sank. {PIER}", None, "Rain fell."]})
    result = task(frame.text)
    for assign in (
        partial(setitem, frame, "short", result),
        partial(setitem, frame.loc, (slice(None), "other"), result),
        lambda: frame.assign(short=result),
        lambda: pd.Series(result, index=frame.index),
        lambda: pd.DataFrame({"text": frame.text, "short": result}),
    ):
        with pytest.raises(ValueError, match=r"use \.by_text"):
            assign()
    with pytest.raises(ValueError, match="Length of values"):
        frame.dropna().assign(short=task(frame.text.dropna()))


@pytest.mark.parametrize(
    "texts",
    [
        pd.Series([f"Boats sank. {PIER}", "Rain fell."]),
        pd.Series([None, "Rain fell."]),
        pd.Series([f"Boats sank. {PIER}"]),
        pd.Series(["Boats sank.", "Rain fell."], index=[1, 0]),
        [f"Boats sank. {PIER}", "Rain fell."],
    ],
)
def test_a_series_whose_rows_would_be_wrong_is_refused(texts):
    result = treepress.compress(texts)
    with pytest.raises(ValueError, match=r"use \.by_text"):
        pd.Series(result)
    assert pd.Series(list(result)).iloc[-1] == result[-1]


def test_rewrites_are_still_a_sequence_of_sentences_to_numpy_and_pandas():
    with warnings.catch_warnings(action="error"):
        for texts in (
            [PIER, "Rain fell."],
            pd.Series([PIER, "Rain fell."]),
            [f"Boats sank. {PIER}"],
        ):
            result = treepress.simplify(texts)
            assert list(np.array(result)) == list(pd.Series(result)) == list(result)
            assert list(pd.DataFrame(result).source) == [each.source for each in result]
