import conlleval
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from treepress.models.clauses.paper.crf import chunks
from treepress.models.clauses.records import Clause, Label
from treepress.models.evaluation.clauses import ClauseScores
from treepress.models.records import Span
from treepress.models.syntax.parse import Parse


def flat(text):
    """A parse of one-letter words."""
    starts = tuple(range(0, len(text), 2))
    blank = ("",) * len(starts)
    ends = tuple(start + 1 for start in starts)
    return Parse(text, starts, ends, blank, blank, blank, (-1,) * len(starts), blank, "")


def clause(span, kind="relative", restrictive=True):
    return Clause(*span, "", kind, restrictive, Span(0, 0))


def iob2(tags):
    return ["B" if t == "I" and (i == 0 or tags[i - 1] == "O") else t for i, t in enumerate(tags)]


rows = st.lists(st.tuples(st.sampled_from("OBI"), st.sampled_from("OBI")), min_size=1, max_size=8)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.lists(rows, min_size=1, max_size=4))
def test_scores_agree_with_conlleval(sentences):
    scores, lines = ClauseScores(), []
    for sentence in sentences:
        gold, guess = (iob2(column) for column in zip(*sentence, strict=True))
        parse = flat(" ".join("w" * len(gold)))
        labels = [Label(parse.span(*chunk), None, None) for chunk in chunks(gold)]
        scores.add(parse, labels, [clause(parse.span(*chunk)) for chunk in chunks(guess)])
        for pair in zip(gold, guess, strict=True):
            lines.append("w " + " ".join(t if t == "O" else f"{t}-PM" for t in pair))
        lines.append("")
    theirs = conlleval.evaluate(lines)["overall"]
    counts = theirs["chunks"]["stats"]
    assert (scores.gold, scores.predicted, scores.correct) == (
        counts["gold"],
        counts["pred"],
        counts["correct"],
    )
    if scores.correct:
        ours, evals = scores.percentages(), theirs["chunks"]["evals"]
        assert [ours["precision"], ours["recall"], ours["f1"]] == pytest.approx(
            [100 * evals[name] for name in ("prec", "rec", "f1")]
        )
    assert scores.tokens_right == sum(len(set(line.split())) == 2 for line in lines)


def test_only_outermost_spans_count_and_without_their_commas():
    scores = ClauseScores()
    labels = [
        Label(Span(2, 11), "relative", False),
        Label(Span(6, 9), "nominal", False),
        Label(Span(12, 13), None, None),
    ]
    scores.add(flat("a , b c d , e"), labels, [clause((4, 9)), clause((6, 7)), clause((12, 13))])
    assert (scores.gold, scores.predicted, scores.correct) == (2, 2, 2)
    assert (scores.percentages()["kind"], scores.percentages()["restrictive"]) == (100, 0)


def test_a_sentence_that_was_not_parsed_lowers_recall():
    scores = ClauseScores()
    scores.add(flat("a b"), [Label(Span(2, 3), None, None)], [clause((2, 3))])
    scores.add_unparsed([Label(Span(0, 9), None, None), Label(Span(4, 9), None, None)])
    assert (scores.percentages()["precision"], scores.percentages()["recall"]) == (100, 50)
