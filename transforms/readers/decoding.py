"""From bytes to text that is safe to store and print."""

import codecs
import re

import chardet

from treepress.models.errors import UnusableInputError

# English text comes in these. A wider choice turns a lone pound sign into a Polish letter.
# Latin-1 is read as Windows-1252, whose quotes, dashes and euro sign it would take for controls.
_ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 mac-roman"
_LINE_END = re.compile(r"\r{0,2}\n|[\r\v\x85\u2028]")
_PARAGRAPH_END = re.compile(r"[\f\u2029]")
_RARE_BREAK = re.compile(r"[\v\f\x85\u2028\u2029]")
# Terminal colour codes, control characters, soft hyphens, zero-width spaces and bidi overrides.
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;?]*[A-Za-z]"
    r"|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)
_ODD_SPACE = re.compile(r"[\t\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_SURROGATE = re.compile(r"[\ud800-\udfff]")


def detect_encoding(data: bytes) -> str:
    """The encoding of a file that opens with `data`."""
    # Colour codes are no sign of a binary file.
    sample = data.replace(b"\x1b", b" ")
    found = chardet.detect(sample, max_bytes=len(sample) + 1, include_encodings=_ENCODINGS.split())
    if found["encoding"] is None:
        raise UnusableInputError(
            f"the file is binary ({found['mime_type']}), not text; "
            "save it as text, HTML, CSV or another format that treepress reads"
        )
    return codecs.lookup(found["encoding"]).name


def decode_text(data: bytes, encoding: str | None = None) -> str:
    """`data` as text, without a byte-order mark."""
    encoding = encoding or detect_encoding(data)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        place = f"byte {error.start}" if isinstance(error, UnicodeDecodeError) else "the file"
        raise UnusableInputError(not_in_encoding(place, encoding)) from None


def not_in_encoding(place: str, encoding: str) -> str:
    """The reason to give for bytes that cannot be decoded."""
    return f"{place} is not valid {encoding}; name the file's encoding with --encoding"


def has_undecoded_bytes(text: str) -> bool:
    """Whether decoding with `surrogateescape` met bytes that it could not read."""
    return _SURROGATE.search(text) is not None


def clean_text(text: str) -> str:
    """`text` with one kind of line end, one kind of space, and nothing invisible."""
    text = _PARAGRAPH_END.sub("\n\n", _LINE_END.sub("\n", text))
    return _SURROGATE.sub("\ufffd", _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text)))


def clean_lines(text: str) -> str:
    """As `clean_text`, but with as many lines as an editor shows, so they can be matched up."""
    return clean_text(_RARE_BREAK.sub(" ", text))


def clean_name(name: str) -> str:
    """`name` on one line. A byte of a file name that is not UTF-8 is spelt as an escape."""
    return clean_text(name.encode(errors="backslashreplace").decode()).replace("\n", " ")
