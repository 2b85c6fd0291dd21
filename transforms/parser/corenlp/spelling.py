"""Our tokens as CoreNLP's models learnt to see them, each with no space in it."""

import re
from collections.abc import Sequence

from treepress.models.parser.tokens import plain_form
from treepress.models.records import Span

_OPENING = {'"': "``", "'": "`"}
_CLOSING = {'"': "''", "'": "'"}
_ALWAYS = {"``": "``", "''": "''", "`": "`", "—": "--", "–": "--", "―": "--", "…": "..."}
_ALWAYS |= dict.fromkeys("“„«", "``") | dict.fromkeys("”»", "''") | {"‘": "`", "’": "'"}

# Whatever Java may take for a space, and what UTF-8 cannot hold.
_GAP = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u180e\ud800-\udfff]+")
_INNER_BRACKETS = str.maketrans({"(": "-LRB-", ")": "-RRB-"})


def spell_tokens(text: str, tokens: Sequence[Span]) -> list[str]:
    """One word for each token of `text`."""
    words = []
    is_open = dict.fromkeys(_OPENING, False)
    for start, end in tokens:
        word = _ALWAYS.get(text[start:end]) or plain_form(text[start:end])
        if word in is_open and text[start:end] not in _ALWAYS:
            opens = is_open[word] = _opens(
                text[start - 1 : start], text[end : end + 1], is_open[word]
            )
            word = (_OPENING if opens else _CLOSING)[word]
        elif len(word) > 1:
            word = word.translate(_INNER_BRACKETS)
        words.append(_GAP.sub("_", word) or "_")
    return words


def _opens(before: str, after: str, is_open: bool) -> bool:
    """Whether a straight quotation mark opens. Where its neighbours do not say, marks alternate."""
    if after.isalnum() and not before.isalnum():
        return True
    if before.strip() and before not in "([{":
        return False
    return bool(after.strip()) or not is_open
