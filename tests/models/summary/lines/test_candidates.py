import re

import pytest
from faithful_cases import CASES, breaches
from topics import STORM, article, articles, offer, picks

from treepress.models.english.reading import read_sentence
from treepress.models.summary.lines.context import Context
from treepress.models.summary.lines.needs import after
from treepress.models.summary.prices import load_prices, priced

LEAD = "Mayor Ann Tolliver said that a storm wrecked a ferry and a crane in Kelmouth harbour."
PREVIOUS = after("doc0", 1)


def whole(parse, text, **settings):
    """The uncut line of a document's third sentence."""
    topic = articles([[LEAD, "A witness spoke to reporters in the town.", text], *STORM[1:]])
    return offer(parse, topic, "doc0", 2, words=40, **settings).candidates[0]


@pytest.mark.parametrize(
    ("text", "need"),
    [
        ("He closed Kelmouth harbour for a week.", f"person-{PREVIOUS}"),
        ("A storm wrecked her boat in Kelmouth.", f"person-{PREVIOUS}"),
        ("They closed Kelmouth harbour for a week.", PREVIOUS),
        ("The navy insists that they were in Kelmouth.", PREVIOUS),
        ("It closed Kelmouth harbour for a week.", PREVIOUS),
        ("Such delays have cost Kelmouth a fortune.", PREVIOUS),
        ("Other ports near Kelmouth stayed open all week.", PREVIOUS),
        ("Kelmouth harbour closed on the same day.", PREVIOUS),
        ("The dramatic move angered many in Kelmouth.", PREVIOUS),
        ("The 18-year-old was rescued near Kelmouth.", f"person-{PREVIOUS}"),
        ("A bigger problem for Kelmouth is the cost of fuel.", PREVIOUS),
        ("The five were rescued near Kelmouth.", PREVIOUS),
        ("The crane, which was new, fell into Kelmouth harbour.", "thing:crane"),
        ("The first shaking took place at noon in Kelmouth.", "document:doc0"),
        ("The Crane fell into Kelmouth harbour.", "thing:crane"),
        ("The man was rescued near Kelmouth.", PREVIOUS),
        ("The witness was rescued near Kelmouth.", "thing:wit:doc0"),
        ("Tolliver closed Kelmouth harbour for a week.", "person:Tolliver"),
        ("Mrs. Tolliver closed Kelmouth harbour for a week.", "person:Tolliver"),
        ("The crane fell into Kelmouth harbour.", "thing:crane"),
        ("Prices rose by a tenth in April.", "document:doc0"),
        ("Kelmouth harbour is all that we have.", "speaker"),
        ("Yes, Kelmouth harbour has closed.", PREVIOUS),
        ("Others fled Kelmouth harbour on foot.", PREVIOUS),
        ("In doing so, Kelmouth lost its fleet.", PREVIOUS),
        ("The harbour crane fell into the sea at Kelmouth.", "thing:crane"),
        ("Kelmouth council announced the plan.", "substance"),
        ("Kelmouth council issued a statement on Friday.", "substance"),
        ("Kelmouth harbour has taken the following steps.", "page"),
        ("Boats on a quay in Kelmouth after a storm.", "picture"),
        ("News that a storm had closed Kelmouth harbour.", "picture"),
        ("Crowds cheered at Kelmouth harbour A ferry has been found.", "picture"),
        ("Boats have been lost in recent days Divers have searched Kelmouth harbour.", "picture"),
        ("A guest of Ann Tolliver in Kelmouth, she had left early.", f"person-{PREVIOUS}"),
        ("A ferry leaves Kelmouth harbour on March 28, 2007.", "picture"),
    ],
)
def test_what_a_line_needs(parse, text, need):
    assert need in whole(parse, text).needs


@pytest.mark.parametrize(
    "text",
    [
        "Ann Tolliver said that she would close Kelmouth harbour.",
        "Mayor Tolliver closed Kelmouth harbour for a week.",
        "Fishermen in Kelmouth said that they had lost their boats.",
        "In its report, a bank blamed Kelmouth harbour.",
        "Kelmouth has lost ten boats this year.",
        "Large ports such as Kelmouth closed for a week.",
        "The government closed Kelmouth harbour for a week.",
        "The crane of Kelmouth harbour fell into the sea.",
        'Northline told Kelmouth that "we are sorry" on Friday.',
    ],
)
def test_a_line_that_stands_alone(parse, text):
    assert whole(parse, text).needs == set()


def test_a_full_name_and_a_noun_are_given_to_later_lines(parse):
    assert {"person:Tolliver", "thing:crane"} <= whole(parse, LEAD.replace("storm", "x y z")).gives
    assert "person:Tolliver" not in whole(parse, "Tolliver closed Kelmouth harbour again.").gives


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("But a storm closed Kelmouth harbour.", "A storm closed Kelmouth harbour."),
        ("In addition, ferries left Kelmouth late.", "Ferries left Kelmouth late."),
        ("Ferries, however, left Kelmouth late.", "Ferries left Kelmouth late."),
        ("Ferries, for example, left Kelmouth late.", "Ferries left Kelmouth late."),
        ("Ferries left Kelmouth late [1]–[11].", "Ferries left Kelmouth late."),
        ("Ferries left Kelmouth late. [17]", "Ferries left Kelmouth late."),
        ("Delays at Kelmouth are described in [3].", None),
        ("Ferries also left Kelmouth late.", "Ferries left Kelmouth late."),
        ("Ferries left Kelmouth harbour earlier today.", "Ferries left Kelmouth harbour."),
        ("A man was today fined in Kelmouth.", "A man was fined in Kelmouth."),
        ("Ferries left ``on time'' from Kelmouth.", 'Ferries left "on time" from Kelmouth.'),
        ("Kelmouth shut, the navy said here Monday.", "Kelmouth shut, the navy said."),
        ("Police said on Friday that Kelmouth was safe.", "Police said that Kelmouth was safe."),
        ('Kelmouth said that "the sea won today" at noon.', None),
        ("So far ten boats have sunk in Kelmouth.", None),
        ("In addition to boats, Kelmouth lost a crane.", None),
        ("Kelmouth harbour will not open today.", None),
        ("Kelmouth harbour stays shut until tomorrow.", None),
        ("Kelmouth told USA Today about a storm.", None),
    ],
)
def test_words_that_tie_a_line_to_its_document_or_day_go(parse, text, expected):
    assert whole(parse, text).line.text == (expected or text)


