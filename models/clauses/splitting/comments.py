"""What ends a sentence and can be said of "this", "these" or "there".

Those words leave open just what the source left open, so they serve where the noun is in doubt.
"""

from collections.abc import Iterator

from treepress.models.clauses.heads import (
    may_mean_the_event,
)
from treepress.models.clauses.splitting.adverbials import after_that, this_was
from treepress.models.clauses.splitting.relatives import has_second_pronoun
from treepress.models.clauses.splitting.split import (
    Split,
    Statement,
)
from treepress.models.english.lexicon.links import EVENT_PREPOSITIONS
from treepress.models.english.noun_phrases import (
    is_plural,
    verb_number,
)
from treepress.models.english.rewriting import COMMA, Added, Draft, Part, Run
from treepress.models.english.tense import finite_clause, is_past

THIS, _THESE = Added("this", "DT", "nsubj"), Added("these", "DT", "nsubj")
_THERE = Added("there", "RB", "advmod")


def split_sequel(statement: Statement) -> Iterator[Split]:
    """She rescued a child, for which she won a medal."""
    s, top = statement.s, statement.top
    for clause, first in _closing_relatives(statement):
        if s.forms[first] in EVENT_PREPOSITIONS and s.forms[first + 1] == "which":
            own = Draft(clause, [*after_that(first), Run(statement.since(first + 2))])
            yield statement.pointing_back("comment", clause, own)
        elif s.forms[first] == "when" and is_past(s, top) and is_past(s, clause):
            yield statement.pointing_back("comment", clause, this_was(s, top, clause))


def split_comment(statement: Statement) -> Iterator[Split]:
    """He missed the train, which annoyed his boss."""
    s = statement.s
    for clause, first in _closing_relatives(statement):
        if s.forms[first] == "where":
            opening: list[Part] = [_THERE, COMMA]
        elif s.forms[first] == "which" and s.subject(clause) == first and not s.mark_after(first):
            number = verb_number(s, clause)
            plural = is_plural(s, s.heads[clause], first) if number is None else number
            opening = [_THESE if plural and not may_mean_the_event(s, clause) else THIS]
        else:
            continue
        own = Draft(clause, [*opening, Run(statement.since(first + 1))])
        yield statement.pointing_back("comment", clause, own)


def split_examples(statement: Statement) -> Iterator[Split]:
    """She won six prizes, including the Booker."""
    s, top = statement.s, statement.top
    for verb in s.spelt({"including"}):
        noun = s.heads[verb]
        if noun == top:
            noun = next(iter(s.children(top, ("dobj",))), s.previous(verb))
        ends = s.last[verb] == statement.words[-1] > verb > top and s.mark_before(verb) == ","
        if ends and s.tags[noun] == "NNS" and noun > top == finite_clause(s, noun):
            form, tag = ("included", "VBD") if is_past(s, top) else ("include", "VBP")
            include = Added(form, tag, "root", token=verb)
            own = Draft(verb, [_THESE, include, Run(statement.since(verb + 1))])
            yield statement.pointing_back("examples", verb, own)._replace(host=noun)


def _closing_relatives(statement: Statement) -> Iterator[tuple[int, int]]:
    """The last relative clause, with its first word, if it ends the statement after a comma."""
    s = statement.s
    ending = [word for word in s.having("rcmod") if s.last[word] == statement.words[-1]]
    for clause in sorted(word for word in ending if s.mark_before(s.first[word]) == ",")[-1:]:
        if s.is_sentence(clause) and clause > statement.top and not has_second_pronoun(s, clause):
            yield clause, s.first[clause]
