import hashlib
import json
import re

import pycrfsuite
import pytest

from treepress.models.clauses.detector import detector_version, find_clauses
from treepress.models.clauses.finding.chart import Chart
from treepress.models.clauses.finding.span_features import openings
from treepress.models.clauses.paper import crf
from treepress.models.clauses.paper.baselines import dapr, rc1
from treepress.models.clauses.paper.signs import find_signs
from treepress.models.clauses.records import Extent, Label
from treepress.models.clauses.stored import METHODS, ClauseModel, load_model
from treepress.models.clauses.training import train_detector
from treepress.models.english.set_off import is_set_off
from treepress.models.errors import TreepressError
from treepress.models.records import Span
from treepress.models.syntax.parse import Parse


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "The bridge, which opened in 1932, carries trains.",
            [("which opened in 1932", "relative", False, "The bridge")],
        ),
        (
            "He was stopped by a cyclist who called the police.",
            [("who called the police", "relative", True, "a cyclist")],
        ),
        (
            "Lisbon, the capital of Portugal, lies on the Tagus.",
            [("the capital of Portugal", "nominal", False, "Lisbon")],
        ),
        ("The pipes made of lead are old.", [("made of lead", "verbal", True, "The pipes")]),
        (
            "Ann Lee, 58, of Leeds, was fined.",
            [
                ("58", "adjectival", False, "Ann Lee"),
                ("of Leeds", "prepositional", False, "Ann Lee"),
            ],
        ),
        (
            "The mill, which was built by Tom Reed, a local engineer, closed in May.",
            [
                ("which was built by Tom Reed, a local engineer", "relative", False, "The mill"),
                ("a local engineer", "nominal", False, "Tom Reed"),
            ],
        ),
        (
            "She met the owner of the shop, who was ill.",
            [("who was ill", "relative", False, "the owner of the shop")],
        ),
        (
            "She met the owner of the shop, which was closed.",
            [("which was closed", "relative", False, "the shop")],
        ),
        ("The stall sells apples, pears, and plums.", []),
        ("The firm moved to Austin, Texas, in 2019.", []),
        ("It opened on March 9, 2014, in Leeds.", []),
        ("They will meet at the White House, a spokesman said.", []),
        ("Yes", []),
        ("...", []),
    ],
)
def test_kind_restriction_and_head(parse, text, expected):
    clauses = find_clauses(parse(text))
    assert [(c.text, c.kind, c.restrictive, text[slice(*c.head)]) for c in clauses] == expected
    assert all(text[c.start : c.end] == c.text for c in clauses)


@pytest.mark.parametrize(
    ("text", "set_off"),
    [
        ("Men who smoke left.", False),
        ("Men, who smoke, left.", True),
        ("Men (who smoke) left.", True),
        ("Men — who smoke — left.", True),
        ('Men, "who smoke," left.', True),
    ],
)
def test_set_off(parse, text, set_off):
    assert is_set_off(parse(text), parse(text).words.index("who")) == set_off


def test_signs_are_labelled_from_the_parse(parse):
    chart = Chart(parse("Lee, a nurse, met the mayor, who sells apples and pears."))
    signs = [(" ".join(chart.forms[a : b + 1]), label) for a, b, label in find_signs(chart)]
    assert signs == [(",", "SSMN"), (",", "ESMN"), (", who", "SSEV"), ("and", "CMN")]


@pytest.mark.parametrize(
    ("text", "by_rc1", "by_dapr"),
    [
        ("The officer, Tom Reed, announced the merger.", ["Tom Reed"], ["Tom Reed"]),
        ("The mill, which employed 800 people, closed.", [], ["which employed 800 people"]),
        ("He was chased by a man who saw the theft.", [], ["who saw the theft"]),
        ("The stall sells apples, pears, and plums.", ["pears"], []),
        ("The court heard that Khattab, 25, made a mistake.", ["25"], ["25"]),
    ],
)
def test_baselines(parse, text, by_rc1, by_dapr):
    chart = Chart(parse(text))
    for rule, expected in ((rc1, by_rc1), (dapr, by_dapr)):
        assert [text[slice(*chart.parse.span(*e))] for e in rule(chart)] == expected


@pytest.fixture(scope="module")
def corpus(parse):
    """Only clauses with "who" are marked, so a model must learn to leave "which" alone."""
    sentences = []
    for noun in ("nurse", "farmer", "pilot", "judge", "baker", "clerk"):
        for clause in ("who left early", "who owns a boat", "which closed in May"):
            text = f"The {noun}, {clause}, won a prize."
            span = Span(text.index(clause), text.index(", won"))
            sentences.append((parse(text), [Label(span, None, None)] * ("who" in clause)))
    return sentences


