"""From bytes to text that is safe to store and print."""

import codecs
import re

import chardet
from chardet.registry import lookup_encoding

from treepress.models.errors import UnusableInputError

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WINDOWS = "cp1252"
# Those of English text that has no label. With more to choose from, chardet turns an apostrophe
# into an accented letter.
_LEGACY = (_WINDOWS, "iso8859-1", "mac-roman", "cp1250", "cp850")
# "É" and "é" do not count as first bytes, since Windows-1252 has them before ’ and ”.
_UTF8_CHARACTER = re.compile(rb"[\xc2-\xc8\xca-\xdf][\x80-\xbf]|[\xe0-\xe8\xea-\xf4][\x80-\xbf]{2}")
_DECLARATION = re.compile(
    rb"<(?:meta\b[^<>]*?charset|\?xml\b[^<>]*?encoding) *= *[\"']?([\w-]+)", re.IGNORECASE
)
_BREAKING_HYPHEN = re.compile(r"[\xad\u2010] *\n")
_LINE_END = re.compile(r"\r{0,2}\n|[\r\v\x85\u2028]")
_PARAGRAPH_END = re.compile(r"[\f\u2029]")
_RARE_BREAK = re.compile(r"[\v\f\x85\u2028\u2029]")
# Terminal colour codes, control characters, soft hyphens, zero-width spaces and bidi overrides.
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;?]*[A-Za-z]"
    r"|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffe\uffff]"
)
_ODD_SPACE = re.compile(r"[\t\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_FORBIDDEN = re.compile(r"[\x00-\x08\v\f\x0e-\x1f\ufffe\uffff]")
_REFERENCES = re.compile(r"(?:&#(?:\d{1,20}|[xX][\da-fA-F]{1,20});)+")


def detect_encoding(data: bytes, label: str | None = None) -> str:
    """The encoding of a file that opens with `data`: Unicode if it fits, or else its `label`."""
    labelled = lookup_encoding(label or "") or "utf-8"
    # Reading a file that is partly UTF-8 in any other way would spoil that part in silence.
    others = ("utf-8",) if holds_utf8(data) else _LEGACY
    if not labelled.startswith(("utf", "ascii")) and labelled not in _LEGACY[:2]:
        others = (labelled,)
    ranked = chardet.detect_all(
        data.replace(b"\x1b", b" ") if len(others) > 1 else data,  # Colour codes are not binary.
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        prefer_superset=True,
        compat_names=False,
        include_encodings=_UNICODE + others,
        no_match_encoding=others[0],
    )
    # A few words are little evidence against the commonest, or the one of old Macs' line ends.
    usual = (_WINDOWS, "mac-roman") if re.match(rb"[^\r\n]*+\r++(?!\n)", data) else (_WINDOWS,)
    found = max(ranked, key=lambda one: one["confidence"] * len(data) + (one["encoding"] in usual))
    if found["encoding"] is None:
        raise UnusableInputError(
            f"the file is binary ({found['mime_type']}), not text; "
            "save it as text, HTML, CSV or another format that treepress reads"
        )
    return codecs.lookup(found["encoding"]).name


def holds_utf8(data: bytes) -> bool:
    """Whether any character of `data` is beyond ASCII and in UTF-8."""
    return not data.isascii() and _UTF8_CHARACTER.search(data) is not None


def decode_text(data: bytes, encoding: str | None = None) -> str:
    """`data` as text, without a byte-order mark."""
    encoding = encoding or detect_encoding(data)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        place = f"line {line}: byte {error.start}"
    except UnicodeError:
        place = "the file"
    raise UnusableInputError(not_in_encoding(place, encoding))


def decode_markup(data: bytes, encoding: str | None = None, label: str | None = None) -> str:
    """A page, feed or message that may have a `label`, or declare one, as a browser reads it.

    Pages are pieced together from many sources, so a stray byte becomes U+FFFD and spoils no more.
    """
    if not label and (declared := _DECLARATION.search(data, 0, 4096)):
        label = declared[1].decode()
    return data.decode(encoding or detect_encoding(data, label), "replace").removeprefix("\ufeff")


def not_in_encoding(place: str, encoding: str) -> str:
    """The reason to give for bytes that cannot be decoded."""
    return f"{place} is not valid {encoding}; name the file's encoding with --encoding"


def has_undecoded_bytes(text: str) -> bool:
    """Whether decoding with `surrogateescape` met bytes that it could not read."""
    return _SURROGATE.search(text) is not None


def clean_text(text: str) -> str:
    """`text` with one kind of line end, one kind of space, and nothing invisible."""
    text = _PARAGRAPH_END.sub("\n\n", _LINE_END.sub("\n", text))
    text = _BREAKING_HYPHEN.sub("-\n", text)
    return _SURROGATE.sub("\ufffd", _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text)))


def clean_markup(markup: str) -> str:
    """As `clean_text`, and with no reference to a character that XML forbids."""

    def allowed(run: re.Match[str]) -> str:
        numbers = (int(n[1:], 16) if n[0] in "xX" else int(n) for n in run[0][2:-1].split(";&#"))
        # Java and JavaScript write an emoji as the two halves of its UTF-16.
        halves = "".join(chr(number) if number < 0x110000 else "\ufffd" for number in numbers)
        text = halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return "".join(f"&#{ord(character)};" for character in _FORBIDDEN.sub(" ", text))

    return _REFERENCES.sub(allowed, clean_text(markup))


def clean_lines(text: str) -> str:
    """As `clean_text`, but with as many lines as an editor shows, so they can be matched up."""
    return clean_text(_RARE_BREAK.sub(" ", text))


def clean_name(name: str) -> str:
    """`name` on one line. A byte of a file name that is not UTF-8 is spelt as an escape."""
    return clean_text(name.encode(errors="backslashreplace").decode()).replace("\n", " ")
