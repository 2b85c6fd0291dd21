"""Each veto forbids a cut that the grammar and the other vetoes allow. No judge takes part."""

import re

import pytest

from treepress.models.cuts.constraints import Constraints
from treepress.models.cuts.grammar import grammar
from treepress.models.cuts.vetoes import VETOES
from treepress.models.english.reading import read_sentence

# The cut is between the braces.
FORBIDDEN = {
    "negation": [
        "The team did not win {in 2019}.",
        "The ferry had {hardly} left the harbour.",
        "Inspectors found no {toxic} waste.",
        "The firm refused to sell arms {to rebels}.",
    ],
    "condition": [
        "The union will strike {if the talks fail}.",
        "The union will strike if the talks fail {on Monday}.",
        "You may copy it if you rename the file {and remove the logo}.",
        "{Should the talks fail,} the union will strike.",
        "You can return the goods{, as long as they are unopened}.",
        "{In the event of a fire,} the doors will unlock.",
        "The drug is safe {(in low doses)} for most children.",
        "The berries are edible {once cooked}.",
        "{With a doctor's approval,} patients can double the dose.",
        "{In icy weather,} pilots may land early.",
    ],
    "proviso": ["The tenant may keep a dog; provided that it is {always} on a lead."],
    "definition": ['"Vessel" means a boat {with an engine}.'],
    "measures": [
        "Adults took the syrup {in doses of 10 ml}.",
        "The patients swam {twice a week}.",
        "The airline charges a fee for bags {weighing over 23 kilograms}.",
        "The state bought $70 million {in masks}.",
    ],
    "hedge": ["The driver {allegedly} ran a red light.", "A {former} mayor bought the farm."],
    "attribution": [
        "{The rebels claimed that} the airport had fallen.",
        "The plan has failed{, opponents said}.",
        "The plan has failed{, according to opponents}.",
        "{The officer said} he was tired.",
        '"The road is safe{," police said}.',
        "The king died{, according to an unconfirmed report}.",
        "The actor died{, police erroneously reported}.",
        "The army shelled a school{, rebel officials said}.",
        "The talks failed {— after six hours —} Lee claimed.",
        "{Few officials said} the road was open.",
    ],
    "correction": [
        "A bomb threat{, which later proved false,} closed the port.",
        "A fire alarm{, which turned out to be a prank,} emptied the school.",
        "His confession{, which he later withdrew,} led to two arrests.",
        "{There is no cure for gout, but} there is a treatment.",
        "The thief grabbed the bag {but dropped it}.",
    ],
    "quantifier": [
        "{Few} economists expect a cut.",
        "She owns the largest farm {in Wales}.",
        "It pays $5 {for each school}.",
    ],
    "complement": [
        "The tool implements the method described in {(Lee 2004)}.",
        "The mayor{, along with her deputies,} are refusing to leave.",
        "The keys are {in the barn}.",
        "He praised her role in campaigning for {and drafting the law}.",
    ],
    "restriction": ["Passengers {who refused the test} were removed."],
    "names": [
        "The Bank {of England} raised rates.",
        "They met the {famous} Ann Lee.",
        "{Mr.} Lee left.",
    ],
    "quantities": [
        "The mill closed on Monday {and Tuesday}.",
        "The court heard 60 charges of theft {and fraud}.",
    ],
    "quotations": [
        'The mayor called it "a {very} bold plan".',
        "The drug works {[in small doses]}.",
    ],
    "instruction": [
        "Send the parcel {by Tuesday}.",
        "Staff must send the form {to room 19}.",
        "Turn off the power {before removing the cover}.",
        "Patients need to rest {for two weeks}.",
    ],
    "pairs": [
        "The steps are: {(1)} fit a model, (2) test it, and (3) split the data.",
        "Talks between the airline {and its pilots} failed.",
        "Drivers pay the fine {or lose their cars}.",
    ],
    "attachment": ["The firm sent a letter {about the fire} to the mayor."],
}
ALLOWED = [
    "The bridge{, which opened in 1932,} did not close.",
    "{Police said} a barn collapsed.",
    "{On Monday,} the union may strike.",
    "The firm sold its fleet {on Monday} to a rival.",
    "Police arrested a man {who had robbed a bank}.",
    "The union will strike if the talks fail{, a spokesman said}.",
]


def allows(parse, marked, vetoes):
    start, end = marked.index("{"), marked.index("}") - 1
    reading, rules = read_sentence(parse(re.sub("[{}]", "", marked))), Constraints()
    for rule in (grammar, *vetoes):
        rule(reading, rules)
    return rules.allow(w for w in reading.words if not start <= reading.parse.starts[w] < end)


@pytest.mark.parametrize(
    ("veto", "marked"), [(veto, marked) for veto in VETOES for marked in FORBIDDEN[veto.__name__]]
)
def test_a_veto_alone_forbids_its_cut(parse, veto, marked):
    assert not allows(parse, marked, VETOES)
    assert allows(parse, marked, [other for other in VETOES if other is not veto])


@pytest.mark.parametrize("marked", ALLOWED)
def test_the_rest_is_left_to_the_judge(parse, marked):
    assert allows(parse, marked, VETOES)
