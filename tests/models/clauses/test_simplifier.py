import json
import re
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from treepress.models.clauses.drafts import ADDED_WORDS
from treepress.models.clauses.main_clause import main_clause
from treepress.models.clauses.simplifier import simplify
from treepress.models.syntax.surface import render

CASES = [
    json.loads(line)
    for name in ("simplify.jsonl", "more_simplify.jsonl")
    for line in Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
]
REPLACED = {"who", "whom", "whose", "which", "that", "the", "a", "an", "of"}


def words(text):
    return re.findall(r"[^\W_]+", text.lower())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"])
def test_cases(parse, case):
    assert list(simplify(parse(case["text"])).texts) == case["texts"]


def test_nothing_is_left_to_split(parse):
    for case in CASES:
        for text in case["texts"] if len(case["texts"]) > 2 else ():
            assert simplify(parse(text)).texts == (text,)


def test_kept_spans_come_in_the_order_of_their_use(parse):
    text = "The 🎉 report, which the council rejected, blamed Zoë."
    result = simplify(parse(text))
    assert [[text[start:end] for start, end in kept] for kept in result.kept] == [
        ["The 🎉 report", "blamed Zoë."],
        ["the council rejected", "The 🎉 report"],
    ]


def test_an_unsplit_sentence_is_kept_whole(parse):
    text = "It  rained"
    result = simplify(parse(text))
    assert (result.texts, result.kept) == ((text,), (((0, len(text)),),))


NOUNS = ["the farmer", "a nurse", "Ann Lee", "two engineers", "the old bridge", "Acme Corp.", "Zoë"]
MODIFIERS = [
    "",
    ", who arrived on Monday,",
    ", which the council praised,",
    ", whose roof collapsed,",
    ", 58,",
    ", of Leeds, Yorkshire,",
    ", a friend of Tom Reed, the mayor,",
    ", injured in the storm,",
    ' (who called it "a disgrace")',
    " — the pride of the town —",
    " who found the coins",
    " that the storm hit",
    " seen near the river",
    ", where she worked,",
    ", most of whom left,",
]
phrases = st.tuples(st.sampled_from(NOUNS), st.sampled_from(MODIFIERS)).map("".join)


@st.composite
def sentences(draw):
    opening = draw(st.sampled_from(["", "", "On Friday, ", "Police said ", "If it rains, "]))
    verb = draw(st.sampled_from(["thanked", "has met", "was photographed with", "will visit"]))
    ending = draw(st.sampled_from(["", "", " last week", ", officials said"]))
    text = f"{opening}{draw(phrases)} {verb} {draw(phrases)}{ending}".rstrip(",— ") + "."
    return text[0].upper() + text[1:].replace(",,", ",").replace(" —,", ",").replace("..", ".")


def test_no_content_word_is_lost_or_invented(parse):
    split = []

    @settings(max_examples=250, derandomize=True, deadline=None, database=None)
    @given(sentences())
    def check(text):
        result = simplify(parse(text))
        split.append(len(result.texts) > 1)
        lost = Counter(words(text)) - Counter(words(" ".join(result.texts)))
        assert set(lost) <= REPLACED
        added = ADDED_WORDS | {"s"}
        for new, kept in zip(result.texts, result.kept, strict=True):
            cut = words(" ".join(text[start:end] for start, end in kept))
            assert [w for w in words(new) if w not in added] == [w for w in cut if w not in added]
            assert new.count("(") == new.count(")")
            assert new.count('"') % 2 == 0
            assert not re.search(r"^[^\w\"]|[,—]\s*[,.]", new)

    check()
    assert sum(split) > len(split) / 3


@pytest.mark.parametrize(
    ("text", "main"),
    [
        (
            "Ann Lee, 45, of Leeds, sold the mill, which employs 300 people.",
            "Ann Lee sold the mill.",
        ),
        ("The son of the mayor, who was drunk, crashed.", "The son of the mayor crashed."),
        ("Passengers who refused the test were removed.", None),
        ("The mayor, Ann Lee, resigned.", None),
        ("A town, wrote Lee, is its people.", None),
        ("The firm moved to Austin, Texas, in 2019.", None),
        ('He said, "The bridge, which opened in 1932, is unsafe."', None),
    ],
)
def test_the_main_clause_loses_only_asides(parse, text, main):
    kept = main_clause(parse(text))
    assert (kept and render(parse(text), kept)[0]) == main
