"""Which format a file has, by its suffix or by how it opens."""

import re
from collections import Counter

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.sources.options import ReadOptions
from treepress.transforms.readers.sources.parts import Part
from treepress.transforms.readers.tables.rows import column_key

# Formats that people keep beside their articles, and whose source would pass for text.
_UNREAD = {
    r"xls[xmb]?|ods|numbers": "a spreadsheet; export it as CSV",
    r"doc|rtf|odt|pages": "from a word processor; save it as DOCX or text",
    r"mht|mhtml|webarchive": "a web archive; save the page as HTML",
    r"msg|pst|ost|olm": "in Outlook's own format; save the mail as .eml or mbox",
    r"zip|tar|tgz|7z|rar|wacz": "an archive; unpack it",
    r"url|webloc|lnk": "a shortcut; save the page or file that it leads to",
    r"css|js|svg": "part of a web page, not prose",
    r"tex|ltx|latex|bib|sty|cls": "LaTeX; give the PDF, or convert it to Markdown",
    r"ics|ical|vcs|vcf": "a calendar or an address book; export it as CSV",
    r"ass|ssa|sbv|sub|ttml|dfxp|scc|lrc": "subtitles of another kind; convert it to SRT or WebVTT",
    r"(?:cr|op)?download|part|partial|filepart": "an unfinished download; fetch it again",
}
# How some of them open, under whatever name.
_UNREAD_OPENING = re.compile(
    r"\s*+(?:(?P<rtf>\{\\rtf)|(?P<ics>(?i:BEGIN:V(?:CALENDAR|EVENT|CARD)))"
    r"|(?P<ass>\[Script Info\])|(?:%[^\n]*\s*)*+(?P<tex>\\(?:document(?:class|style)|input"
    r"|(?:use|Require)[Pp]ackage|chapter|(?:sub)*section|title|begin\{(?:document|abstract))\b))"
)
_PROLOG = (
    r"\s*+(?:(?:<!--.*?(?:-->|\Z)|<!DOCTYPE[^\[>]*\[.*?(?:\]\s*>|\Z)"
    r"|<(?!!doctype html)[?!][^>]*>)\s*)*+"
)
_HEADER_LINES = r"(?:[\w-]+:[^\n]*\n(?:[ \t][^\n]*\n)*+)*?"
# A memo has From, To, Date and Subject too, but no address.
_MAIL_HEADERS = (
    rf"(?={_HEADER_LINES}From:[^\n]*(?:\n[ \t][^\n]*)?(?:@| at ))"
    rf"{_HEADER_LINES}(?:To|Date|Subject|Received|Message-ID|MIME-Version):"
)
_OPENINGS = {
    "pdf": r"%PDF-",
    "newswire": rf"{_PROLOG}(?:<(?:docstream|docs\b)[^>]*>\s*)*<doc[\s>]",
    "html": rf"{_PROLOG}<(?:!doctype html|html|head|body|article|div|p|meta|link|h1)[\s>]",
    "feed": rf"{_PROLOG}<(?:(?:\w+:)?(?:rss|feed)[\s>]|rdf:RDF\s[^>]*purl\.org/rss)",
    "warc": r"WARC/\d\.\d+\n",
    "subtitles": r"\s*(?:WEBVTT\b|\d+ *\n *\d+:\d\d:\d\d[.,]\d+ *--> )",
    "mbox": rf"\s*From [^\n]*\n{_MAIL_HEADERS}",
    "eml": _MAIL_HEADERS,
}
_JSON_ROW = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')
# A tab also follows the number, bullet or speaker of a paragraph.
_LABELLED = re.compile(r"(?:[(\[]?\w{1,4}(?:\.\d+)*[.)\]]|\d+(?:\.\d+)+|\W|[^\t]{1,40}:)\t[^\t]*")
_SAMPLE = 1 << 16
_LINES_FOR_A_HEADER = 10


def check_suffix(part: Part) -> None:
    """Raises if the suffix names a format that treepress does not read."""
    if part.format is None:
        _refuse(_suffix(part))


def _refuse(suffix: str) -> None:
    for suffixes, kind in _UNREAD.items():
        if re.fullmatch(suffixes, suffix):
            raise UnusableInputError(f"the file is {kind}")


def find_format(part: Part, head: bytes, options: ReadOptions) -> str:
    """The format of a file that opens with `head`. Raises if that is a table or other XML."""
    # Every sign below is in ASCII, which UTF-16 and UTF-32 only pad with zeros.
    sample = head[:_SAMPLE].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    opening = re.sub(r"\r+\n?", "\n", sample.decode(errors="replace"))
    if not options.format and (unread := _UNREAD_OPENING.match(opening)):
        _refuse(str(unread.lastgroup))
    if options.format or part.format not in (None, "text", "html"):
        return part.format or "text"
    for name, pattern in _OPENINGS.items():
        if re.match(pattern, opening, re.IGNORECASE | re.DOTALL):
            # A feed that is fetched or saved from a browser may well be named .html.
            return name if part.format != "html" or name == "feed" else "html"
    if part.format == "html":
        return "html"
    if part.format is None and (_suffix(part) == "xml" or opening.lstrip().startswith("<?xml")):
        raise UnusableInputError(
            "the file is XML, but not newswire or a feed; convert it to JSONL or CSV"
        )
    if table := _table_format(opening, options):
        raise UnusableInputError(
            f"the text looks like {table.upper()}; pass --format {table}, "
            "or --format text if it is prose"
        )
    return "text"


def _suffix(part: Part) -> str:
    return part.file_name.rpartition(".")[2].lower() if "." in part.file_name else ""


def _table_format(opening: str, options: ReadOptions) -> str | None:
    """The format of a table that would pass for prose."""
    if _JSON_ROW.match(opening):
        return "json" if opening.lstrip().startswith("[") else "jsonl"
    lines = [line.rstrip(" ") for line in opening.split("\n") if line.strip()]
    for header in lines[:_LINES_FOR_A_HEADER]:
        names = [column_key(cell.strip('"')) for cell in re.split("[,;|\t]", header[:2000].strip())]
        if (
            len(names) > 1
            and not re.search("[,;|] ", header)
            and column_key(options.text_column or "text") in names
        ):
            return "tsv" if "\t" in header else "csv"
    return "tsv" if _has_tabbed_columns(lines) else None


def _has_tabbed_columns(lines: list[str]) -> bool:
    """Whether nearly all the text is in lines that have one number of tabs."""
    if any("\ufffd" in line and re.search(r"[\x01-\x08]", line) for line in lines):
        return False
    rows: Counter[int] = Counter()
    characters: Counter[int] = Counter()
    for line in lines:
        if "\t" in line.strip() and not _LABELLED.fullmatch(line.strip()):
            rows[line.count("\t")] += 1
            characters[line.count("\t")] += len(line)
    whole = sum(map(len, lines))
    return any(rows[tabs] > 1 and characters[tabs] > 0.7 * whole for tabs in rows)
