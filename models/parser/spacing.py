"""Evens out white space, so that a document splits alike however it is wrapped or saved."""

import re
from bisect import bisect_left

from treepress.models.parser.tokens import BLANK

_GAP = re.compile(rf"[{BLANK}]{{2,}}|(?! )[{BLANK}]")
_LINE_END = re.compile(r"(?<!\r)\r*\n|[\r\v\f\x85\u2028]")


class EvenText:
    """`source` with a newline for each gap that holds a blank line, and a space for any other."""

    def __init__(self, source: str) -> None:
        self._gaps: list[int] = []
        self._removed = [0]

        def even(gap: re.Match[str]) -> str:
            blanks = gap[0]
            self._gaps.append(gap.start() - self._removed[-1])
            self._removed.append(self._removed[-1] + len(blanks) - 1)
            return "\n" if _ends_paragraph(blanks) else " "

        self.text = _GAP.sub(even, source)

    def source_offset(self, offset: int) -> int:
        """Where in the source the token lies that starts or ends at `offset` in `text`."""
        return offset + self._removed[bisect_left(self._gaps, offset)]


def _ends_paragraph(gap: str) -> bool:
    return "\u2029" in gap or len(_LINE_END.findall(gap)) > 1
