"""What the default rules forbid, and what they must still allow."""

from itertools import product

import pytest
from faithful_cases import CASES, breaches, holds

from treepress.models.compression.compressor import load_compressor
from treepress.models.compression.settings import STYLES, CompressionSettings

SETTINGS = {"rate": {"rate": 0.6}, **{style: {"style": style} for style in STYLES}}
OVERRATED = ("Microsoft said", "Former coach", "Police said")
UNDERRATED = {
    "rate": ("Sales fell", "en route."),
    "headline": (
        "Sales fell",
        "selling toys",
        "en route.",
        "in waters",
        "with energy",
        "to appear.",
        "treaty.",
        "an owned",
        "should come.",
        "in Europe",
        "of people",
    ),
}


def expect_failure(request, cause):
    request.applymarker(pytest.mark.xfail(strict=True, reason=cause))


def texts(sentence, **settings):
    return [c.text for c in load_compressor(CompressionSettings(**settings)).compress(sentence)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['why']}: {case['with']}")
def test_meaning_holds(parse, case):
    sentence = parse(case["text"])
    found = texts(sentence, n_best=100)
    for style in STYLES:
        found += texts(sentence, n_best=10, rate=0.6, style=style)
    assert any(holds(text, case["with"]) for text in found)
    assert breaches(case, found) == []


def test_the_cases_do_fail_without_the_rules(parse):
    broken = {
        case["why"]
        for case in CASES
        for rate, style in product((0.4, 0.8), STYLES)
        if breaches(
            case, texts(parse(case["text"]), n_best=100, rules="none", rate=rate, style=style)
        )
    }
    assert broken == {case["why"] for case in CASES}


HARMLESS = [
    ("The bridge, which opened in 1932, carries trams.", "The bridge carries trams."),
    ("The driver, 58, was taken to hospital.", "The driver was taken to hospital."),
    ("However, the firm sold its fleet on Monday.", "The firm sold its fleet."),
    ("A barn collapsed in the storm, police said.", "A barn collapsed in the storm."),
    (
        "Microsoft said on Friday it will close two offices.",
        "Microsoft will close two offices.",
    ),
    ("Former coach Ann Lee bought an old farm.", "Ann Lee bought a farm."),
    ("The agency (founded in 1970) hired a pilot.", "The agency hired a pilot."),
    ("The crew fixed the mast and sailed home.", "The crew fixed the mast."),
    ("The road was closed, and the trains were late.", "The trains were late."),
    ("Police said a barn collapsed in the storm.", "A barn collapsed in the storm."),
    ("The city built a ramp to help older residents.", "The city built a ramp."),
]


@pytest.mark.parametrize(("source", "shorter"), HARMLESS)
def test_harmless_cuts_are_allowed(request, parse, source, shorter):
    if source.startswith(OVERRATED):
        expect_failure(request, "the judge puts the cut above the default's highest risk")
    assert shorter in texts(parse(source), n_best=100)


@pytest.mark.parametrize(("source", "shorter"), HARMLESS)
def test_harmless_cuts_are_allowed_under_a_limit(parse, source, shorter):
    assert shorter in texts(parse(source), n_best=100, max_words=len(shorter.split()))


