"""The wider rules for the lines of a summary. No judge takes part, but in the last tests."""

import numpy as np
import pytest
from faithful_cases import CASES, breaches

from treepress.models.compression.choices import Caution
from treepress.models.compression.compressor import load_compressor
from treepress.models.compression.pairs import align
from treepress.models.compression.settings import CompressionSettings
from treepress.models.cuts.lines import LineRules
from treepress.models.english.names import names_in
from treepress.models.english.reading import read_sentence
from treepress.models.english.rendering import Surface

NAMES = names_in(
    ["Mr Venn said Hu had left. The Bank said Norvik's and Lee's American cars were Prince's."]
)

ALLOWED = {
    "Ida Venn has resigned.": "Venn has resigned.",
    "The judge fined Mr Venn.": "The judge fined Venn.",
    "Hu Jintao left on Monday.": "Hu left.",
    "Norvik Steel Holdings Ltd has cut 200 jobs.": "Norvik has cut 200 jobs.",
    "Orvell Corp <ORV> has cut 200 jobs.": "Orvell has cut 200 jobs.",
    "Orvell <ORV> Corp has cut 200 jobs.": "Orvell has cut 200 jobs.",
    "Workers at Orvell Corp's <ORV> mill have struck.": "Workers at Orvell's mill have struck.",
    "The board rejected Norvik Steel Ltd's offer.": "The board rejected Norvik's offer.",
    "Norvik Steel Ltd said it has raised its offer.": "Norvik has raised its offer.",
    "Ida Venn said she will resign in May.": "Venn will resign in May.",
    "Police questioned Ida Venn, who says that the vote was rigged.": (
        "Ida Venn says the vote was rigged."
    ),
    "The mill, which employs 200 people, will close.": "The mill employs 200 people.",
    "A man was charged over a crash that killed two cyclists.": "A crash killed two cyclists.",
    "Shares fell after the talks broke down.": "The talks broke down.",
    "Ida Venn was criticised after she dismissed the judges.": "Venn dismissed the judges.",
    "The driver was arrested and charged with fraud.": "The driver was charged with fraud.",
    "The crew fixed the mast and sailed the boat home.": "The crew sailed the boat home.",
    "The bridge is shut; the ferry is running.": "The ferry is running.",
    "Critics said that the plan was late and the budget was spent.": (
        "Critics said the budget was spent."
    ),
    "The mayor, Ida Venn, opened the bridge.": "Ida Venn opened the bridge.",
    "The navy seized a total of 26 boats.": "The navy seized 26 boats.",
    "The two rival firms will merge.": "The firms will merge.",
    "Voter turnout was high.": "Turnout was high.",
    "The union announced today that the strike is over.": "The union announced the strike is over.",
}
FORBIDDEN = {
    "Hu Jintao left on Monday.": "Jintao left.",
    "Prince William has resigned.": "Prince has resigned.",
    "American Express has cut 200 jobs.": "American has cut 200 jobs.",
    "The mayor, Ida Venn, has resigned.": "The mayor, Venn, has resigned.",
    "A barn collapsed, police said.": "A barn collapsed.",
    "A barn collapsed, according to police.": "A barn collapsed.",
    "Ann Lee and Tom Lee have resigned.": "Lee and Lee have resigned.",
    "The Bank of England has cut rates.": "The Bank has cut rates.",
    '"Ida Venn has resigned," the clerk said.': '"Venn has resigned," the clerk said.',
    "Norvik Steel Ltd said it will win the contract.": "Norvik will win the contract.",
    "Norvik Steel Ltd said it did not pay the judges.": "Norvik did not pay the judges.",
    "Norvik Steel Ltd said it may raise its offer.": "Norvik may raise its offer.",
    "Norvik Steel Ltd denied it has raised its offer.": "Norvik has raised its offer.",
    "Norvik Steel Ltd said it has raised its offer.": "It has raised its offer.",
    "Ida Venn said the vote was rigged.": "The vote was rigged.",
    "Critics said the mill shut after the owner stole the wages.": "The owner stole the wages.",
    "Critics blamed the owner, who stole the wages, Ida Venn said.": "The owner stole the wages.",
    "The union will strike if the talks fail.": "The talks fail.",
    "Work will start after the vote ends.": "The vote ends.",
    "The mill did not close because the owner stole the wages.": "The owner stole the wages.",
    "The driver allegedly stole a van and sold the engine.": "The driver sold the engine.",
    "The driver was not arrested or charged with fraud.": "The driver was charged with fraud.",
    "The firm will sell the mill or close the mine.": "The firm will close the mine.",
    "Few drivers stopped and helped the man.": "Few drivers helped the man.",
    "The mayor wants a law that bans cars.": "A law bans cars.",
    "Ida Venn backed the bill but doubted it could pass.": "Ida Venn doubted it could pass.",
    "The thief took a van and sold it.": "The thief sold it.",
    "Norvik stopped counting the cost after it passed a million.": "Norvik passed a million.",
    "Norvik Steel Ltd said it had raised its offer.": "Norvik had raised its offer.",
    "Mrs Venn married Tom Arden in 1978.": "Venn married Tom Arden in 1978.",
    "Lee clashed with party candidate and former Governor Ida Venn.": (
        "Lee clashed with party candidate and Ida Venn."
    ),
    "At that event, which can be found here on You Tube, Venn, speaking for troops, says no.": (
        "At that event, which can be found on You Tube, speaking for troops, says no."
    ),
    "Doctors found no form of cancer.": "Doctors found cancer.",
}


