"""A parse seen as words, with its punctuation sorted into pairs and separators."""

import re
from bisect import bisect_left
from typing import NamedTuple

from treepress.models.parser.tokens import BARE_FOOTNOTE, FOOTNOTE
from treepress.models.syntax.parse import Parse

_FOOTNOTE = re.compile(
    rf"(?<=[\w.,;:?!\]\"”’)])(?:(?<!\w){FOOTNOTE}|(?=\[\d){FOOTNOTE})|{BARE_FOOTNOTE}$"
)
_MARKS = ".,;:!?…\"'`“”‘’„«»()[]{}-–—―_"
_DASHES = "-–—―_"
_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_OPENING_QUOTES = {"“": "”", "„": "“", "«": "»", "``": "''", "‘": "’", "`": "'"}
_CLOSING_QUOTES = {"”": "“", "»": "«", "''": "``", "’": "‘"}
_SINGLE_QUOTES = ("'", "`", "‘", "’")


class Pair(NamedTuple):
    """Two brackets or quotation marks, as token indexes.

    A quotation may run over several sentences. Then `opening` is -1 or `closing` is the number of
    tokens, and `mate` is the mark that this sentence lacks.
    """

    opening: int
    closing: int
    quotation: bool
    mate: str = ""


def is_separator(mark: str) -> bool:
    """Whether a punctuation token is a comma, colon, semicolon or dash."""
    return mark in (",", ";", ":") or not mark.strip(_DASHES)


def is_word(token: str) -> bool:
    """Whether a token says something: `$` and `%` do, and a comma does not."""
    return bool(token.strip(_MARKS))


class Outline:
    """Lists indexed by token. Punctuation and footnote marks head nothing, and are in no phrase."""

    def __init__(self, parse: Parse) -> None:
        self.parse = parse
        self.tokens = parse.words
        self.lower = [token.lower() for token in self.tokens]
        self.is_word = [bool(token.strip(_MARKS)) for token in self.tokens]
        for note in _FOOTNOTE.finditer(parse.text):
            for token in range(*(bisect_left(parse.starts, end) for end in note.span())):
                self.is_word[token] = False
        self.pairs = self._pair_marks()
        self.words = [token for token, word in enumerate(self.is_word) if word]
        count = len(self.tokens)
        self.heads = heads = list(parse.heads)
        self.dependents: list[list[int]] = [[] for _ in range(count)]
        self.top_down: list[int] = []
        for word in self.words:
            head = heads[word]
            while head >= 0 and not self.is_word[head]:
                head = heads[word] = parse.heads[head]
            (self.dependents[head] if head >= 0 else self.top_down).append(word)
        self.roots = self.top_down.copy()
        self.depth = [0] * count
        for word in self.top_down:
            for dependent in self.dependents[word]:
                self.depth[dependent] = self.depth[word] + 1
                self.top_down.append(dependent)
        # The first and last word of the phrase that each word heads.
        self.first = first = list(range(count))
        self.last = last = list(range(count))
        for word in reversed(self.top_down):
            if (head := heads[word]) >= 0:
                if first[word] < first[head]:
                    first[head] = first[word]
                if last[word] > last[head]:
                    last[head] = last[word]

    def mark_before(self, word: int) -> str:
        """The separator or opening bracket just before a word, or an empty string."""
        token = word - 1
        while token >= 0 and not self.is_word[token]:
            if is_separator(mark := self.tokens[token]) or mark in _BRACKETS:
                return mark
            token -= 1
        return ""

    def mark_after(self, word: int) -> str:
        """The separator or closing bracket just after a word, "." at the end, or ""."""
        for token in range(word + 1, len(self.tokens)):
            if self.is_word[token]:
                return ""
            if is_separator(mark := self.tokens[token]) or mark in ")]}":
                return mark
        return "."

    def _pair_marks(self) -> list[Pair]:
        """Matches brackets and quotes, and promotes possessive apostrophes to words."""
        pairs = []
        stacks: dict[str, list[int]] = {"(": [], "'": [], '"': []}
        marks = [token for token, word in enumerate(self.is_word) if not word]
        for token in marks:
            mark = self.tokens[token]
            if mark in _BRACKETS:
                stacks["("].append(token)
            elif mark in (")", "]", "}"):
                if stacks["("]:
                    pairs.append(Pair(stacks["("].pop(), token, False))
            elif mark in _OPENING_QUOTES or mark in _CLOSING_QUOTES or mark in ("'", '"'):
                single = mark in _SINGLE_QUOTES
                stack = stacks["'" if single else '"']
                # With no quotation open, a mark after a digit means seconds or inches.
                unit = not stack and self.parse.text[: self.parse.starts[token]][-1:].isdigit()
                if unit or (single and self._is_apostrophe(token, bool(stack), marks)):
                    self.is_word[token] = True
                elif self._opens(token, bool(stack)):
                    stack.append(token)
                elif stack:
                    pairs.append(Pair(stack.pop(), token, True))
                else:
                    pairs.append(Pair(-1, token, True, _CLOSING_QUOTES.get(mark, mark)))
        for kind, stack in stacks.items():
            for token in stack:
                mark = self.tokens[token]
                mate = _BRACKETS.get(mark) or _OPENING_QUOTES.get(mark, mark)
                pairs.append(Pair(token, len(self.tokens), kind != "(", mate))
        return pairs

    def _is_apostrophe(self, token: int, in_quote: bool, marks: list[int]) -> bool:
        if self.tokens[token] not in ("'", "’") or token == 0 or not self.is_word[token - 1]:
            return False
        possessive = self.parse.tags[token] == "POS"
        if in_quote:
            return possessive and any(m > token and self.tokens[m] in ("'", "’") for m in marks)
        return possessive or self.parse.ends[token - 1] == self.parse.starts[token]

    def _opens(self, token: int, in_quote: bool) -> bool:
        mark, text = self.tokens[token], self.parse.text
        if mark == "“" and "„" in text:
            return not in_quote
        if mark in _OPENING_QUOTES:
            return True
        leaning = self._leaning(token)
        if mark == '"':
            # Two marks that lean the same way are a pair with a space out of place.
            leanings = [self._leaning(t) for t, other in enumerate(self.tokens) if other == mark]
            leaning = 0 if leanings == [leaning, leaning] else leaning
        if leaning:
            return leaning > 0
        return not in_quote and mark in ("'", '"') and self.parse.ends[token] < len(text)

    def _leaning(self, token: int) -> int:
        """1 if a mark touches only the word after it, -1 if only the one before, or else 0."""
        text, start, end = self.parse.text, self.parse.starts[token], self.parse.ends[token]
        free_left = start == 0 or text[start - 1].isspace() or text[start - 1] in "([—"
        free_right = end == len(text) or not (text[end].isalnum() or text[end] in "[$£€'‘")
        return free_left - free_right
