import json
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from treepress.models.clauses.simplifier import simplify
from treepress.models.english.rewriting import ADDED_WORDS
from treepress.models.errors import TreepressError

MANUAL = (Path(__file__).parents[3] / "docs" / "simplify.md").read_text(encoding="utf-8")


def cases(*names):
    return [
        json.loads(line)
        for name in names
        for line in Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    ]


def each(found):
    return pytest.mark.parametrize("case", found, ids=lambda case: case["text"])


def check(case, texts):
    """A case gives the whole result in `texts`, or in `never` what no result may say."""
    if "texts" in case:
        assert list(texts) == case["texts"]
    else:
        assert set(texts).isdisjoint(case["never"])


def words(text):
    return re.findall(r"[^\W_]+", text.lower())


@each(cases("simplify.jsonl", "clauses.jsonl"))
def test_cases(parse, case):
    check(case, simplify(parse(case["text"])).texts)


@each(cases("modifiers.jsonl"))
def test_modifiers(parse, case):
    check(case, simplify(parse(case["text"]), split="modifiers").texts)


def misparsed(case):
    return pytest.param(case, marks=pytest.mark.xfail(strict=True, reason=case["cause"]))


@each([*map(misparsed, cases("misparsed.jsonl"))])
def test_sentences_that_the_parser_or_the_judge_gets_wrong(parse, case):
    check(case, simplify(parse(case["text"]), split=case["split"]).texts)


def test_the_papers_scope_leaves_joined_clauses_alone(parse):
    text = "The mill, which opened in 1850, closed in May, and the town shrank."
    assert simplify(parse(text), split="modifiers").texts == (
        "The mill closed in May, and the town shrank.",
        "The mill opened in 1850.",
    )
    assert len(simplify(parse(text)).texts) == 3


def test_an_unknown_scope_is_refused(parse):
    with pytest.raises(TreepressError, match="split must be 'all' or 'modifiers', not 'some'"):
        simplify(parse("It rained."), split="some")


def test_nothing_is_left_to_split(parse):
    texts = [text for case in cases("clauses.jsonl") for text in case.get("texts", [])]
    # What "this" points back to, and what it says of that, stay in one piece on purpose.
    for text in [text for text in texts if "this " not in text.lower()]:
        assert simplify(parse(text)).texts == (text,)


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        (
            "The 🎉 report, which the council rejected, blamed Zoë.",
            [["The 🎉 report", "blamed Zoë."], ["the council rejected", "The 🎉 report"]],
        ),
        (
            "The storm hit the coast, flooding forty homes.",
            [["The storm hit the coast"], ["flooding forty homes."]],
        ),
        (
            "Police said the driver left the car and hid in a barn.",
            [["Police said the driver left the car"], ["Police said the driver", "hid in a barn."]],
        ),
    ],
)
def test_kept_spans_come_in_the_order_of_their_use(parse, text, pieces):
    result = simplify(parse(text))
    assert [[text[start:end] for start, end in kept] for kept in result.kept] == pieces


@pytest.mark.parametrize("text", ["It  rained", "...", "Yes", "(", "and, which"])
def test_an_unsplit_sentence_is_kept_whole(parse, text):
    result = simplify(parse(text))
    assert (result.texts, result.kept) == ((text,), (((0, len(text)),),))


def test_the_manuals_examples_are_true(parse):
    rows = [line.strip("| ").split(" | ") for line in MANUAL.splitlines() if line.endswith(" |")]
    examples = [[cell for cell in row if cell[-1] in ".?"] for row in rows]
    assert sum(map(bool, examples)) > 40
    for example in filter(None, examples):
        assert " ".join(simplify(parse(example[0])).texts) == example[-1]


def test_the_manual_lists_the_added_words():
    table = MANUAL.partition("## Added words")[2].partition("\n## ")[0]
    assert set(re.findall(r"`(\S+)`", table)) - {"kept"} == ADDED_WORDS


def test_corenlp_parses_give_the_same_or_less(corenlp):
    some, split = cases("simplify.jsonl")[13:], 0
    for case in some:
        texts = simplify(corenlp.parse(case["text"])).texts
        if texts != (case["text"],):
            check(case, texts)
            split += "texts" in case
    assert split >= 0.7 * sum(len(case.get("texts", ())) > 1 for case in some) > 0


