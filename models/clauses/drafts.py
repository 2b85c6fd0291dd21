"""Sentences in the making: source tokens and added words, and the text that they come to."""

import re
from collections.abc import Sequence

from treepress.models.clauses.records import Extent
from treepress.models.clauses.tokens import NAMES, Tokens
from treepress.models.records import Span
from treepress.models.syntax.articles import article_for
from treepress.models.syntax.outline import is_separator

# A token's index, or one of `ADDED_WORDS`.
Piece = int | str
ADDED_WORDS = frozenset(
    {"is", "are", "was", "were", "a", "an", "some", "the", "that", "those", "from", "'s", "'"}
)


# A final mark, which quotes or a footnote's number may follow.
_CLOSED = re.compile(r"[.!?…;:][\"'”’]*(\s*\[\w+\])*$")


def enclosed(tokens: Tokens, extent: Extent) -> list[int]:
    """The extent's tokens, and the mates of its quotation marks and brackets just outside it."""
    found = set(extent.tokens)
    before, after = tokens.word_before(extent.first), tokens.word_after(extent.last)
    for opening, closing, quotation, _ in tokens.pairs:
        if before < opening and closing < after and closing < tokens.size:
            inside = opening in extent.tokens or closing in extent.tokens
            if inside or (quotation and opening < extent.first and extent.last < closing):
                found |= {opening, closing}
                found.update(t for t in range(extent.last, closing) if tokens.word(t) not in ",.")
    return sorted(found)


def write(tokens: Tokens, pieces: Sequence[Piece]) -> tuple[str, tuple[Span, ...]]:
    """A whole sentence, and the source spans in it in the order of their use."""
    parse = tokens.parse
    pieces = _without_loose_marks(tokens, pieces)
    opening = {pair.opening for pair in tokens.pairs}
    text = ""
    spans: list[Span] = []
    before: Piece | None = None
    for place, piece in enumerate(pieces):
        if isinstance(piece, int) and isinstance(before, int) and piece == before + 1:
            gap = parse.text[parse.ends[before] : parse.starts[piece]]
            text += gap if gap in ("", "\u00a0") else " "
            spans[-1] = Span(spans[-1].start, parse.ends[piece])
        else:
            if isinstance(piece, int):
                spans.append(parse.span(piece, piece))
            if before is not None and before not in opening and not _clings(tokens, piece, opening):
                text += " "
        text += _spelling(tokens, pieces, place, opens=not any(char.isalnum() for char in text))
        before = piece
    closed = _CLOSED.search(text)
    return text if closed else text + ".", tuple(spans)


def _without_loose_marks(tokens: Tokens, pieces: Sequence[Piece]) -> list[Piece]:
    """Drops a comma that a cut has left before another mark, and a full stop after "Inc."."""
    kept: list[Piece] = []
    for piece in pieces:
        word = tokens.word(piece) if isinstance(piece, int) else piece
        if kept and isinstance(last := kept[-1], int) and piece != last + 1:
            if is_separator(tokens.word(last)) and (is_separator(word) or word in (".", ")", "!")):
                kept.pop()
            elif word == "." and tokens.word(last).endswith("."):
                continue
        if isinstance(piece, str) or tokens.parse.starts[piece] < tokens.parse.ends[piece]:
            kept.append(piece)
    return kept


def _clings(tokens: Tokens, piece: Piece, opening: set[int]) -> bool:
    """Whether no space goes before a piece."""
    if isinstance(piece, str):
        return piece.startswith("'")
    if tokens.is_word[piece] or piece in opening:
        return tokens.word(piece) in ("'s", "'re", "'d", "'ll", "'ve")
    return not tokens.parse.text[: tokens.parse.starts[piece]][-1:].isspace() or (
        tokens.word(piece) in ",.;:!)"
    )


def _spelling(tokens: Tokens, pieces: Sequence[Piece], place: int, opens: bool) -> str:
    piece, words = pieces[place], tokens.parse.words
    if isinstance(piece, int):
        word = words[piece]
        if not opens and piece == tokens.word_after(-1) and _is_common(tokens, piece):
            return word[0].lower() + word[1:]
    elif piece == "a" and isinstance(following := pieces[place + 1], int):
        word = article_for(words[following])
    else:
        word = piece.replace("'", "’") if "’" in tokens.parse.text else piece
    # "eBay" keeps its small letter.
    return word[0].upper() + word[1:] if opens and word[1:] == word[1:].lower() else word


def _is_common(tokens: Tokens, token: int) -> bool:
    """Whether a sentence's first word owes its capital to its place alone."""
    word, parse = tokens.parse.words[token], tokens.parse
    if tokens.tags[token] in NAMES or parse.entities[token] != "O" or word == "I":
        return False
    # The lemmatizer keeps the capital of "French" but not of "Fresh".
    return word[1:] == word[1:].lower() and parse.lemmas[token][:1].islower()
