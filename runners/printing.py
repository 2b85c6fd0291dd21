"""Puts results on stdout. Users' text is never taken for markup or for terminal codes."""

import io
import json
import re
import sys
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.text import Text

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
# JSON leaves these as they are, but they steer a terminal or end a line for some readers.
_UNSAFE_IN_JSON = re.compile(r"[\x7f-\x9f\u2028\u2029]")


def plain(text: str) -> str:
    """`text` with a replacement character for each control character but tab and newline."""
    return _CONTROLS.sub("\ufffd", text)


def print_lines(lines: Iterable["str | Text"]) -> None:
    """Prints lines, with their styles if stdout is a terminal."""
    from rich.console import Console

    _write_utf8()
    console = Console(soft_wrap=True) if sys.stdout.isatty() else None
    for line in lines:
        if isinstance(line, str) or console is None:
            print(plain(line if isinstance(line, str) else line.plain))
        else:
            line.plain = plain(line.plain)
            console.print(line)


def print_json(rows: Iterable[Mapping[str, Any]]) -> None:
    """Prints rows as JSON Lines."""
    _write_utf8()
    for row in rows:
        line = json.dumps(row, ensure_ascii=False)
        print(_UNSAFE_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", line))


def _write_utf8() -> None:
    """A pipe gets UTF-8 whatever the locale, which cron leaves unset. A terminal keeps its own."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
