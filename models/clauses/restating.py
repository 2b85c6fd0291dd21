"""Turns a modifier into a sentence about its head. None means that no sound sentence results."""

from treepress.models.clauses.drafts import Piece, enclosed
from treepress.models.clauses.gaps import find_gap
from treepress.models.clauses.heads import Modifier, first_noun, is_age, is_name
from treepress.models.clauses.nouns import AMOUNTS, sorts_of, word_set
from treepress.models.clauses.parse_rules import relative_word
from treepress.models.clauses.records import Extent
from treepress.models.clauses.reference import is_definite, possessive
from treepress.models.clauses.tokens import FINITE, NAMES, NOUNS, VERBS, Tokens

# These have no progressive ("is containing"), or are prepositions in all but form.
_NOT_PROGRESSIVE = word_set("""
    according adjoining amounting assuming barring bearing being belonging bordering comprising
    concerning considering consisting containing costing covering dating depending excluding
    existing featuring following given having including involving knowing lacking lasting meaning
    measuring numbering owing owning pending pertaining possessing ranging regarding relating
    requiring resembling resulting seeing spanning starring surrounding totaling totalling
    underlying wanting weighing wishing believing stating saying alleging showing indicating
    suggesting linking connecting affecting allowing banning citing detailing describing governing
    compared provided combined coupled said
""")
# These name the event that the sentence reports, or an amount in it, and not the noun before.
_SUMMING_UP = word_set("""
    move step decision development fact claim charge allegation increase decrease rise fall drop
    decline gain loss jump change sign result reminder feat achievement record first time victory
    defeat blow setback shift trend practice process view position something nothing reason thanks
    example case crime offence offense act condition situation outcome idea concept term method
    technique tactic strategy total figure rate level sum amount difference improvement reversal
    departure way
""")
_NO_PASSIVE = word_set("""
    was were had did began came went took gave fell rose grew ran wrote spoke saw became broke drove
    flew sank died arrived happened occurred remained appeared emerged collapsed lived existed
""")
_MOVING = word_set("""
    carrying transporting travelling traveling flying sailing heading running moving standing lying
    sitting waiting burning floating hanging growing grazing sleeping barking approaching leaving
    towing hauling returning operating working living blocking crossing missing
""")
_KIN = word_set("mother father wife husband son daughter widow")
_OFFICES = word_set("president chairman chairwoman chair chief mayor captain head leader minister")
_OPENS_NOUN_PHRASE = NOUNS | {"DT", "PRP", "PRP$", "JJ", "CD", "JJS"}


def restate(tokens: Tokens, modifier: Modifier, head: list[Piece], be: str) -> list[Piece] | None:
    """`head` is the noun phrase as the new sentence should name it."""
    body: list[Piece] = [*enclosed(tokens, modifier.extent)]
    if modifier.kind == "relative":
        return _relative(tokens, modifier, head, body)
    first, last = modifier.extent
    if is_age(tokens, modifier.extent):
        return [*head, be, *body]
    if modifier.kind == "prepositional":
        return _prepositional(tokens, modifier, head, be)
    if modifier.kind == "nominal":
        sound = _is_predicate(tokens, modifier)
        body = [*_missing_article(tokens, modifier), *body]
    elif modifier.kind == "verbal":
        participle = first + (tokens.tags[first] == "RB")
        sound = (
            (tokens.tag(participle) in ("VBN", "VBG", "VBD") or tokens.word(first) == "aged")
            and participle < last
            and tokens.word(participle) not in _NOT_PROGRESSIVE
            and (tokens.tags[participle] != "VBD" or tokens.tag(participle + 1) in ("IN", "TO"))
            and tokens.word(participle) not in _NO_PASSIVE
            and (tokens.tags[participle] != "VBG" or _is_activity(tokens, modifier, participle))
        )
    else:
        sound = tokens.tags[first] in ("JJ", "RB", "CD") and tokens.word(first) not in AMOUNTS | {
            "such"
        }
        sound &= any(tokens.tags[token] == "JJ" for token in modifier.extent.tokens)
    return [*head, be, *body] if sound else None


def _is_activity(tokens: Tokens, modifier: Modifier, participle: int) -> bool:
    """Whether an -ing form reads well after "was". Most that follow a thing do not."""
    if tokens.tag(participle + 1) == "NN" and tokens.tag(participle + 2) in FINITE:
        return False
    return bool(modifier.head.sorts & {"person", "group"}) or tokens.word(participle) in _MOVING


