"""What a line assumes that its reader already knows, and what it tells the lines after it.

Both are sets of names: `person:Blair` is given by "Tony Blair" and needed by a bare "Blair";
`thing:plane` is given by "a plane" and needed by "the plane".
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from treepress.models.english.lexicon import reference as lexicon
from treepress.models.english.lexicon.headings import DIVISIONS, FIGURES, WORKS
from treepress.models.english.lexicon.meaning import SPEECH_VERBS
from treepress.models.english.lexicon.nouns import MEMBERS, PERSONS
from treepress.models.english.lexicon.tags import FINITE
from treepress.models.english.reading import Reading
from treepress.models.summary.naming import full_names
from treepress.models.summary.people import People
from treepress.models.summary.records import Asked, Pick
from treepress.models.summary.terms import content, stem, terms
from treepress.models.summary.ties import connectives

CALLED = "called:"
_ANY_LINE = "topic"
# No line gives these: whoever says "we" outside a quotation, the picture above a caption (or the
# rest of a fragment), the figure or section that a report points to, and what an empty line omits.
_SPEAKER = "speaker"
_PICTURE = "picture"
_PAGE = "page"
_SUBSTANCE = "substance"


def after(doc_id: str, sentence: int) -> str:
    """The name that a sentence gives, if it is kept whole, to a pronoun in the next one."""
    return f"after:{sentence}:{doc_id}"


def leans_on_previous(needs: Iterable[str]) -> bool:
    return any(need.startswith(("after:", "person-after:")) for need in needs)


def called(name: str) -> str:
    """What a line gives by a full name, and another needs if it was cut to the surname."""
    return CALLED + name


_SURELY_OPENS = 0.5
_LIKELY_ANSWER = 0.2
_FULL_DATE = re.compile(r"(?:\bon|day,) [A-Z][a-z]+\.? \d\d?, \d{4}")
_SUBJECTS = ("nsubj", "nsubjpass")
_RESTRICTING = ("prep", "rcmod", "vmod", "ccomp", "appos", "dep", "nn", "amod", "poss", "xcomp")


class Context:
    """Reads the references in any compression of one sentence."""

    def __init__(self, reading: Reading, pick: Pick) -> None:
        self._reading = reading
        self._parse = reading.parse
        self._people = People(reading, pick.surnames)
        self._pick = pick
        self._lower = reading.forms
        self._root = reading.root
        self._links = connectives(reading) if pick.index else set()
        self._document = f"document:{pick.doc_id}"
        self._previous = after(pick.doc_id, pick.index - 1)

    def needs(self, tokens: Sequence[int]) -> frozenset[str]:
        """What must have been said before a line that keeps `tokens`."""
        return self._needs(tokens) - self._assumed

    @cached_property
    def _assumed(self) -> frozenset[str]:
        """What a lead that tells the whole story took its readers to know. So may a summary."""
        if not (self._pick.opens_document and self._pick.appraisal.opening > _SURELY_OPENS):
            return frozenset()
        return self._needs(self._reading.words) - {_SPEAKER, _PICTURE, _PAGE, _SUBSTANCE}

    def _needs(self, tokens: Sequence[int]) -> frozenset[str]:
        needs = set()
        if (
            self._is_caption()
            or self._pick.cut_off
            or not any(self._parse.tags[t] in FINITE for t in tokens)
        ):
            needs.add(_PICTURE)
        if any(self._points_to_page(token, tokens) for token in tokens):
            needs.add(_PAGE)
        inverted = tokens[0] == self._root and self._parse.tags[self._root] == "VBN"
        replies = self._lower[tokens[0]] in lexicon.REPLIES and self._reading.mark_after(tokens[0])
        if inverted or replies or not self._links.isdisjoint(tokens):
            needs.add(self._previous)
        leads = self._pick.opens_document or (self._pick.part and self._pick.place <= 2)
        if not (self.is_on_topic(tokens) or leads):
            needs.add(self._document)
        for position, token in enumerate(tokens):
            before = tokens[:position]
            tag = self._parse.tags[token]
            if tag.startswith("PRP"):
                need = self._pronoun(token, before, tokens)
            elif tag.startswith("NNP"):
                need = self._surname(token, before, tokens) or self._short_name(token, tokens)
            elif self._people.is_an_age(token):
                need = (
                    None if any(map(self._people.is_person, before)) else f"person-{self._previous}"
                )
            elif self._is_bare_quantity(token, tokens):
                need = self._previous
            elif tag.startswith("NN") or tag == "VBG":
                need = self._definite(token, before, tokens)
            else:
                need = self._previous if self._points_back(token, before, tokens) else None
            if need:
                needs.add(need)
        if self._says_nothing(tokens):
            needs.add(_SUBSTANCE)
        pronoun = self._pick.index and self._parse.tags[tokens[0]].startswith("PRP")
        if self._pick.opens_document and self._previous in needs and not pronoun:
            # A lead has no sentence before it, so it points back to the story so far.
            needs = needs - {self._previous} | {_ANY_LINE}
        if self._pick.speaker:
            needs.discard(_SPEAKER)
        if self._pick.only_account:
            # Its author is the only speaker, and its opening is as clear here as it was there.
            needs.discard(_SPEAKER)
            if self._pick.opens_document:
                needs.discard(_ANY_LINE)
        if self._pick.asked:
            needs = self._beside_a_query(needs, self._pick.asked)
        return frozenset(needs)

    def _beside_a_query(self, needs: set[str], asked: Asked) -> set[str]:
        """The query says what the subject is. A likely answer is wanted even if it is curt."""
        binding = {_PICTURE}
        if self._pick.index:
            binding |= {self._previous, f"person-{self._previous}"}
        if asked.relevance >= _LIKELY_ANSWER:
            return needs & binding
        known = set(terms(asked.query))
        named = {need for need in needs if need.startswith(("thing:", "person:"))}
        unknown = {
            need
            for need in named
            if stem(need.split(":")[1].lower()) not in known and need.split(":")[1] not in known
        }
        return needs & (binding | unknown | {_PAGE, _SUBSTANCE})

    def gives(self, tokens: Sequence[int], fullest: Sequence[int]) -> frozenset[str]:
        """What a line that keeps `tokens` makes known, where its longest version has `fullest`."""
        gives = {_ANY_LINE, self._document, *self._mentions(tokens)}
        gives.update(called(each.name) for each in full_names(self._reading, tokens))
        name = after(self._pick.doc_id, self._pick.index)
        if all(token in tokens for token in fullest if self._parse.tags[token][0] in "NV"):
            gives.add(name)
        people = [
            t for t in fullest if self._people.is_person(t) or self._lower[t] in lexicon.PERSONAL
        ]
        if people and all(token in tokens for token in people):
            gives.add(f"person-{name}")
        return frozenset(gives)

    def is_on_topic(self, tokens: Sequence[int]) -> bool:
        """Whether a line has any of the words that most of the topic's documents use."""
        stems = terms(" ".join(self._lower[token] for token in tokens))
        return any(each in self._pick.familiar for each in stems)

    def _is_caption(self) -> bool:
        """Whether a full date goes with the simple present: "A ferry docks on May 3, 2019"."""
        parse = self._parse
        if (
            parse.tags[self._root] not in ("VBZ", "VBP")
            or parse.lemmas[self._root] in lexicon.STATING
        ):
            return False
        adverbials = [
            t for t in parse.dependents[self._root] if parse.relations[t] in ("prep", "tmod")
        ]
        return any(
            _FULL_DATE.search(parse.text, parse.starts[each[0]], parse.ends[each[-1]])
            for each in map(parse.subtree, adverbials)
        )

    def _says_nothing(self, kept: Sequence[int]) -> bool:
        """Whether a line is like "The council announced the plan", or "Lee issued a statement"."""
        s = self._reading
        told = [t for t in kept if content(terms(s.forms[t])) and not s.is_time(t)]
        subject = s.subject(self._root)
        if subject is not None:
            told = [t for t in told if not s.first[subject] <= t <= s.last[subject]]
        vague = [t for t in told if s.lemmas[t] in lexicon.SUMMING_UP and s.tags[t][0] == "N"]
        reports = s.lemmas[self._root] in SPEECH_VERBS and s.child(self._root, "ccomp") is None
        rest = [t for t in told if t != self._root and t not in vague and s.relations[t] != "amod"]
        return not rest and (bool(vague) or reports)

    def _points_to_page(self, token: int, kept: Sequence[int]) -> bool:
        """Whether a word is like that of "Figure 2", "the following steps" or "shown below"."""
        s = self._reading
        if s.forms[token].rstrip(".s") in FIGURES | DIVISIONS and self._pick.only_account:
            return s.tags[s.following(token)] == "CD" or s.forms[s.previous(token)] in (
                "next",
                "previous",
            )
        if s.forms[token] in ("following", "follows"):
            return s.forms[s.previous(token)] in ("the", "as") and not s.is_time(s.heads[token])
        return s.forms[token] in ("above", "below") and not self._below(token, kept)

    def _is_bare_quantity(self, token: int, kept: Sequence[int]) -> bool:
        """Whether a subject such as "others" or "a few" does not say of what."""
        s = self._reading
        counts = s.tags[token] in ("DT", "JJ", "JJS") or s.forms[token] in ("one", "others", "few")
        if not (
            counts and s.relations[token] in _SUBJECTS and s.forms[token] not in lexicon.POINTING
        ):
            return False
        earlier = any(s.tags[each] == "NNS" for each in kept if each < token)
        return not earlier and all(
            s.relations[each] not in ("prep", "rcmod", "vmod") for each in self._below(token, kept)
        )

    def _mentions(self, tokens: Sequence[int]) -> Iterator[str]:
        for token in tokens:
            tag = self._parse.tags[token]
            if tag.startswith("NN"):
                yield (thing := f"thing:{stem(self._lower[token])}")
                yield f"{thing}:{self._pick.doc_id}"
            if tag.startswith("NNP") and self._people.is_introduced(token, tokens):
                yield f"person:{self._parse.words[token]}"

    def _pronoun(self, token: int, before: Sequence[int], kept: Sequence[int]) -> str | None:
        word = self._lower[token]
        if word in lexicon.SPEAKERS and self._parse.words[token] != "US":
            return None if self._reading.is_quoted(token) else _SPEAKER
        if word == "it" and self._is_dummy(token):
            return None
        relations = self._parse.relations
        # A possessive may look ahead to the subject: "In its report, the bank said".
        ahead = [
            subject
            for subject in self._below(self._root, kept)
            if relations[subject] in _SUBJECTS
            and relations[token] == "poss"
            and token not in self._parse.subtree(subject)
        ]
        nouns = [
            noun
            for noun in (*before, *ahead)
            if self._parse.tags[noun].startswith("NN") and relations[noun] not in ("nn", "tmod")
        ]
        if word in lexicon.PERSONAL:
            return None if any(map(self._people.is_person, nouns)) else f"person-{self._previous}"
        if relations[token] in _SUBJECTS and self._parse.heads[token] == self._root:
            return self._previous
        if word in lexicon.PLURAL:
            owned = relations[token] == "poss"
            return (
                None
                if any(self._people.is_group(noun, owned) for noun in nouns)
                else self._previous
            )
        if word in lexicon.NEUTER:
            return (
                None if any(not self._people.is_person(noun) for noun in nouns) else self._previous
            )
        return None

    def _surname(self, token: int, before: Sequence[int], kept: Sequence[int]) -> str | None:
        parse = self._parse
        word = parse.words[token]
        named = parse.entities[token] == "PERSON" or (
            parse.entities[token] != "LOCATION"
            and parse.tags[token] == "NNP"
            and self._lower[token] not in PERSONS | MEMBERS
            and parse.relations[token] in (*_SUBJECTS, "poss")
            and not word.isupper()
            and not any(parse.relations[below] == "det" for below in parse.dependents[token])
        )
        in_name = token + 1 in kept and parse.tags[token + 1].startswith("NNP")
        shortened = token > 0 and token - 1 not in kept and parse.entities[token - 1] == "PERSON"
        if not named or in_name:
            return None
        roles = self._people.roles(token)
        if roles and not any(role in kept for role in roles):
            return f"person:{word}"
        if word not in self._pick.surnames and not shortened:
            return None
        same = [other for other in (*before, token) if parse.words[other] == word]
        return (
            None
            if any(self._people.is_introduced(each, kept) for each in same)
            else f"person:{word}"
        )

    def _short_name(self, token: int, kept: Sequence[int]) -> str | None:
        """A need for "the Roadmap", where the document said "the Bali Roadmap" before."""
        parse, noun = self._parse, stem(self._lower[token])
        bare = [self._lower[each] for each in self._below(token, kept)] == ["the"]
        common = parse.entities[token] == "O" and parse.words[token].istitle()
        if (
            bare
            and common
            and noun in self._pick.mentioned
            and self._lower[token] not in lexicon.UNIQUE
        ):
            return f"thing:{noun}"
        return None

    def _definite(self, token: int, before: Sequence[int], kept: Sequence[int]) -> str | None:
        """A need for "the" and a noun with nothing to say which one."""
        parse, pick = self._parse, self._pick
        below = self._below(token, kept)
        if not any(self._lower[each] == "the" for each in below):
            return None
        noun, lemma = stem(self._lower[token]), parse.lemmas[token].lower()
        restrictions = [
            each
            for each in below
            if parse.relations[each] in _RESTRICTING
            and self._lower[each] not in lexicon.ORDINALS
            and not (parse.relations[each] in ("rcmod", "vmod") and self._reading.is_set_off(each))
            and not (lemma in lexicon.SUMMING_UP and self._is_plain_adjective(each))
        ]
        # "The GOP letter" is as much a second mention as "the letter", if there was a first.
        if noun in pick.mentioned and not pick.opens_document:
            restrictions = [e for e in restrictions if e > token or parse.tags[e] == "JJS"]
        if (
            restrictions
            or (token + 1 in kept and self._lower[token + 1] in lexicon.COMPLETING)
            or parse.relations[token] in ("appos", "tmod")
            or lemma in lexicon.UNIQUE
            or any(stem(self._lower[each]) == noun for each in before)
            or (lemma in PERSONS and any(map(self._people.is_person, before)))
        ):
            return None
        subject = parse.relations[token] in (*_SUBJECTS, "poss")
        if lemma in PERSONS or (lemma in lexicon.SUMMING_UP and noun not in pick.familiar):
            # Another story's "official" or "decision" is not this one's.
            if noun in pick.mentioned:
                return f"thing:{noun}" if noun in pick.familiar else f"thing:{noun}:{pick.doc_id}"
            return None if pick.opens_document and not subject else self._previous
        if pick.opens_document:
            return _ANY_LINE if subject or noun in pick.familiar else None
        if noun in pick.mentioned:
            return f"thing:{noun}"
        return self._document if subject else _ANY_LINE

    def _is_plain_adjective(self, token: int) -> bool:
        return (
            self._parse.relations[token] == "amod"
            and self._lower[token].isalpha()
            and self._parse.words[token].islower()
        )

    def _points_back(self, token: int, before: Sequence[int], kept: Sequence[int]) -> bool:
        """Whether a word such as "this", "other" or "later" compares with something unsaid."""
        parse, word = self._parse, self._lower[token]
        head, relation = parse.heads[token], parse.relations[token]
        noun = head if relation in ("det", "amod", "predet") else token
        if word in lexicon.POINTING and parse.tags[token] in ("DT", "PDT", "JJ"):
            following = self._lower[noun + 1] if noun + 1 in kept else ""
            return not (
                self._lower[noun] in lexicon.PERIODS
                or (word == "this" and self._lower[noun] in WORKS and self._pick.only_account)
                or (word == "such" and (following == "as" or relation == "mwe"))
                or (word in ("that", "those") and following == "of")
                or (word == "those" and noun == token and self._below(token, kept))
                or (noun != token and any(parse.lemmas[n] == parse.lemmas[noun] for n in before))
            )
        if word == "same":
            compared = any(self._lower[each] in ("as", "that") for each in kept if each > token)
            return not compared and (self._lower[noun] in lexicon.TIMES or len(before) < 4)
        opens = not any(parse.tags[each].startswith(("NN", "VB")) for each in before)
        if (parse.tags[token] == "CD" or word in lexicon.ORDINALS) and relation in _SUBJECTS:
            below = self._below(token, kept)
            restricted = any(parse.relations[each] in ("prep", "rcmod", "vmod") for each in below)
            return "the" in (self._lower[each] for each in below) and not restricted
        if opens and parse.tags[token] == "JJR" and relation == "amod":
            return "than" not in self._lower and word not in ("more", "less", "older", "younger")
        if (word in ("still", "soon") and not before) or (
            word == "so" and before and parse.lemmas[token - 1] == "do"
        ):
            return True
        if word in lexicon.CONTRASTING:
            explained = any(
                parse.relations[below] in ("conj", "prep") for below in self._below(noun, kept)
            )
            exempt = explained and word in ("both", "neither", "second", "third")
            return opens and relation != "preconj" and not exempt
        if word in lexicon.AFTERWARDS and relation != "expl" and parse.tags[token].startswith("RB"):
            dated = token + 1 < len(parse) and self._lower[token + 1] in ("this", "on", "in")
            return head == self._root and not dated
        return False

    def _below(self, token: int, kept: Sequence[int]) -> list[int]:
        return [below for below in self._parse.dependents[token] if below in kept]

    def _is_dummy(self, token: int) -> bool:
        """Whether "it" only holds the place of a clause: "It is feared that", "It is hard to"."""
        parse = self._parse
        head = parse.heads[token]
        if head < 0 or parse.relations[token] not in _SUBJECTS:
            return False
        relations = {parse.relations[below] for below in parse.dependents[head]}
        if parse.tags[head].startswith("JJ"):
            return bool(relations & {"ccomp", "xcomp"})
        return "ccomp" in relations and (
            "auxpass" in relations or parse.lemmas[head] in ("appear", "seem", "emerge")
        )
