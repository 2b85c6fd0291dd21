"""The rule sets that `--rules` names."""

from collections.abc import Callable

from treepress.models.compression.constraints import Constraints
from treepress.models.compression.rules import (
    attribution,
    complements,
    edges,
    grammar,
    meaning,
    paper,
    wholes,
)
from treepress.models.compression.rules.reading import Reading
from treepress.models.syntax.outline import Outline

Rule = Callable[[Reading, Constraints], None]

GRAMMAR: tuple[Rule, ...] = (
    grammar.find_standalone_clauses,
    grammar.find_shared_subjects,
    grammar.words_need_their_heads,
    grammar.heads_need_their_parts,
    grammar.conjunctions_join_two_sides,
    grammar.compounds_stay_together,
    grammar.asides_go_whole,
)
GUARDS: tuple[Rule, ...] = (
    edges.doubtful_parses_stay_whole,
    edges.clauses_keep_their_verbs,
    edges.verbs_keep_their_subjects,
    edges.sentence_ends_stay,
    edges.datelines_stay,
    edges.titles_go_whole,
    edges.commas_are_not_crossed,
    edges.lists_are_not_broken,
    edges.nothing_is_left_dangling,
    edges.modifiers_are_in_their_places,
    edges.nothing_is_reattached,
    meaning.negation,
    meaning.modality,
    meaning.denial_and_doubt,
    meaning.conditions,
    meaning.alternatives,
    meaning.noun_changing_adjectives,
    meaning.retractions,
    meaning.accusations,
    meaning.contrasts,
    meaning.quantifiers,
    meaning.subjects_keep_their_range,
    attribution.contested_attribution,
    attribution.speakers_stay_with_their_words,
    attribution.later_clauses_stand_alone,
    complements.required_prepositions,
    complements.required_times,
    complements.required_adverbs,
    complements.required_clauses,
    complements.restrictive_modifiers,
    wholes.whole_names,
    wholes.whole_dates,
    wholes.whole_quantities,
    wholes.paired_words,
    wholes.whole_quotations,
)
PAPER: tuple[Rule, ...] = (
    paper.modifier_needs_head,
    paper.head_needs_negation_and_possessive,
    paper.verb_goes_with_arguments,
    paper.one_verb_stays,
    paper.phrase_keeps_its_opening,
    paper.conjunction_needs_both_sides,
    paper.subordinate_clauses,
    paper.dependency_types,
)
RULES = {"default": GRAMMAR + GUARDS, "grammar": GRAMMAR, "paper": PAPER, "none": ()}


def constraints_for(outline: Outline, rule_set: str) -> Constraints:
    """What a rule set demands of a sentence, with its words numbered by position."""
    reading, constraints = Reading(outline), Constraints()
    for rule in (grammar.joined_words_stay_joined, *RULES[rule_set]):
        rule(reading, constraints)
    return constraints.renumbered({word: place for place, word in enumerate(outline.words, 1)})
