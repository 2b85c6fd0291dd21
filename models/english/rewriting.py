"""New sentences made from parts of a parsed one. Each comes with a parse, derived from the old."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from treepress.models.english.articles import article_for
from treepress.models.english.lexicon.tags import NAMES
from treepress.models.english.reading import Reading
from treepress.models.english.rendering import Surface, as_sentence, spans_of
from treepress.models.records import Span
from treepress.models.syntax.parse import Parse

ADDED_WORDS = frozenset(
    {"is", "are", "was", "were"}
    | {"a", "an", "the", "some", "this", "these", "that", "those"}
    | {"but", "so", "because", "meanwhile", "there", "from", "in", "'s", "'"}
)
"""All that a rewrite may say which its source does not."""


class Run(NamedTuple):
    """Words of the old sentence, in their order.

    With a `relation` they are one phrase, which now hangs on `head`, or else on the new predicate.
    """

    words: Sequence[int]
    relation: str = ""
    head: int = -1


class Added(NamedTuple):
    """One of `ADDED_WORDS`, a comma, or a new form of the word `token`."""

    form: str
    tag: str
    relation: str
    head: int = -1
    token: int = -1


Part = Run | Added
COMMA = Added(",", ",", "punct")


class Draft(NamedTuple):
    """A sentence to be. Words that have lost their heads hang on `predicate`.

    That is the root, unless it is the complement of the verb `reported_by`.
    """

    predicate: int
    parts: Sequence[Part]
    reported_by: int = -1


class _Token(NamedTuple):
    space: str
    form: str
    tag: str
    lemma: str
    entity: str
    head: int
    relation: str
    old: int


class Traced(Reading):
    """A sentence that knows, for each token, the token of `source` that it came from, or -1."""

    def __init__(self, parse: Parse, source: Parse, origins: Sequence[int]) -> None:
        super().__init__(parse)
        self.source, self.origins = source, origins

    def text(self) -> str:
        return as_sentence(self.parse.text)

    def spans(self) -> tuple[Span, ...]:
        """What it takes from the source, in the order of use."""
        return spans_of(self.source, [token for token in self.origins if token >= 0])

    def rewritten(self, draft: Draft) -> "Traced":
        tokens = self._tokens(draft.parts)
        text, starts, ends = "", [], []
        for token in tokens:
            text += token.space if text else ""
            starts.append(len(text))
            text += token.form
            ends.append(len(text))
        places = {token.old: place for place, token in enumerate(tokens) if token.old >= 0}
        top = places[draft.predicate]
        heads = [places.get(token.head, top) for token in tokens]
        _, _, tags, lemmas, entities, _, given, olds = zip(*tokens, strict=True)
        relations = list(given)
        root = places.get(draft.reported_by, top)
        heads[top], relations[top] = root, "ccomp"
        heads[root], relations[root] = -1, "root"
        columns = tuple(starts), tuple(ends), tags, lemmas, entities, tuple(heads), tuple(relations)
        origins = [self.origins[old] if old >= 0 else -1 for old in olds]
        return Traced(Parse(text, *columns, brackets=""), self.source, origins)

    @cached_property
    def _surface(self) -> Surface:
        return Surface(self)

    def _tokens(self, parts: Sequence[Part]) -> list[_Token]:
        parts = [part for part in parts if isinstance(part, Added) or part.words]
        tokens: list[_Token] = []
        for place, part in enumerate(parts, 1):
            if isinstance(part, Run):
                tokens += self._copied(part, opens=not tokens, ends=place == len(parts))
            elif part != COMMA or place < len(parts):
                tokens.append(self._added(part, parts[place : place + 1]))
        if not self._is_stopped(tokens):
            tokens.append(_Token("", ".", ".", ".", "O", -1, "punct", -1))
        return tokens

    def _is_stopped(self, tokens: list[_Token]) -> bool:
        """Whether a stop ends the last word, as in "Inc.", or is among the marks after it."""
        for token in reversed(tokens):
            if token.form[-1] in ".!?…":
                return True
            if token.old < 0 or self.is_word[token.old] or token.form == ")":
                break
        return False

    def _copied(self, run: Run, opens: bool, ends: bool) -> list[_Token]:
        tokens = []
        for space, old in self._surface.excerpt(run.words, ends):
            form, head, relation = self.tokens[old], self.heads[old], self.relations[old]
            if not self.is_word[old]:
                head = -1
            elif run.relation and head not in run.words:
                head, relation = run.head, run.relation
            if old == self.words[0] and not opens and self._is_common(old):
                form = form.lower()
            tag, lemma, entity = self.tags[old], self.parse.lemmas[old], self.entities[old]
            tokens.append(_Token(space, form, tag, lemma, entity, head, relation, old))
        return tokens

    def _added(self, word: Added, following: Sequence[Part]) -> _Token:
        form = lemma = word.form
        if word.token >= 0:
            lemma = self.lemmas[word.token]
        elif word.tag[0] == "V":
            lemma = "be"
        elif form == "a" and isinstance(run := following[0], Run):
            form = article_for(self.tokens[run.words[0]])
        elif "’" in self.source.text:
            form = form.replace("'", "’")
        space = "" if word.tag in (",", "POS") else " "
        return _Token(space, form, word.tag, lemma, "O", word.head, word.relation, word.token)

    def _is_common(self, word: int) -> bool:
        """Whether the first word owes its capital to its place alone."""
        form = self.tokens[word]
        if self.tags[word] in NAMES or self.entities[word] != "O" or form == "I":
            return False
        # The lemma of "French" keeps its capital, and that of "Fresh" does not.
        return form[1:] == form[1:].lower() and self.parse.lemmas[word][:1].islower()
