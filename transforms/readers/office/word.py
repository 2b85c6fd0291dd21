"""Word files, as Word shows them with tracked changes accepted."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any, BinaryIO, cast

import lxml.etree

from treepress.models.errors import UnusableInputError
from treepress.models.records import BlockKind
from treepress.transforms.readers.office.fonts import MONOSPACED, joined_code, joined_runs
from treepress.transforms.readers.plain.article import Article, make_article
from treepress.transforms.readers.plain.paragraphs import (
    Piece,
    clean_code,
    is_prose,
    lay_out,
    table_piece,
)
from treepress.transforms.readers.sources.limits import MAX_TEXT_BYTES, check_length, over_limit
from treepress.transforms.readers.sources.parts import read_up_to

# lxml needs about 200 bytes for each.
MAX_TAGS = 3_000_000
_MOST_STYLE_BASES = 20
_LONGEST_LABEL = 300
_STYLES: dict[str, BlockKind] = {
    r"^(?:sub)?title|^heading": "heading",
    r"\bcode|preformatted|verbatim": "code",
    r"quot|block text": "quote",
    r"caption": "caption",
    r"^list (?:bullet|number)": "item",
}
# A fallback says again what stands beside it, and a text box is read after its paragraph.
_UNSEEN = ("del", "moveFrom", "Fallback", "txbxContent", "pPr", "rPr", "rt")
_MARKS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_EQUATION = {"sup": "^{}", "sub": "_{}", "num": "{}", "den": "/{}", "rad": "√{}", "d": "({})"}
# The Symbol font has these in Unicode's private area, and 5 µg is not 5 g.
_SYMBOLS = dict(
    zip((0xF000 + code for code in b"m\xb1\xb3\xa3\xb0\xb4-<>ab"), "µ±≥≤°×−<>αβ", strict=True)
)

Settings = dict[str, str]


def read_docx(data: bytes) -> Article:
    """The body, without what is hidden, struck through or a table of contents."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            document, styles = _parts(archive)
        for prompt in list(document.iterfind(".//{*}sdt/{*}sdtPr/{*}showingPlcHdr/../..")):
            prompt.clear()
        check_length(int(document.xpath("string-length()")))
        pieces = list(_Body(styles).pieces(document.find("{*}body")))
    except UnusableInputError:
        raise
    except Exception as error:  # A damaged file can raise anything.
        raise UnusableInputError(f"the file is not a readable DOCX ({error})") from error
    return make_article(joined_code(pieces))


def _parts(archive: zipfile.ZipFile) -> tuple[Any, list[Any]]:
    """The main part and its styles. The XML is measured first, and pictures stay packed."""
    members = {m.filename: m for m in archive.infolist() if m.filename.endswith((".xml", ".rels"))}
    if sum(member.file_size for member in members.values()) > MAX_TEXT_BYTES:
        raise UnusableInputError(over_limit("the file's XML", MAX_TEXT_BYTES))

    def parsed(name: str) -> Any:
        # zipfile keeps to a member's stated size only for Word's two methods, and in small reads.
        if members[name].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("it is packed in a way that Word does not read")
        with archive.open(name) as stream:
            xml = read_up_to(cast(BinaryIO, stream), members[name].file_size)
        if xml.count(b"<") - xml.count(b"</") + xml.count(b"=") > MAX_TAGS:
            raise UnusableInputError(
                f"the file is over the limit of {MAX_TAGS:,} tags and attributes; split it"
            )
        parser = lxml.etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        return lxml.etree.fromstring(xml, parser)

    main = "word/document.xml"
    if main not in members:
        link = "*[substring-after(@Type, 'relationships/') = 'officeDocument']"
        main = parsed("_rels/.rels").xpath(f"string({link}/@Target)")
    sheets = [name for name in members if re.fullmatch(r"word/styles\d*\.xml", name)]
    return parsed(main.lstrip("/")), parsed(sheets[0]).findall("{*}style") if sheets else []


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _attribute(element: Any, name: str) -> str:
    return next((str(value) for key, value in element.items() if key.endswith("}" + name)), "")


def _settings(element: Any, path: str) -> Settings:
    """The value of each property at `path`, or its font. One that is switched off is blank."""
    values = {
        _name(e): _attribute(e, "val") or _attribute(e, "ascii") for e in element.iterfind(path)
    }
    off = ("0", "false", "off")
    return {name: "" if value in off else value or "on" for name, value in values.items()}


def _own(element: Any, *names: str) -> Iterator[Any]:
    """The nearest elements with these `names`, however many content controls are around them."""
    for child in element:
        if _name(child) in names:
            yield child
        elif len(child) and _name(child) not in _UNSEEN:
            yield from _own(child, *names)


