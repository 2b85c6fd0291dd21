"""When a restrictive modifier can become a sentence of its own.

"The farmer who found the coins left" is about one farmer, whom a first sentence can introduce.
"A farmer who finds coins must report them" is about none, and "the first farmer who" about a set.
"""

from collections.abc import Sequence

from treepress.models.clauses.heads import Modifier, is_name, is_place_in_place
from treepress.models.clauses.nouns import AMOUNTS, MASS, word_set
from treepress.models.clauses.parse_rules import relative_word
from treepress.models.clauses.scope import NEGATIONS, QUANTIFIERS, SAYING, outside
from treepress.models.clauses.tokens import FINITE, NAMES, VERBS, Tokens

# The modifier is these nouns' content or their whole meaning.
EMPTY_NOUNS = word_set("""
    fact idea news claim belief hope fear sign evidence proof notion possibility chance risk view
    doubt suggestion allegation rumour rumor speculation concern way reason manner extent degree
    kind sort type thing one amount number rate level part rest role case point question issue place
    effect impact result difference price cost value percent world life use need
""")
_PICKING = word_set("""
    only first second third last next same very sole main other all most such whole entire more less
    fewer even just same right wrong latter former another half
""")
_NO_OBJECT_IMPLIED = word_set("""
    be become remain seem want need seek look search hope wait plan propose ask call demand require
    prefer lack avoid prevent ban offer promise expect consider deny describe resemble act serve try
    aim fail refuse urge like love hate imagine include target allow order
""")
_OF_PEOPLE = word_set(
    "accused charged armed dressed convicted suspected injured wounded accompanied"
)
# In "found a man lying there" the participle is the verb's, not the noun's.
_TAKES_SMALL_CLAUSE = word_set("have get leave keep find see hear watch want make report declare")


def is_about_something_particular(
    tokens: Tokens, modifier: Modifier, modifiers: Sequence[Modifier], verb: int, subject: bool
) -> bool:
    """`verb` is the finite verb of the head's clause, and `subject` says if the head is its own."""
    head, words = modifier.head, tokens.words(modifier.head.extent)
    first = head.extent.first
    if is_name(tokens, head) or head.sorts == {"time"} or ";" in tokens.lower:
        return False
    if not all(tokens.is_word[token] for token in head.extent.tokens):
        return False
    # What holds a phrase of its own stays: "the owner of the shop" is no "an owner".
    if head.noun != head.extent.last and (subject or tokens.word(first) not in ("a", "an")):
        return False
    if not has_plain_form(tokens, modifier, subject):
        return False
    if _is_bare(tokens, modifier) and not head.plural and tokens.word(head.noun) not in MASS:
        return False

    if tokens.lower[first : first + 2] == ["the", "one"] or tokens.lemma(head.noun) in AMOUNTS:
        return False
    if not subject and "of" in tokens.lower[first : head.noun]:
        return False
    if tokens.lemma(head.noun) in EMPTY_NOUNS or words & (_PICKING | QUANTIFIERS):
        return False
    if {"JJS", "RBS", "JJR", "PRP$", "POS", "CC", "$"} & set(tokens.tags[first : head.noun]):
        return False
    if words & {"this", "that", "these", "%"} or tokens.word(first - 1) in _PICKING:
        return False
    if tokens.words(modifier.extent) & {"ever", "any", "anyone", "anything", "most", "best"}:
        return False
    around = outside(modifier, modifiers, tokens.size)
    around = [token for token in around if subject or token < first]
    if any(tokens.word(token) in NEGATIONS | QUANTIFIERS for token in around):
        return False
    if not _is_asserted(tokens, modifier, verb, subject):
        return False
    definite = tokens.word(first) in ("the", "those")
    if tokens.tags[verb] == "MD":
        return (
            tokens.word(verb) == "will"
            and _is_event(tokens, modifier)
            and not _is_bare(tokens, modifier)
        )
    own = next((t for t in modifier.extent.tokens if tokens.tags[t] in FINITE), None)
    if own is not None and tokens.word(own) in ("would", "could", "might", "should", "may"):
        return False
    if _reports_event(tokens, verb):
        return True
    if subject and not definite:
        return modifier.kind == "relative" and _is_event(tokens, modifier)
    return definite or not _is_bare(tokens, modifier)


def has_plain_form(tokens: Tokens, modifier: Modifier, subject: bool) -> bool:
    """Whether the modifier cannot be a misread main clause, or hide the sentence's verb."""
    first, last = modifier.extent
    tags = tokens.tags[first : last + 1]
    if any(tokens.tags[t] == "," and not is_place_in_place(tokens, t) for t in range(first, last)):
        return False
    if modifier.kind == "verbal":
        return not (subject and "CC" in tags)
    if relative_word(tokens, modifier.extent) is None:
        definite = tokens.word(modifier.head.extent.first) == "the"
        return subject and definite and tags[-1] != "RB"
    return True


def _is_asserted(tokens: Tokens, modifier: Modifier, verb: int, subject: bool) -> bool:
    """Whether the head is a plain subject or object, under no verb of saying or wanting."""
    if subject:
        opens = modifier.reach == 0 or tokens.tags[modifier.reach - 1] in (",", "CC", "RB")
        # Between two commas, "a fair that will open soon" is an appositive.
        if tokens.word(modifier.reach - 1) == tokens.word(modifier.extent.last + 1) == ",":
            return False
        return opens and modifier.reach == modifier.head.extent.first
    between = range(verb, modifier.reach)
    verbs = [token for token in between if tokens.tags[token] in VERBS]
    if any(tokens.tags[t] in ("MD", "WDT", "WP", "WRB", ",", "CC") for t in between):
        return False
    if any(tokens.tags[t] == "TO" and tokens.tag(t + 1) == "VB" for t in between):
        return False
    link, article = (tokens.word(modifier.head.extent.first - step) for step in (1, 0))
    if link in ("as", "like", "than", "for") or (link == "of" and article not in ("a", "an")):
        return False
    if not verbs or verbs[-1] - verb > 3 or tokens.lemma(verbs[-1]) in _NO_OBJECT_IMPLIED | SAYING:
        return False
    first = modifier.extent.first

    if modifier.kind == "verbal":
        # "She appeared in court accused of theft."
        if tokens.word(first) in _OF_PEOPLE and "person" not in modifier.head.sorts:
            return False
        passive = tokens.tags[first] == "VBN" and tokens.word(first) != "based"
        return passive and tokens.lemma(verbs[-1]) not in _TAKES_SMALL_CLAUSE
    return True


def _is_bare(tokens: Tokens, modifier: Modifier) -> bool:
    return tokens.tags[modifier.head.extent.first] in NAMES | {"NN", "NNS", "JJ"}


def _is_event(tokens: Tokens, modifier: Modifier) -> bool:
    verb = next((t for t in modifier.extent.tokens if tokens.tags[t] in VERBS), None)
    return verb is not None and _reports_event(tokens, verb)


def _reports_event(tokens: Tokens, verb: int) -> bool:
    """Whether a verb is past, perfect or progressive, and so states no general rule."""
    following = tokens.tag(verb + 1 + (tokens.tag(verb + 1) == "RB"))
    return (
        tokens.tags[verb] in ("VBD", "VBN")
        or (tokens.lemma(verb) == "have" and following in ("VBN", "VBD"))
        or (tokens.lemma(verb) == "be" and following == "VBG")
    )