@pytest.mark.parametrize("method", METHODS)
def test_a_trained_model_follows_its_corpus(parse, corpus, method):
    model = train_detector(corpus, method).to_bytes()
    found = find_clauses(parse("The mayor, who owns a farm, won a seat."), model)
    assert [clause.text for clause in found] == ["who owns a farm"]
    assert find_clauses(parse("The mill, which closed in June, won a prize."), model) == []
    assert train_detector(corpus[::-1], method).to_bytes() == model
    assert detector_version(model) != detector_version()


def test_our_viterbi_agrees_with_crfsuite(parse, corpus, tmp_path):
    examples = [(Chart(p), [Extent(3, len(p) - 6)] if labels else []) for p, labels in corpus]
    weights = crf.train_crf(examples, "E")
    trainer = pycrfsuite.Trainer(params=crf.TRAINING, verbose=False)
    for chart, gold in examples:
        trainer.append(crf.token_features(chart, "E"), crf.iob2(gold, chart.size))
    trainer.train(str(tmp_path / "model"))
    tagger = pycrfsuite.Tagger()
    tagger.open(str(tmp_path / "model"))
    for text in ("The cook, who owns 2 1/2 boats, won a prize.", "The man, who left at 1:30, won."):
        chart = Chart(parse(text))
        chunks = crf.chunks(tagger.tag(crf.token_features(chart, "E")))
        assert chunks
        assert crf.tag_modifiers(chart, "E", weights) == [chart.trimmed(*c) for c in chunks]


def test_an_opening_below_the_floor_is_passed_over(parse, corpus):
    weights = train_detector(corpus).weights
    sentence = parse("The mayor, who owns a farm, won a seat.")
    for floor, count in ((-100.0, 1), (100.0, 0)):
        model = ClauseModel("spans", weights | {"floor": floor}).to_bytes()
        assert len(find_clauses(sentence, model)) == count


def test_the_features_of_format_1_do_not_change():
    """A stored model names its features, so any change to them would alter what it finds."""
    text = 'Lee , a nurse , met " men " who sell jam and tea — made here .'
    tags = "NNP , DT NN , VBD `` NNS '' WP VBP NN CC NN : VBN RB ."
    heads = (5, 0, 3, 0, 0, -1, 7, 5, 7, 10, 7, 10, 11, 11, 11, 11, 15, 5)
    relations = "nsubj punct det appos punct root punct dobj punct nsubj rcmod dobj cc conj"
    brackets = (
        "(ROOT (S (NP (NP (NNP Lee)) (, ,) (NP (DT a) (NN nurse)) (, ,)) (VP (VBD met) (NP (NP "
        "(`` ``) (NNS men) ('' '')) (SBAR (WHNP (WP who)) (S (VP (VBP sell) (NP (NP (NN jam) "
        "(CC and) (NN tea)) (: --) (VP (VBN made) (ADVP (RB here))))))))) (. .)))"
    )
    starts, ends = zip(*(match.span() for match in re.finditer(r"\S+", text)), strict=True)
    columns = tags, text, "PERSON" + " O" * 17
    parse = Parse(
        text,
        starts,
        ends,
        *(tuple(column.split()) for column in columns),
        heads,
        tuple(f"{relations} punct vmod advmod punct".split()),
        brackets,
    )
    chart = Chart(parse)
    spans = [(first, own, list(endings)) for first, own, endings in openings(chart)]
    features = json.dumps([spans, crf.token_features(chart, "E")]).encode()
    assert hashlib.sha256(features).hexdigest()[:12] == "474684a17595"


def test_training_needs_a_modifier(parse):
    with pytest.raises(TreepressError, match="no modifier is marked"):
        train_detector([(parse("It rained."), [])])


def stored(**changes):
    return json.dumps(json.loads(ClauseModel("spans", {"a": 1.0}).to_bytes()) | changes).encode()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is not a treepress clause detector"),
        (b"\x80\x04\x95pickle", "is not a treepress clause detector"),
        (stored(format="other"), "is not a treepress clause detector"),
        (stored(format_version=2), "has format 2.*upgrade"),
        (stored(method="forest"), "damaged"),
        (stored(weights={"a": "1"}), "damaged"),
        (stored(weights={"a": float("nan")}), "damaged"),
    ],
)
def test_a_model_that_cannot_be_used_is_refused(content, message):
    with pytest.raises(TreepressError, match=message):
        load_model(content)