def _missing_article(tokens: Tokens, modifier: Modifier) -> list[Piece]:
    """An appositive may go without the article that a predicate needs: "Lee, noted actor,"."""
    first, last = modifier.extent
    noun = first_noun(tokens, modifier.extent)
    if noun is None or tokens.tags[noun] != "NN" or "person" not in sorts_of(tokens, noun):
        return []
    if {"DT", "PRP$", "POS", "CD", "RB"} & set(tokens.tags[first:noun]):
        return []
    if tokens.word(noun) in _KIN:
        return ["the"]
    unique = tokens.word(noun) in _OFFICES or "IN" in tokens.tags[noun:last]
    return [] if unique and tokens.word(noun) not in ("member", "student", "resident") else ["a"]


def _relative(
    tokens: Tokens, modifier: Modifier, head: list[Piece], body: list[Piece]
) -> list[Piece] | None:
    first, last = modifier.extent
    pronoun = relative_word(tokens, modifier.extent)
    if not any(tokens.tags[t] in FINITE | {"VBN"} for t in modifier.extent.tokens):
        return None
    later = range(first + 1, last)
    if any(tokens.tags[t] == "CC" and tokens.tags[t + 1] in ("WP", "WDT", "WP$") for t in later):
        return None
    if pronoun is None:
        return _with_gap_filled(tokens, modifier.extent, head, body)
    word, rest = tokens.word(pronoun), body[body.index(pronoun) + 1 :]
    clause = Extent(pronoun + 1, last)
    if pronoun > first:
        return _after_preposition(tokens, modifier, pronoun, head, rest)
    if word == "where":
        # "There" would read as well, but a simplification adds no such word.
        has_subject = tokens.tags[pronoun + 1] not in VERBS
        if "place" not in modifier.head.sorts and not is_name(tokens, modifier.head):
            return None
        if tokens.words(clause) & {"not", "n't", "no", "never"}:
            return None
        return [*head, "are" if modifier.head.plural else "is", *body] if has_subject else None
    if word == "whose":
        owner = possessive(tokens, modifier.head, head)
        return None if owner is None else _whose(tokens, clause, owner, rest)
    if word not in ("who", "whom", "which", "that"):
        return None
    if _opens_with_verb(tokens, clause):
        return [*head, *rest] if word != "whom" else None
    if word == "that" and not modifier.restrictive:
        return None
    return _with_gap_filled(tokens, clause, head, rest)


def _opens_with_verb(tokens: Tokens, clause: Extent) -> bool:
    """Whether the verb comes first but for adverbs and times: "who last year won"."""
    verb = next((t for t in clause.tokens if tokens.tags[t] in VERBS), None)
    if verb is None or tokens.tags[verb] == "VBG":
        return False
    before = range(clause.first, verb)
    if all(tokens.tags[token] == "RB" for token in before):
        return True
    if (
        tokens.tags[clause.first] == "IN"
        and tokens.parse.relations[clause.first - 1][:5] == "nsubj"
    ):
        return "PRP" not in tokens.tags[clause.first : verb]
    dated = sorts_of(tokens, verb - 1) == {"time"} and len(before) <= 3
    return dated and tokens.tags[clause.first] in ("IN", "JJ", "RBR", "NN", "NNP")


def _with_gap_filled(
    tokens: Tokens, clause: Extent, head: list[Piece], pieces: list[Piece]
) -> list[Piece] | None:
    if tokens.tags[clause.first] not in _OPENS_NOUN_PHRASE:
        return None
    if (gap := find_gap(tokens, clause)) is None:
        return None
    place = pieces.index(gap) + 1
    return [*pieces[:place], *head, *pieces[place:]]


def _whose(
    tokens: Tokens, clause: Extent, owner: list[Piece], rest: list[Piece]
) -> list[Piece] | None:
    """What is owned is the clause's subject, or its object: "whose roof the storm tore off"."""
    verb = next((t for t in clause.tokens if tokens.tags[t] in VERBS and t > clause.first), None)
    if verb is None:
        return None
    subject = next(
        (
            t
            for t in range(clause.first + 1, verb)
            if tokens.tags[t - 1] in NOUNS
            and (
                tokens.tags[t] in ("DT", "PRP", "PRP$")
                or (tokens.tags[t] in NAMES and tokens.tags[t - 1] not in NAMES)
                or tokens.word(t) in ("police", "officials", "authorities")
            )
        ),
        None,
    )
    if subject is None:
        return [*owner, *rest]
    place = rest.index(subject)
    owned = [*owner, *rest[:place]]
    return _with_gap_filled(tokens, Extent(subject, clause.last), owned, rest[place:])


