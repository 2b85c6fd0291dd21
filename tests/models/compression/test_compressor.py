import math
import re
from dataclasses import replace

import pytest
from faithful_cases import CASES

from treepress.models.compression.compressor import load_compressor
from treepress.models.compression.settings import COMPRESSORS, CompressionSettings
from treepress.models.errors import TreepressError

LONG = (
    "On Monday, the regional airline, which was founded in 1998, finally bought an elderly "
    "turboprop (its ninth) from a rival in Bergen after a lengthy auction, officials said."
)
SHORT = "The firm now relies on coal."
SENTENCES = [
    LONG,
    "The ferry -- a rusty, noisy vessel -- reached the island on Sunday , two hours late .",
    "The 🚢 firm—once a family business—didn’t pay $2 1/2 million in 1990–95, café owners said.",
]


def compress(sentence, **settings):
    return load_compressor(CompressionSettings(**settings)).compress(sentence)


def letters(text):
    return re.findall(r"\w+", re.sub(r"\ban\b", "a", text.lower()))


@pytest.mark.parametrize("lexical", [True, False])
@pytest.mark.parametrize("compressor", COMPRESSORS)
def test_every_compressor_gives_ranked_texts_that_trace_to_the_source(parse, compressor, lexical):
    found = compress(parse(LONG), compressor=compressor, lexical=lexical, n_best=8)
    assert [c.score for c in found] == sorted((c.score for c in found), reverse=True)
    assert len({tuple(letters(c.text)) for c in found}) == 8
    assert len(found[0].text) < len(LONG)
    for each in found:
        assert letters(each.text) == letters(" ".join(LONG[a:b] for a, b in each.kept))


@pytest.mark.parametrize("text", SENTENCES)
def test_a_limit_gives_the_best_that_fits_or_else_the_shortest(parse, text):
    sentence = parse(text)
    unlimited = compress(sentence, n_best=100, rules="paper")
    shortest = len(compress(sentence, max_words=1, rules="paper")[0].text.split())
    assert shortest <= min(len(c.text.split()) for c in unlimited)
    for limit in range(1, len(text.split()) + 1, 2):
        found = compress(sentence, max_words=limit, n_best=3, rules="paper")
        for each in found:
            assert len(each.text.split()) <= max(limit, shortest)
            assert each.over_limit == (limit < shortest)
        if fitting := [c for c in unlimited if len(c.text.split()) <= limit]:
            assert found[0] == fitting[0]


@pytest.mark.parametrize("text", SENTENCES)
def test_with_the_judge_a_limit_is_met_if_it_can_be_and_else_no_risk_is_taken(parse, text):
    sentence = parse(text)
    (usual,) = compress(sentence)
    limits = range(1, len(text.split()) + 1)
    found = {limit: compress(sentence, max_words=limit)[0] for limit in limits}
    shortest = min(len(each.text.split()) for each in found.values())
    for limit, each in found.items():
        assert each.over_limit == (limit < shortest) == (len(each.text.split()) > limit)
        assert len(each.text.split()) <= len(usual.text.split())
        assert each == usual or limit < len(usual.text.split())
    assert found[1].risk <= found[shortest].risk


def test_past_what_the_style_would_cut_a_limit_is_reached_at_little_risk(parse):
    sentence = parse(LONG)
    (usual,) = compress(sentence)
    found = compress(sentence, max_words=len(usual.text.split()) - 1, n_best=50)
    assert not found[0].over_limit
    assert found[0].risk < min(c.risk for c in found) + 0.05 < max(c.risk for c in found)


@pytest.mark.parametrize("rules", ["default", "none"])
def test_risk_is_nil_for_the_source_and_high_for_a_broken_text(parse, rules):
    found = {c.text: c.risk for c in compress(parse(SHORT), rules=rules, n_best=100)}
    assert found[SHORT] == 0
    assert 0 < found["The firm relies on coal."] < 0.15
    if rules == "none":
        assert found["The firm now relies."] > 0.5 < found["The now relies on coal."]
    else:
        assert "The firm now relies." not in found


@pytest.mark.parametrize("settings", [{}, {"max_words": 8}, {"rules": "none"}, {"solver": "pulp"}])
def test_a_phrase_to_keep_is_in_every_compression(parse, settings):
    phrases = ("FOUNDED  in 1998", "Bergen")
    assert "founded in 1998" not in compress(parse(LONG), **settings)[0].text
    for each in compress(parse(LONG), keep=phrases, n_best=3, **settings):
        assert "founded in 1998" in each.text
        assert "Bergen" in each.text


