"""Whether a hyphen at the end of a line belongs to its word."""

import functools
import json
import re

_BROKEN_WORD = re.compile(r"(?<![^\W\d_])(-?)([^\W\d_]+)-\n([^\W\d_]+)(-?)")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_RAREST = 1 << 30


def mend_words(paragraphs: list[str]) -> list[str]:
    """Joins the lines of each paragraph, all but the last of which end on a word's hyphen."""
    if not any("\n" in paragraph for paragraph in paragraphs):
        return paragraphs
    known = set(_WORD.findall(_BROKEN_WORD.sub(" ", " ".join(paragraphs)).lower()))

    def mend(match: re.Match[str]) -> str:
        before, left, right, after = match.groups()
        # A capital after the break opens a name, as in "anti-American".
        named = right[0].isupper() and not (left + right).isupper()
        link = "-" if named else _link(left.lower(), right.lower(), bool(before or after), known)
        return f"{before}{left}{link}{right}{after}"

    return [_BROKEN_WORD.sub(mend, paragraph).replace("\n", "") for paragraph in paragraphs]


def is_common_word(word: str) -> bool:
    """Whether `word` is among the 20,000 or so that the parser knows whole."""
    return word.lower() in _ranks()


def _link(left: str, right: str, in_compound: bool, known: set[str]) -> str:
    """What stood between the two halves. The text's own spelling counts first."""
    if f"{left}-{right}" in known:
        return "-"
    if left + right in known or is_common_word(left + right):
        return ""
    if right in ("and", "or"):
        return "- "
    ranks = _ranks()
    # "ing" and "up" are each both a word and an ending, and the commoner use wins.
    is_word = ranks.get(right, _RAREST) < ranks.get(f"##{right}", _RAREST) or right in known
    return "-" if (is_word or in_compound) and (left in known or left in ranks) else ""


@functools.cache
def _ranks() -> dict[str, int]:
    """The parser's word pieces, commonest first. "##" marks one that goes on from another."""
    from treepress.models.encoder.stored import unpack
    from treepress.models.parser.files import PIECES, SHIPPED

    header, _ = unpack(SHIPPED / PIECES)
    return dict(json.loads(header["tokenizer"])["model"]["vocab"])