NOUNS = ["the farmer", "a nurse", "Ann Lee", "two engineers", "the old bridge", "Acme Corp.", "Zoë"]
MODIFIERS = [
    *[""] * 6,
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
OPENINGS = [
    *[""] * 4,
    "On Friday, ",
    "Police said ",
    "If it rains, ",
    "According to the report, ",
    "Although the harvest was poor, ",
    "After leaving the navy, ",
    "Born in Leeds, ",
]
VERBS = ["thanked", "has met", "was photographed with", "will visit", "did not help"]
JOINTS = [" and ", ", but ", "; ", " because ", ", while ", ", so ", " or "]
ENDINGS = [
    *[""] * 3,
    " last week",
    ", officials said",
    ", causing long delays",
    ", earning a medal",
    ", which annoyed the board",
    " and paid the bill",
    " before joining the club",
]
# A pronoun gives way to its noun, an article to another, and a conjunction to a stop or a link.
REPLACED = {"who", "whom", "whose", "which", "that", "where", "the", "a", "an", "of"} | {
    "and",
    "although",
    "because",
    "while",
}
PARTICIPLES = {
    "causing": {"caused", "causes", "cause"},
    "earning": {"earned", "earns", "earn"},
    "leaving": {"left"},
    "joining": {"joined"},
}
phrases = st.tuples(st.sampled_from(NOUNS), st.sampled_from(MODIFIERS)).map("".join)


@st.composite
def sentences(draw):
    def clause():
        return f"{draw(phrases)} {draw(st.sampled_from(VERBS))} {draw(phrases)}"

    text = draw(st.sampled_from(OPENINGS)) + clause()
    if draw(st.booleans()):
        text += draw(st.sampled_from(JOINTS)) + clause()
    text = (text + draw(st.sampled_from(ENDINGS))).rstrip(",— ") + "."
    text = re.sub(r"(?:,| —)(?=[,;])", "", text).replace("..", ".")
    return text[0].upper() + text[1:]


def untraced(text, result):
    traced = {place for kept in result.kept for span in kept for place in range(*span)}
    return set(words("".join(" " if place in traced else c for place, c in enumerate(text))))


def test_no_content_word_is_lost_or_invented(parse):
    split = []
    participle_of = {form: word for word, forms in PARTICIPLES.items() for form in forms}
    added = ADDED_WORDS | {"s"}

    @settings(max_examples=400, derandomize=True, deadline=None, database=None)
    @given(sentences())
    def holds(text):
        result = simplify(parse(text))
        split.append(len(result.texts) > 1)
        assert untraced(text, result) <= REPLACED
        for new, kept in zip(result.texts, result.kept, strict=True):
            cut = words(" ".join(text[start:end] for start, end in kept))
            said = [word if word in cut else participle_of.get(word, word) for word in words(new)]
            assert not Counter(cut) - Counter(said)
            assert [w for w in said if w not in added] == [w for w in cut if w not in added]
            assert new.count("(") == new.count(")")
            assert new.count('"') % 2 == 0
            assert not re.search(r"^[^\w\"]|[,—]\s*[,.]", new)

    holds()
    assert sum(split) > len(split) / 3


def test_a_wrong_parse_still_loses_no_content_word(parse):
    random, split = Random(0), 0
    parses = [parse(case["text"]) for case in cases("simplify.jsonl", "clauses.jsonl")]
    relations = sorted({each for p in parses for each in p.relations} - {"root", "punct"})
    tags = sorted({tag for p in parses for tag in p.tags if tag.isalpha()})
    for right in parses * 10:
        columns = {"relations": list(right.relations), "tags": list(right.tags)}
        for name, choices in (("relations", relations), ("tags", tags)):
            token = random.randrange(len(right))
            if right.relations[token] not in ("root", "punct"):
                columns[name][token] = random.choice(choices)
        result = simplify(replace(right, **{name: tuple(c) for name, c in columns.items()}))
        assert untraced(right.text, result) <= REPLACED | {"he", "with", "since"}
        split += len(result.texts) > 1
    assert split > len(parses)