def is_offered(s, kept):
    rules = LineRules(s, NAMES)
    return any(
        {*kept} <= {*(clause.words if clause else s.words)}
        and rules.constraints(clause).allow(kept)
        for clause, _, _ in rules.offers()
    )


@pytest.mark.parametrize(("text", "line"), ALLOWED.items())
def test_a_kind_of_line_is_offered_and_reads_well(parse, text, line):
    s = read_sentence(parse(text))
    kept = align(s.parse, line)
    assert is_offered(s, kept)
    assert Surface(s).render([*kept])[0] == line


@pytest.mark.parametrize(("text", "line"), FORBIDDEN.items())
def test_a_line_that_would_mislead_is_not_offered(parse, text, line):
    s = read_sentence(parse(text))
    assert not is_offered(s, align(s.parse, line))


@pytest.mark.xfail(strict=True, reason="the tagger takes an unknown word alone for a person")
def test_a_firm_with_a_name_of_one_word_announces_its_own_act(parse):
    s = read_sentence(parse("Norvik said it has raised its offer."))
    assert is_offered(s, align(s.parse, "Norvik has raised its offer."))


def lines_of(parse, caution, seed=0):
    size = len(read_sentence(parse).words) + 2
    random = np.random.default_rng(seed)
    gains = [np.full((size, size), -100.0), *random.normal(0, 100, (40, size, size))]
    return load_compressor(CompressionSettings()).compress_for(parse, caution, gains, NAMES)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_no_line_that_a_summary_may_have_misleads(parse, case):
    lines = lines_of(parse(case["text"]), Caution(1, 0.15))
    assert not breaches(case, [line.text for line in lines])


def test_lines_are_different_and_say_which_names_they_shortened(parse):
    sentence = parse("Norvik Steel Ltd has hired Ida Venn, who led the strike in May.")
    *lines, whole = lines_of(sentence, Caution(1, 0.5))
    assert (whole.text, whole.risk, whole.shortened) == (sentence.text, 0, ())
    assert len({line.tokens for line in (*lines, whole)}) == len(lines) + 1
    shortened = {line.text: line.shortened for line in lines}
    assert shortened["Norvik has hired Venn."] == ((0, 1), (5, 6))
    assert shortened["Venn led the strike."] == ((5, 6),)


def test_no_line_has_a_cut_above_the_risk_allowed(parse):
    sentence = parse("The firm relies on coal.")
    assert [line.text for line in lines_of(sentence, Caution(0, 0.15))] == [sentence.text]