def test_the_only_document_speaks_for_itself(parse):
    text = "The inquiry heard that we had ignored three warnings."
    assert not offer(parse, [article([text, *STORM[0]])], "a", 0, words=20).candidates[0].needs


def test_today_stays_when_the_topic_has_one_day(parse):
    text = "Ferries left Kelmouth harbour today."
    assert offer(parse, [article([text], day=1)], "a", 0).candidates[0].line.text == text


@pytest.mark.parametrize("n_best", [1, 3])
def test_compressions_are_few_distinct_and_ranked(parse, n_best):
    found = offer(parse, articles(), "doc0", 1, n_best=n_best)
    scores = [each.score for each in found.compressions]
    assert 1 <= len({each.text for each in found.compressions}) == len(scores) <= n_best
    assert scores == sorted(scores, reverse=True)


def test_a_main_clause_is_on_offer_and_pays_for_its_cut(parse):
    uncut, *others = offer(parse, articles(), "doc0", 1, n_best=20).candidates
    main = "Mayor Ann Tolliver has asked the region for emergency aid."
    cut = next(each for each in others if each.line.text == main)
    prices = load_prices().traits._replace(outcome=0)
    assert cut.bonus - priced(cut.traits, prices) < uncut.bonus - priced(uncut.traits, prices)


def test_a_pronoun_whose_antecedent_was_cut_can_have_no_other(parse):
    text = "Ann Tolliver closed Kelmouth harbour, and she sold the ferry."
    pick = next(each for each in picks(articles([[LEAD, text], *STORM])) if each.text == text)
    s = read_sentence(parse(text))
    context = Context(s, pick)
    assert "antecedent" not in context.needs(s.words)
    assert "antecedent" in context.needs(s.words[-4:])


def test_no_version_loses_the_year_of_its_event(parse):
    text = "In January 1994, a storm closed Kelmouth harbour, which had been full of fishing boats."
    found = offer(parse, articles([[text], *STORM]), "doc0", 0, n_best=20, words=20).candidates
    assert len(found) > 1
    assert all("1994" in each.line.text for each in found)


def test_no_compressor_leaves_sentences_whole(parse):
    found = offer(parse, articles(), "doc1", 1, compressor="none")
    assert [each.line.text for each in found.candidates] == [STORM[1][1]]
    assert found.compressions == ()
    assert after("doc1", 0) in found.candidates[0].needs


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['why']}: {case['with']}")
def test_meaning_holds_in_every_line_on_offer_at_any_budget(parse, case):
    topic = articles([[case["text"]], ["Click here to sign up."]])
    for words in (4, 8, 12, 100):
        found = offer(parse, topic, "doc0", 0, words=words, n_best=10).candidates
        plain = case | {"keep": [re.sub("``|''", '"', phrase) for phrase in case["keep"]]}
        assert breaches(plain, [each.line.text for each in found]) == []


def test_a_line_of_another_day_keeps_its_day(parse):
    text = "A second storm, which nobody had forecast, closed Kelmouth harbour again on Friday."
    found = offer(parse, articles([*STORM, [text]]), "doc3", 0).candidates
    assert len(found) > 1
    assert "on Friday" in min(found, key=lambda each: -each.bonus).line.text
    assert "on Friday" in found[0].line.text


@pytest.mark.parametrize(
    ("text", "particular"),
    [
        ("Kelmouth harbour lets the navy land fuel, food and other supplies at its quay.", "food"),
        ("Last week, a minister posted a photo of her visit to Kelmouth harbour.", "Last week"),
        (
            "Kelmouth harbour faces a hard choice: it must close for a year or lose its pier.",
            "pier",
        ),
        ("A guard at Kelmouth harbour was fatally injured during the storm.", "fatally"),
        ("The storm has cost Kelmouth harbour two million euros, police said.", "police"),
    ],
)
def test_the_best_lines_keep_their_particulars(parse, text, particular):
    found = offer(parse, articles([*STORM, [text]], days=0), "doc3", 0, words=60).candidates
    assert all(particular in each.line.text for each in found if each.bonus > found[0].bonus - 4)


@pytest.mark.xfail(strict=True, reason="a weekday that is still right costs nothing more to cut")
def test_the_best_cut_of_another_days_line_keeps_its_day(parse):
    text = "A second storm, which nobody had forecast, closed Kelmouth harbour again on Friday."
    found = offer(parse, articles([*STORM, [text]]), "doc3", 0).candidates
    assert "on Friday" in found[1].line.text