def _after_preposition(
    tokens: Tokens, modifier: Modifier, pronoun: int, head: list[Piece], rest: list[Piece]
) -> list[Piece] | None:
    """As in "Most of whom left" and "in which she lived"."""
    first, last = modifier.extent
    fronted: list[Piece] = [*range(first, pronoun)]
    clause = Extent(pronoun + 1, last)
    if tokens.word(pronoun) == "whose" or modifier.restrictive:
        return None
    if tokens.word(pronoun - 1) == "of" and len(fronted) > 1:
        counts = tokens.word(pronoun - 2) in AMOUNTS or tokens.tags[pronoun - 2] == "CD"
        sound = counts and modifier.head.plural and _opens_with_verb(tokens, clause)
        return [*fronted, *head, *rest] if sound else None
    if len(fronted) > 1 or tokens.tags[clause.first] not in _OPENS_NOUN_PHRASE:
        return None
    if tokens.word(first) in ("after", "before", "upon", "following", "despite"):
        return None
    # The phrase goes to the end of a short, simple clause, and stays in front of any other.
    verbs = [t for t in clause.tokens if tokens.tags[t] in VERBS]
    if verbs and verbs[-1] == last and verbs[-1] - verbs[0] == len(verbs) - 1:
        return [*rest, *fronted, *head]
    setting = tokens.word(first) in ("in", "during", "among", "at", "under")
    return [*fronted, *head, *rest] if setting else None


def _prepositional(
    tokens: Tokens, modifier: Modifier, head: list[Piece], be: str
) -> list[Piece] | None:
    first, last = modifier.extent
    word, sorts = tokens.word(first), modifier.head.sorts
    if tokens.lower[first : last + 1][:3] == ["of", "no", "fixed"]:
        return [*head, be, *modifier.extent.tokens]
    if tokens.tags[last] not in NAMES or sorts_of(tokens, last) & {"time", "person"} == {"time"}:
        return None
    if word == "of" and "person" not in sorts and "place" not in sorts_of(tokens, last):
        return None
    if word in ("of", "from"):
        return [*head, be, "from" if word == "of" else first, *range(first + 1, last + 1)]
    placed = word in ("in", "near") and "place" in sorts_of(tokens, last)
    return [*head, be, *modifier.extent.tokens] if placed and "person" not in sorts else None


def _is_predicate(tokens: Tokens, modifier: Modifier) -> bool:
    """Whether "<head> is <appositive>" is English and says what the comma said."""
    first = modifier.extent.first
    noun = first_noun(tokens, modifier.extent)
    if noun is None or tokens.tags[first] not in _OPENS_NOUN_PHRASE - {"PRP"} | {"VBG", "RB", "CC"}:
        return False
    if tokens.tags[first] == "RB" and tokens.word(first) not in ("now", "then", "once", "also"):
        return False
    if tokens.word(first) in word_set(
        "and or but plus all each many most some no any such either neither"
    ):
        return False
    if tokens.words(modifier.extent) & {"latter", "being"} or sorts_of(tokens, noun) == {"time"}:
        return False
    if tokens.word(first) == "both":
        return modifier.head.plural and tokens.word(first + 1) != "of"
    if tokens.lemma(noun) in _SUMMING_UP or (
        tokens.tags[first] == "CD" and tokens.word(first) != "one"
    ):
        return False
    # Brackets more often hold a citation, a translation or an abbreviation.
    if tokens.word(first - 1) in ("(", "[") and tokens.word(first) not in ("a", "an", "the"):
        return False
    head_is_name, sorts = is_name(tokens, modifier.head), sorts_of(tokens, noun)
    if tokens.parse.entities[noun] != "O" or (tokens.tags[noun] in NAMES and not sorts):
        if any(tag in VERBS | {"RB"} for tag in tokens.tags[noun : modifier.extent.last + 1]):
            return False
        if not head_is_name and not is_definite(tokens, modifier.head):
            return tokens.tags[modifier.head.extent.first] in ("DT", "CD")
        # Two names side by side are a list, an address or an affiliation.
        return not head_is_name
    determined = (
        tokens.tags[first] in ("DT", "PRP$", "CD", "RB") or "POS" in tokens.tags[first:noun]
    )
    if determined:
        return True
    if first == modifier.extent.last and tokens.tags[first] in NAMES:
        return False
    # A title needs no article: "Lee was chief executive".
    return head_is_name and (
        "person" in sorts or tokens.word(noun) in ("home", "part", "capital", "site")
    )
