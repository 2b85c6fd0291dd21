"""The rule sets that `--rules` names."""

from treepress.models.compression.paper_rules import PAPER
from treepress.models.cuts.constraints import Constraints
from treepress.models.cuts.grammar import grammar, joined_words
from treepress.models.cuts.vetoes import VETOES, Rule
from treepress.models.english.reading import Reading

RULES: dict[str, tuple[Rule, ...]] = {
    "default": (grammar, *VETOES),
    "grammar": (grammar,),
    "paper": PAPER,
    "none": (),
}


def constraints_for(reading: Reading, rule_set: str) -> Constraints:
    """What a rule set demands of a sentence, with its words numbered by position."""
    constraints = Constraints()
    for rule in (joined_words, *RULES[rule_set]):
        rule(reading, constraints)
    return constraints.renumbered({word: place for place, word in enumerate(reading.words, 1)})
