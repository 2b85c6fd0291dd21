"""The words of a line that refer to something outside it, and what each needs."""

from collections.abc import Iterator, Sequence

from treepress.models.english.lexicon import reference as lexicon
from treepress.models.english.lexicon.headings import WORKS
from treepress.models.english.lexicon.nouns import MEMBERS, PERSONS
from treepress.models.english.reading import Reading
from treepress.models.summary.lines.flaws import predicate_of
from treepress.models.summary.lines.needs import ANY_LINE, SPEAKER, after, document
from treepress.models.summary.lines.people import People
from treepress.models.summary.records import Pick
from treepress.models.text.terms import stem

_SUBJECTS = ("nsubj", "nsubjpass")
_RESTRICTING = ("prep", "rcmod", "vmod", "ccomp", "appos", "dep", "nn", "amod", "poss", "xcomp")


class References:
    """Reads them in any compression of one sentence."""

    def __init__(self, reading: Reading, pick: Pick, people: People) -> None:
        self._reading, self._pick, self._people = reading, pick, people
        self._parse, self._lower, self._root = reading.parse, reading.forms, reading.root
        self._document = document(pick.doc_id)
        self._previous = after(pick.doc_id, pick.index - 1)

    def needs(self, tokens: Sequence[int]) -> Iterator[str]:
        self._root = predicate_of(self._reading, tokens)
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
                yield need

    def _pronoun(self, token: int, before: Sequence[int], kept: Sequence[int]) -> str | None:
        word = self._lower[token]
        if word in lexicon.SPEAKERS and self._parse.words[token] != "US":
            return None if self._reading.is_quoted(token) else SPEAKER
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
        if relations[token] in _SUBJECTS and self._parse.heads[token] == self._root:
            # In "A guest of Ann Lee, she left", she is no one whom the line has named.
            nouns = [noun for noun in nouns if relations[noun] in _SUBJECTS]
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
            "auxpass" in relations or parse.lemmas[head] in ("appear", "seem", "emerge", "follow")
        )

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
            return ANY_LINE if subject or noun in pick.familiar else None
        if noun in pick.mentioned:
            return f"thing:{noun}"
        return self._document if subject else ANY_LINE

    def _is_plain_adjective(self, token: int) -> bool:
        return (
            self._parse.relations[token] == "amod"
            and self._lower[token].isalpha()
            and self._parse.words[token].islower()
        )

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

    def _points_back(self, token: int, before: Sequence[int], kept: Sequence[int]) -> bool:
        """Whether a word such as "this", "other" or "later" compares with something unsaid."""
        parse, word = self._parse, self._lower[token]
        head, relation = parse.heads[token], parse.relations[token]
        noun = head if relation in ("det", "amod", "predet") else token
        if word in lexicon.POINTING and parse.tags[token] in ("DT", "PDT", "JJ"):
            following = self._lower[noun + 1] if noun + 1 in kept else ""
            is_alone = self._pick.setting.only_account
            return not (
                self._lower[noun] in lexicon.PERIODS
                or (word == "this" and self._lower[noun] in WORKS and is_alone)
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
