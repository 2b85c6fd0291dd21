"""Clean text for any choice of a sentence's words, cut from the source by offsets.

What stands between two kept words depends on those two alone. So a decoder can count a
compression's words exactly, pair by pair, before it has chosen one. A simplification is several
such choices, in a new order and with a few words added.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise

from treepress.models.english.articles import article_for
from treepress.models.english.lexicon.abbreviations import is_abbreviation
from treepress.models.english.lexicon.meaning import SPEECH_VERBS
from treepress.models.english.lexicon.tags import FINITE
from treepress.models.parser.tokens import CODE
from treepress.models.records import Span
from treepress.models.syntax.outline import Outline, is_separator
from treepress.models.syntax.parse import Parse

_BREAKABLE_SPACE = re.compile(r"[^\S\u00a0\u202f]+")
_DASHES = "-–—―"
_FIRST_WORD = re.compile(rf"^(?!{CODE})([\s\"'`“‘«(\[]*)([^\W\d_])([\w'’-]*)(?![\w'’-]|[.@:/]\S)")
# A comma after one of these is no part of it: "a big, red ball" must not give "a big, ball".
_BARE = {"nsubj", "nsubjpass", "amod", "nn", "cc", "mark", "det", "num", "aux", "auxpass", "cop"}
# These keep their opening comma when the aside that shared it goes.
_ASIDES = {"appos", "rcmod", "vmod", "parataxis", "conj", "ccomp", "xcomp", "dep"}


def render(parse: Parse, tokens: Iterable[int]) -> tuple[str, tuple[Span, ...]]:
    """The text that keeps the words among `tokens`, and the spans that it was cut from."""
    outline = Outline(parse)
    return Surface(outline).render(sorted({t for t in tokens if outline.is_word[t]}))


def tidy_spacing(text: str) -> str:
    """`text` on one line."""
    return _BREAKABLE_SPACE.sub(" ", text).strip()


def as_sentence(text: str) -> str:
    """`text` on one line, with a capital."""
    return _FIRST_WORD.sub(_capitalize, tidy_spacing(text))


def spans_of(parse: Parse, tokens: Iterable[int]) -> tuple[Span, ...]:
    """One span for each run of neighbouring tokens."""
    spans: list[Span] = []
    for previous, token in pairwise([-2, *tokens]):
        start = spans.pop().start if token == previous + 1 else parse.starts[token]
        spans.append(Span(start, parse.ends[token]))
    return tuple(spans)


class Surface:
    """Renders one sentence. Token -1 stands for its start and `end` for its end."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._parse = outline.parse
        self._tokens = outline.tokens
        self.end = len(outline.tokens)
        self._following = dict(pairwise([-1, *outline.words, self.end]))
        self._pair_of = {mark: pair for pair in outline.pairs for mark in pair[:2]}

    def render(self, words: list[int]) -> tuple[str, tuple[Span, ...]]:
        """The text of `words`, which are in order, and its spans in the source."""
        if not words:
            return "", ()
        pieces, kept = [], []
        outline, relations = self._outline, self._parse.relations
        # The one mark that depends on more than its neighbours: "[The mayor,] Ida Venn[,] said".
        promoted = [
            outline.last[word]
            for word in words
            if relations[word] == "appos" and outline.heads[word] not in words
        ]
        for left, right in pairwise([-1, *words, self.end]):
            marks = self._marks(left, right)
            if any(left <= last < right for last in promoted):
                marks = [mark for mark in marks if self._tokens[mark] != ","]
            kept += marks
            if left >= 0:
                pieces.append(self._spelling(left, right))
            pieces.append(self._join(left, marks, right))
            kept.append(right)
        return as_sentence("".join(pieces)), spans_of(self._parse, kept[:-1])

    def excerpt(self, words: Sequence[int], ends: bool) -> list[tuple[str, int]]:
        """The tokens, each with the space before it, that show `words` as part of a new sentence.

        If they end it, they bring the source's last stop, where that is next to them.
        """
        first, last = words[0], words[-1]
        tokens = [first]
        for left, right in pairwise(words):
            tokens += [right] if right == left + 1 else [*self._marks(left, right), right]
        around = set()
        for opening, closing, quotation, _ in self._outline.pairs:
            opens, closes = opening < first < closing, opening < last < closing
            if opens and closes and not quotation:
                around |= {opening, closing}
            else:
                tokens += [opening] * opens + [closing] * closes
                if closes and self._following[last] > closing:
                    stops = "?!" if quotation else "?!."
                    tokens += [t for t in range(last + 1, closing) if self._tokens[t][0] in stops]
        if self._following[last] == self.end:
            if ends:
                tokens += [token for token in range(last + 1, self.end) if token not in around]
            elif self._tokens[last + 1 : last + 2] == (".",) and is_abbreviation(
                self._tokens[last]
            ):
                tokens.append(last + 1)
        tokens = sorted(set(tokens))
        clitic = self._outline.is_word[first] and self._tokens[first][0] in "'’"
        spaces = [
            "" if clitic else " ",
            *[self._space(before, after) for before, after in pairwise(tokens)],
        ]
        return list(zip(spaces, tokens, strict=True))

    def cost(self, left: int, right: int) -> int:
        """How many whitespace-separated pieces the text gains when `right` follows `left`."""
        gap = self._join(left, self._marks(left, right), right)
        word = self._tokens[right] if right < self.end else ""
        if left < 0:
            return len((gap + word).split())
        return len(f"x{gap}{word}".split()) - 1

    def _spelling(self, word: int, following: int) -> str:
        token = self._tokens[word]
        if (
            token.lower() not in ("a", "an")
            or following in (self._following[word], self.end)
            or self._parse.tags[word] != "DT"
        ):
            return token
        return token[0] + article_for(self._parse.text[self._parse.starts[following] :])[1:]

    def _marks(self, left: int, right: int) -> list[int]:
        """The punctuation tokens that stay between two neighbours of the output."""
        if self._following[left] == right:
            return list(range(left + 1, right))
        is_word, inner = self._outline.is_word, left >= 0 and right < self.end
        marks, separated = [], False
        for token in range(left + 1, right):
            if is_word[token]:
                continue
            if pair := self._pair_of.get(token):
                inside = right if token == pair.opening else left
                stays = pair.opening < inside < pair.closing
            elif is_separator(self._tokens[token]):
                stays = inner and not separated and self._is_needed(token, left, right)
                separated |= stays
            elif token > self._outline.words[-1]:
                stays = self._tokens[token][0] in ".?!…" and not self._ends_itself(left)
            else:
                stays = self._tokens[token] in ("?", "!") and token == left + 1 and left >= 0
            if stays:
                marks.append(token)
        return marks

    def _ends_itself(self, word: int) -> bool:
        """Whether a word brings its own stop, as "Inc." and "why?" do."""
        following = self._tokens[word + 1] if word + 1 < self.end else ""
        own_stop = self._tokens[word].endswith(".") and "?" not in self._tokens[-2:]
        return own_stop or following in ("?", "!")

    def _is_needed(self, separator: int, left: int, right: int) -> bool:
        """Whether the phrase that a separator closes, or the one that it opens, is kept."""
        lower, tags = self._outline.lower, self._parse.tags
        mark = lower[separator]
        count = lower[left:right].count(mark)
        helps = self._parse.lemmas[left] in ("be", "have") and tags[right][0] == "V" and count == 2
        if tags[left] in ("TO", "DT", "MD") or helps or (mark[0] in _DASHES and count == 2):
            return False
        hesitates = all(tags[each] in ("UH", ",") for each in range(left + 1, right))
        if count == 2 and hesitates and tags[left][0] in "VRIPC":
            return False
        if count == 2 and tags[right] == "TO" and self._side_of_cut(left, right) < 0:
            # Both commas were those of the aside in "allow staff, such as nurses, to carry".
            return False
        closes_from, opens_until = self._owners.get(separator, (self.end, -1))
        if right <= opens_until and self._is_promoted(left, right):
            return left >= closes_from
        if count == 1 and (side := self._side_of_cut(left, right)):
            # A lone mark at the far end of a modifier from its head was not that modifier's.
            if separator < self._following[left] and side > 0:
                return tags[left][0] != "J"
            if not any(self._outline.is_word[separator:right]) and side < 0:
                return True
        if tags[right] == "CC" and count > 1 and not self._joins_clauses(right):
            # Only a clause keeps its comma when "A, B, and C" loses B.
            opens_until = -1
        # A verb or "that" takes up the sentence with no comma, unless one closes an aside.
        quotes = self._parse.lemmas[right].lower() in SPEECH_VERBS and not self._is_subject(
            left, right
        )
        resumes = (tags[right] in FINITE and not quotes) or lower[right] == "that"
        if resumes and lower[right - 1] == ",":
            return left >= closes_from and self._is_aside(left, closes_from)
        return left >= closes_from or right <= opens_until

    def _is_promoted(self, left: int, right: int) -> bool:
        """Whether the aside that holds `right` has lost its "who" or its noun."""
        heads, tags, word = self._outline.heads, self._parse.tags, right
        while heads[word] >= right:
            word = heads[word]
        if self._parse.relations[word] == "appos":
            return heads[word] > left
        return any(tags[each][0] == "W" and heads[each] == word for each in range(left + 1, right))

    def _side_of_cut(self, left: int, right: int) -> int:
        """1 if all that is cut between two words hangs on later ones, -1 on earlier, or else 0."""
        outline = self._outline
        heads = [outline.heads[word] for word in range(left + 1, right) if outline.is_word[word]]
        return any(head >= right for head in heads) - any(0 <= head <= left for head in heads)

    @cached_property
    def _owners(self) -> dict[int, tuple[int, int]]:
        """For each separator, where the phrase that it closes starts and the one it opens ends."""
        owners = {}
        for before, after in pairwise(self._outline.words):
            for token in range(before + 1, after):
                if is_separator(self._tokens[token]):
                    closes_from, paired = self._closed_at(before)
                    owners[token] = closes_from, self._opened_at(after, paired)
        return owners

    def _closed_at(self, word: int) -> tuple[int, bool]:
        outline, relations = self._outline, self._parse.relations
        start, paired, phrase = self.end, False, word
        while outline.last[phrase] == word and (head := outline.heads[phrase]) >= 0:
            opener = outline.mark_before(outline.first[phrase])
            if head > phrase and relations[phrase] not in _BARE:
                start, paired = outline.first[phrase], bool(opener)
            elif head < phrase and opener and is_separator(opener):
                start, paired = outline.first[phrase], True
            phrase = head
        return start, paired

    def _opened_at(self, word: int, shared: bool) -> int:
        outline, relations = self._outline, self._parse.relations
        phrase = word
        while (head := outline.heads[phrase]) >= 0 and outline.first[head] == word:
            phrase = head
        last, relation = outline.last[phrase], relations[phrase]
        closed = outline.mark_after(last) not in ("", ".")
        if head > phrase:
            opens = closed and relation not in _BARE
        elif relation == "cc":
            opens = self._joins_clauses(phrase) or not shared
        else:
            opens = not shared or relation in _ASIDES or (closed and head < phrase)
            opens |= outline.lower[word] in ("according", "including")
        return last if opens else -1

    def _is_subject(self, word: int, verb: int) -> bool:
        """Whether `word` is part of the subject of `verb`."""
        outline = self._outline
        return any(
            self._parse.relations[below] == "nsubj" and outline.first[below] <= word < verb
            for below in outline.dependents[verb]
        )

    def _is_aside(self, word: int, start: int) -> bool:
        """Whether the phrase around `word` that begins at `start` describes a noun before it."""
        outline = self._outline
        while outline.first[word] > start and outline.heads[word] >= 0:
            word = outline.heads[word]
        return 0 <= outline.heads[word] < word and self._parse.tags[outline.heads[word]][0] in "NC"

    def _joins_clauses(self, conjunction: int) -> bool:
        outline = self._outline
        return any(
            self._parse.relations[below].startswith("nsubj")
            for conjunct in outline.dependents[outline.heads[conjunction]]
            if conjunct > conjunction
            for below in outline.dependents[conjunct]
        )

    def _join(self, left: int, marks: list[int], right: int) -> str:
        """`marks` with the spacing around them, and any mark that the output would lack."""
        text = ""
        for before, after in pairwise([left, *marks, right]):
            if before >= 0 and after < self.end:
                text += self._space(before, after)
            if after != right:
                text += self._tokens[after]
        if right == self.end and self._lacks_stop(left, marks):
            text += "."
        for pair in self._outline.pairs:
            if pair.opening < 0 and left < 0 and right < pair.closing:
                text = pair.mate + text
            elif pair.closing == right == self.end and left > pair.opening:
                text += pair.mate
        return text

    def _lacks_stop(self, left: int, marks: list[int]) -> bool:
        """Whether the stop went with the last word, as it does with "U.S." or "as follows:"."""
        final = self._outline.words[-1]
        stopped = self._tokens[left].endswith(".") or any(
            self._tokens[mark][0] in ".?!…" for mark in marks
        )
        return left != final and not stopped and self._parse.text.rstrip("\"'”’)")[-1:] in ".:;,!?"

    def _space(self, before: int, after: int) -> str:
        text, starts, ends = self._parse.text, self._parse.starts, self._parse.ends
        if after == before + 1:
            return text[ends[before] : starts[after]]
        if self._parse.tags[after] == "POS":
            return ""
        is_word = self._outline.is_word
        opening, closing = self._pair_of.get(before), self._pair_of.get(after)
        if not is_word[after] and not (closing and closing.opening == after):
            return " " if text[starts[after] - 1].isspace() else ""
        dash = not is_word[before] and self._tokens[before][0] in _DASHES
        if dash or (opening and opening.opening == before):
            return " " if text[ends[before]].isspace() else ""
        return " "


def _capitalize(match: re.Match[str]) -> str:
    """Leaves alone a word with capitals of its own, such as "iPhone"."""
    lead, letter, rest = match.groups()
    own_capitals = any(char.isupper() for char in rest.partition("-")[0])
    return lead + (letter if own_capitals else letter.title()) + rest
