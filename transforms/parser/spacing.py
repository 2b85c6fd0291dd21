"""Evens out white space, which the tokenizer would otherwise read meaning into."""

import re
from bisect import bisect_left

# Control characters and lone surrogates separate words as a space does. The range from U+0080 is
# left alone, since the tokenizer reads it as the quotes and dashes of Windows-1252.
_BLANK = r"[\s\x00-\x1f\x7f\ud800-\udfff]"
_GAP = re.compile(rf"{_BLANK}{{2,}}|(?! ){_BLANK}")
_LINE_END = re.compile(r"\r*\n|[\r\v\f\x85\u2028]")


class EvenText:
    """`source` with one space for each gap or, with `paragraphs`, a newline for a blank line.

    Two blanks after an abbreviation end a sentence for the tokenizer, so without this a document
    would be split differently when it is wrapped or saved with Windows line ends.
    """

    def __init__(self, source: str, paragraphs: bool = False) -> None:
        self._gaps: list[int] = []
        self._removed = [0]

        def even(gap: re.Match[str]) -> str:
            blanks = gap[0]
            self._gaps.append(gap.start() - self._removed[-1])
            self._removed.append(self._removed[-1] + len(blanks) - 1)
            return "\n" if paragraphs and _ends_paragraph(blanks) else " "

        self.text = _GAP.sub(even, source)

    def source_offset(self, offset: int) -> int:
        """Where in the source the token lies that starts or ends at `offset` in `text`."""
        return offset + self._removed[bisect_left(self._gaps, offset)]


def _ends_paragraph(gap: str) -> bool:
    return "\u2029" in gap or len(_LINE_END.findall(gap)) > 1