@pytest.mark.parametrize(
    ("source", "misleading"),
    [
        ("A man was arrested after a fight at a pub.", "A man was arrested at a pub."),
        ("Sales in Asia fell sharply.", "Sales fell"),
        ("The nurse was charged but later cleared.", "The nurse was charged."),
        ("The mill closed, and she lost her job.", "She lost her job."),
        ("The minister said the policy is wrong.", "The policy is wrong."),
        ("The towns signed a pact in which Leeds pays the bill.", "a pact Leeds"),
        ("Ann Lee and Bob Ray met on Monday.", "Ann Lee met"),
        ("The trial lasted three weeks.", "The trial lasted."),
        ("The economy can grow faster, a bank official said Thursday.", "A bank official said"),
        ("He was charged with selling toxic toys.", "selling toys"),
        ("The jet was an Airbus en route from Rio to Paris.", "en route."),
        ("The ships waited in Iraqi waters.", "in waters"),
        ("The Center on Philanthropy published a survey.", "The Center published"),
        ("Crews are searching for and recovering debris.", "searching for."),
        ("The mayor completes one month in office today.", "completes in"),
        ("He pleaded innocent, but the jury found him guilty.", "He pleaded innocent."),
        ("The firm will power its shops with renewable energy.", "with energy"),
        ("The driver is going to appear before a court.", "to appear."),
        ("The crew had been inspecting, in line with the treaty, a ship from Oslo.", "treaty."),
        ("Before the race, which he won, Lee thanked his team.", "Which he won"),
        ("If convicted the drivers could face prison terms.", "If the drivers"),
        ("The mayor, along with her deputies, are refusing to leave.", "The mayor are"),
        ("The firm merged with a wholly owned subsidiary.", "an owned"),
        ("The union says targets should come later.", "should come."),
        ("The flood will cause problems for years to come.", "problems to come"),
        ("The petition has so far gathered over 100 signatures.", "gathered."),
        ("The team had two riders in the top ten.", "in the ten"),
        ("The flame belongs to the world and these actions are a disgrace.", "world are"),
        (
            "The party has joined the big league and should expect scrutiny, Lord Ash has said.",
            "league.",
        ),
        ("The city will be the first in southern Europe to host the fair.", "in Europe"),
        ("The torch was put out, then taken onto a bus.", "out, taken"),
        ("The firm sold $8 billion in bonds on Monday.", "billion."),
        ("The team won their 6th straight match on Tuesday.", "6th match"),
        ("The glamorous Ann Lee spoke about her new film.", "The Ann Lee"),
        ("Chennai, Feb 20 Actress Ann Lee, who also sings, has recorded a song.", "Chennai has"),
        ("The quake was centered in the Indian Ocean.", "centered."),
        ("The survey reported it reached a magnitude of 5.6.", "survey reached"),
        ("Migration is a key issue in the lives of young people.", "of people"),
        ("A bomb threat, which later proved false, closed the port.", "threat closed"),
        (
            "The aide deserves praise for all she did for the president, Minister Ann Lee said.",
            "praise.",
        ),
        ("Now that I have your attention, I have to admit that the plan failed.", "That I have"),
        ("Rich countries must help poor countries.", "Countries must"),
    ],
)
@pytest.mark.parametrize("settings", SETTINGS)
def test_misleading_cuts_are_not(request, parse, source, misleading, settings):
    if misleading in UNDERRATED.get(settings, ()):
        expect_failure(request, "the judge puts the cut below this setting's highest risk")
    found = texts(parse(source), n_best=100, **SETTINGS[settings])
    assert [text for text in found if misleading in text] == []


def test_the_printed_rules_keep_prepositions_and_times(parse):
    sentence = parse("The young crew repaired the mast in the harbour yesterday.")
    found = texts(sentence, n_best=100, rules="paper")
    assert "The crew repaired the mast in the harbour yesterday." in found
    assert all(holds(text, "in") and holds(text, "yesterday") for text in found)


@pytest.mark.parametrize(
    ("source", "word", "needed"),
    [
        ("Those sailors who knew the reef stayed ashore.", "knew", "sailors"),
        ("The clerk asked who signed the form.", "signed", "asked"),
        ("The pilot explained why the engine stopped.", "stopped", "explained"),
        ("The owners were sure that the roof leaked.", "sure", "leaked"),
        ("The crew fixed the mast and sailed home.", "and", "sailed"),
    ],
)
def test_the_printed_rules_on_clauses(parse, source, word, needed):
    found = texts(parse(source), n_best=100, rules="paper")
    assert any(holds(text, word) for text in found)
    assert breaches({"with": word, "keep": [needed]}, found) == []