def test_a_phrase_to_keep_is_whole_words(parse):
    assert compress(parse(LONG), keep=("found", "Oslo")) == compress(parse(LONG))


@pytest.mark.parametrize("keep", [("",), ("...",), (3,), None])
def test_a_phrase_to_keep_needs_a_word(keep):
    with pytest.raises(TreepressError, match="give phrases"):
        CompressionSettings(keep=keep)


def test_a_limit_may_be_met_by_the_wider_rules(parse):
    sentence = parse("The driver was arrested and charged with fraud.")
    assert compress(sentence, max_words=6, keep=("fraud",))[0].text == (
        "The driver was charged with fraud."
    )


def test_inline_code_gets_no_capital(parse):
    found = compress(parse("`make test` runs all the checks in the project."), n_best=5)
    assert {each.text[:11] for each in found} == {"`make test`"}


def test_headlines_are_shorter(parse):
    sentences = [parse(case["text"]) for case in CASES]
    written, headline = (
        sum(len(compress(sentence, style=style)[0].tokens) for sentence in sentences)
        for style in ("written", "headline")
    )
    assert headline < 0.95 * written


def test_no_output_loses_its_last_stop_or_the_comma_before_its_speaker(parse):
    texts = [case["text"] for case in CASES] + [
        "The firm opened two plants in the U.S.",
        "The abbey was founded by monks in 1142.[3]",
        'The old mill closed after a fire that the owner called "a disaster."',
        "The dam may fail within a week of heavy rain, the rebels claimed on Monday.",
        "The dam will hold until the spring, when it thaws, claims the builder, Ann Lee.",
    ]
    for text in texts:
        for each in compress(parse(text), n_best=30, rate=0.7):
            assert re.search(r'[.?!]["”’]?(\[3\])?$', each.text) or text[-1] not in '."]', each.text
            if text.startswith("The dam "):
                assert re.search(r", (the rebels claimed|claims)", each.text), each.text


def test_the_tighter_of_rate_and_words_holds(parse):
    sentence, words = parse(LONG), math.floor(0.4 * len(LONG.split()))
    assert compress(sentence, rate=0.4, max_words=99) == compress(sentence, max_words=words)
    assert compress(sentence, rate=1, max_words=words) == compress(sentence, rate=0.4)


@pytest.mark.parametrize("settings", [{}, {"rate": 0.5}, {"rules": "paper"}, {"compressor": "crf"}])
def test_both_solvers_agree_on_a_real_sentence(parse, settings):
    found = [
        compress(parse(LONG), n_best=2, solver=solver, **settings) for solver in ("dp", "pulp")
    ]
    assert found[0] == found[1]


def test_a_failed_parse_leaves_its_sentence_whole(parse):
    sentence = parse(LONG)
    flat = " ".join(f"(XX w{index})" for index in range(len(sentence)))
    (found,) = compress(replace(sentence, brackets=f"(X {flat})"), max_words=5, n_best=3)
    assert (found.text, found.kept, found.over_limit) == (LONG, ((0, len(LONG)),), True)


def test_a_sentence_with_no_words_stays_as_it_is(parse):
    assert [c.text for c in compress(parse("... !"))] == ["... !"]


def test_a_boost_keeps_a_word_and_counts_in_the_score(parse):
    sentence = parse(LONG)
    compressor = load_compressor(CompressionSettings(style="headline"))
    boosts = [100 * (word == "1998") for word in sentence.words]
    (plain,), (boosted,) = compressor.compress(sentence), compressor.compress(sentence, boosts)
    assert "1998" not in plain.text
    assert "1998" in boosted.text
    (doubled,) = compressor.compress(sentence, [2 * boost for boost in boosts])
    assert doubled.score == pytest.approx(boosted.score + 100)


@pytest.mark.parametrize(
    "wrong",
    [
        {"rate": 0},
        {"rate": math.nan},
        {"max_words": 0},
        {"max_words": "5"},
        {"n_best": 2.5},
        {"n_best": 101},
        {"style": "poem"},
    ],
)
def test_settings_out_of_range_are_refused(wrong):
    with pytest.raises(TreepressError, match="choose"):
        CompressionSettings(**wrong)