class _Body:
    def __init__(self, styles: list[Any]) -> None:
        own = {_attribute(style, "styleId"): _settings(style, ".//*") for style in styles}
        self._styles = own
        self._has_prose_font = False
        for _ in range(_MOST_STYLE_BASES):
            self._styles = {
                key: self._style(found, "basedOn") | found for key, found in own.items()
            }

    def _style(self, settings: Settings, reference: str) -> Settings:
        return self._styles.get(settings.get(reference, ""), {})

    def pieces(self, parent: Any) -> Iterator[Piece]:
        """The blocks of the body, a cell or a text box."""
        carried = ""
        for block in _own(parent, "p", "tbl", "altChunk"):
            if _name(block) == "altChunk":
                raise UnusableInputError("part of the file is not yet DOCX; save it again in Word")
            if _name(block) == "tbl":
                yield from self._table(block)
                continue
            own = _settings(block, "{*}pPr//*")
            style = self._style(own, "pStyle")
            fonts: set[str] = set()
            text, carried = carried + self._text(block, style, fonts), ""
            if "del" in own or "moveFrom" in own:
                carried = text
            elif not style.get("name", "").lower().startswith("toc "):
                yield from self._paragraph(text, style | own, fonts)
            for box in _own(block, "txbxContent"):
                yield from self.pieces(box)
        yield from lay_out(carried)

    def _paragraph(self, text: str, style: Settings, fonts: set[str]) -> list[Piece]:
        name = style.get("name", "").lower()
        kind = next((kind for pattern, kind in _STYLES.items() if re.search(pattern, name)), None)
        # A typescript is all in one such font.
        is_typed = bool(fonts) and all(map(MONOSPACED.search, fonts))
        self._has_prose_font |= bool(fonts) and not is_typed
        if kind == "code" or (is_typed and self._has_prose_font and not is_prose(text)):
            return [Piece(clean_code(text), "code")]
        if style.get("outlineLvl", "9") != "9" or kind == "heading":
            kind = "heading" if len(text) < _LONGEST_LABEL else None
        kind = kind or ("item" if style.get("numId") else None)
        return [Piece(" ".join(clean_code(text).split()), kind)] if kind else lay_out(text)

    def _text(self, parent: Any, style: Settings, fonts: set[str]) -> str:
        """The words in a paragraph or part of an equation. Their fonts are added to `fonts`."""
        runs = []
        for run in _own(parent, "r", *_EQUATION):
            own = _settings(run, "{*}rPr/*")
            shown = style | self._style(own, "rStyle") | own
            if _name(run) != "r":
                term = self._text(run, style, fonts)
                plain = _name(run) == "d" or re.fullmatch(r"[\w.]*", term)
                runs.append(
                    (False, term and _EQUATION[_name(run)].format(term if plain else f"({term})"))
                )
            elif not any(map(shown.get, ("vanish", "strike", "dstrike"))):
                words = "".join(map(_letters, _own(run, "t", "sym", *_MARKS))).translate(_SYMBOLS)
                lifted = re.fullmatch(r"[4-9]|\d\d", shown.get("position", "")) and len(words) < 4
                runs.append((bool(lifted) or shown.get("vertAlign") == "superscript", words))
                fonts.update([shown.get("rFonts", "")] if words.strip() else [])
        return joined_runs(runs)

    def _table(self, table: Any) -> Iterator[Piece]:
        """Newsletters and forms are laid out as tables, whose cells then hold the prose."""
        cells = [
            [(cell, list(self.pieces(cell))) for cell in _own(row, "tc")]
            for row in _own(table, "tr")
        ]
        rows: list[list[str]] = []
        for row in cells:
            texts: list[str] = []
            for cell, pieces in row:
                merged = _settings(cell, "{*}tcPr/*")
                text = " ".join(piece.text for piece in pieces)
                if rows and merged.get("vMerge") in ("on", "continue"):
                    text = "".join(rows[-1][len(texts) : len(texts) + 1])
                texts += [text, *[""] * (min(int(merged.get("gridSpan") or 1), 64) - 1)]
            rows.append(texts)
        filled = sum(sum(map(bool, row)) > 1 for row in rows)
        if filled > 1 and all(len(text) <= _LONGEST_LABEL for row in rows for text in row):
            yield table_piece(rows)
        else:
            yield from (piece for row in cells for _, pieces in row for piece in pieces)


def _letters(element: Any) -> str:
    if _name(element) == "sym":
        code = int(_attribute(element, "char"), 16) | 0xF000
        return _SYMBOLS.get(code, "\ufffd") if _attribute(element, "font") == "Symbol" else ""
    return _MARKS.get(_name(element)) or element.text or ""
