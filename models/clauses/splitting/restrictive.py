"""Makes a sentence of a restrictive modifier. One sentence introduces its noun to the other."""

from collections.abc import Iterator

from treepress.models.clauses.splitting.restating import restate
from treepress.models.clauses.splitting.split import Bond, Split, Statement
from treepress.models.english.lexicon.links import INDEFINITE
from treepress.models.english.lexicon.verbs import IDENTIFYING, MOVING
from treepress.models.english.noun_phrases import (
    introduced,
    is_proper,
    pointed_at,
    sorts_of,
)
from treepress.models.english.reading import Reading
from treepress.models.english.rewriting import COMMA, Draft, Part, Run


def split_restrictive(whole: Statement, modifier: int) -> Iterator[Split]:
    """The farmer who found the coins received a reward."""
    s = whole.s
    noun, after = s.heads[modifier], whole.after(modifier)
    words = s.between(s.first[noun], s.first[modifier] - 1)
    if is_proper(s, noun) or s.last[noun] != s.last[modifier] or noun == s.root:
        return
    new = s.forms[words[0]] in INDEFINITE or s.relations[words[0]] == "num"
    new |= s.tags[noun] == "NN" and s.child(noun, "det") is None
    if new and noun > s.root:
        own = restate(s, modifier, noun, lambda role, head: pointed_at(s, noun, words, role, head))
        if own:
            rest = Draft(s.root, [Run(whole.before(s.first[modifier]) + after)])
            yield Split("new", whole, modifier, noun, rest, own, Bond.ASIDE)
    elif words[-1] == noun and _can_open_a_text(s, modifier):
        known = pointed_at(s, noun, words, s.relations[noun], s.heads[noun])
        own = restate(s, modifier, noun, lambda role, head: introduced(s, noun, words, role, head))
        if known and own:
            comma: list[Part] = [COMMA] * (s.mark_before(words[0]) == ",")
            rest = Draft(s.root, [Run(whole.before(words[0])), *comma, *known, Run(after)])
            yield Split("introduced", whole, modifier, noun, own, rest)


def _can_open_a_text(s: Reading, modifier: int) -> bool:
    """Whether it gives news of the subject, object or agent, as "the speed at which" does not."""
    noun, opener = s.heads[modifier], s.first[modifier]
    above = s.heads[s.heads[noun]] if s.forms[s.heads[noun]] == "by" else s.heads[noun]
    if above != s.root or s.child(s.root, "expl") is not None or s.tags[s.words[0]] == "CC":
        return False
    if s.tags[opener] in ("IN", "WRB") or s.lemmas[modifier] in IDENTIFYING:
        return False
    # Only what goes on suits a progressive: not "an order was establishing".
    goes_on = s.lemmas[modifier] in MOVING or "person" in sorts_of(s, noun)
    return s.closer(modifier) in ("", ".") and (goes_on or s.tags[opener] != "VBG")
