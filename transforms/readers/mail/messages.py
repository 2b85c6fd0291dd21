"""The MIME of a message, and the framing of an mbox."""

import email
import email.policy
import email.utils
import re
from collections.abc import Iterator
from dataclasses import replace
from email.message import Message

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.mail.replies import own_words
from treepress.transforms.readers.plain.article import Article
from treepress.transforms.readers.plain.paragraphs import lay_out, split_paragraphs
from treepress.transforms.readers.sources.decoding import clean_text, decode_markup
from treepress.transforms.readers.sources.failures import contained
from treepress.transforms.readers.sources.limits import MAX_MESSAGE_BYTES, check_length, over_limit
from treepress.transforms.readers.sources.parts import Part
from treepress.transforms.readers.sources.records import byte_lines, split_records

_ENVELOPE = re.compile(rb"From (?:.*\d:\d\d.*|\S*\s*)\n")
_HEADER = re.compile(rb">?[\w-]+:|>From ")
_ESCAPED_FROM = re.compile(rb"(?m)^>(>*From )")
_FORWARD = re.compile(r"(?i)\s*(?:\[[^\]]*\] *)?fwd? *:")
_QUOTED = (
    ".//blockquote[@type='cite'] | .//*[contains(@class, 'gmail_quote')"
    " or contains(@class, 'yahoo_quoted') or contains(@class, 'protonmail_quote')]"
)
_SIGNATURE = (
    ".//*[contains(@class, 'gmail_signature') or contains(@class, 'moz-signature')"
    " or @id='Signature' or @id='signature' or contains(@id, 'mobile-signature')"
    " or contains(translate(@style, ' ', ''), 'display:none')]"
)
# What a mail program puts in plain text for a link or a picture.
_STAND_IN = re.compile(
    r" ?<(?:https?://|mailto:|tel:)[^<>\s]*>|\[(?:cid:|image: |https?://)[^\[\]]*\]|\ufffc"
    r"| ?\( ?https?://[^()\s]* ?\)"
)


def read_message(part: Part, encoding: str | None, wide: str | None) -> Article:
    """The one message in a file."""
    messages = split_records(byte_lines(part, wide), lambda *_: False, MAX_MESSAGE_BYTES)
    article = _article(next(messages, b""), "utf-8" if wide and encoding else encoding)
    return replace(article, doc_id=None)


def read_mailbox(part: Part, encoding: str | None, wide: str | None) -> Iterator[Article]:
    """Each message, with its Message-ID as `doc_id`. `mailbox` reads only a plain local file."""
    number = 0
    messages = split_records(byte_lines(part, wide), _opens_message, MAX_MESSAGE_BYTES)
    for number, source in enumerate(messages, 1):
        unescaped = (
            _ESCAPED_FROM.sub(rb"\1", source) if len(source) <= MAX_MESSAGE_BYTES else source
        )
        article = _article(unescaped, "utf-8" if wide and encoding else encoding)
        yield replace(article, doc_id=article.doc_id or f"{part.name}#{number}")
    if not number:
        raise UnusableInputError("the mailbox is empty: it has no messages")


def _opens_message(line: bytes, below: bytes) -> bool:
    return line.startswith(b"From ") and bool(_ENVELOPE.fullmatch(line) and _HEADER.match(below))


def _article(source: bytes, encoding: str | None) -> Article:
    if len(source) > MAX_MESSAGE_BYTES:
        remedy = "remove its attachments"
        return Article("", fault=over_limit("the message", MAX_MESSAGE_BYTES, remedy))
    doc_id = None
    try:
        message = email.message_from_bytes(source.lstrip())
        doc_id = _header(message, "message-id", encoding).strip("<>")
        if not message.keys():
            raise UnusableInputError("it has no mail headers; pass --format text for prose")
        subject = _header(message, "subject", encoding)
        paragraphs = _body(message, encoding, _FORWARD.match(subject) is not None)
    except RecursionError:
        fault = "the message's parts are nested past the limit of about 400 levels; save its text"
        return Article("", doc_id=doc_id, fault=fault)
    except UnusableInputError as error:
        return Article("", doc_id=doc_id, fault=str(error))
    date = _header(message, "date", encoding)
    if fields := email.utils.parsedate(date):
        date = "{:04}-{:02}-{:02}".format(*fields)
    return Article("\n\n".join(paragraphs), subject, date, doc_id)


@contained()
def _header(message: Message, name: str, encoding: str | None) -> str:
    raw = next((value for key, value in message.raw_items() if key.lower() == name), "")
    text = str(raw)[:10_000]
    if not text.isascii():
        data = text.encode(errors="surrogateescape")
        text = decode_markup(data, encoding, message.get_content_charset())
    decoded = email.policy.default.header_factory("subject", " ".join(text.split()))
    return " ".join(clean_text(str(decoded)).split())


def _body(message: Message, encoding: str | None, forwarded: bool) -> list[str]:
    """The paragraphs that a mail program shows as the message."""
    kind = message.get_content_type()
    if not message.is_multipart():
        if kind not in ("text/plain", "text/html") or _is_attachment(message):
            return []
        return _paragraphs(message, encoding, forwarded)
    parts = [inner for inner in message.get_payload() if isinstance(inner, Message)]
    if kind in ("multipart/related", "multipart/signed"):
        parts = parts[:1]
    bodies = [_body(inner, encoding, forwarded) for inner in parts]
    if kind != "multipart/alternative":
        return [paragraph for body in bodies for paragraph in body]
    # The plain part comes first, but a newsletter's may only say where to read the rest.
    sizes = [sum(map(len, body)) for body in bodies]
    return next(
        (body for body, size in zip(bodies, sizes, strict=True) if 2 * size > max(sizes)), []
    )


def _is_attachment(message: Message) -> bool:
    return message.get_content_disposition() == "attachment"


@contained()
def _paragraphs(message: Message, encoding: str | None, forwarded: bool) -> list[str]:
    data = message.get_payload(decode=True)
    assert isinstance(data, bytes)
    text = decode_markup(data, encoding, message.get_content_charset())
    check_length(len(text))
    if message.get_content_subtype() == "html":
        return _html_paragraphs(text, forwarded)
    text = clean_text(text)
    if str(message.get_param("format")).lower() == "flowed":
        text = _unflowed(text, str(message.get_param("delsp")).lower() == "yes")
    return split_paragraphs(own_words(_STAND_IN.sub("", text), forwarded))


def _unflowed(text: str, delete_space: bool) -> str:
    """RFC 3676: a line that ends on a space goes on in the next, if that is quoted as deeply."""
    pieces, flowing = [], None
    for line in text.split("\n"):
        words = line.lstrip(">")
        marks, words = line[: len(line) - len(words)], words.removeprefix(" ")
        if flowing != marks or words == "-- ":
            pieces.append(f"\n{marks} " if marks else "\n")
        flowing = marks if words.endswith(" ") and words != "-- " else None
        pieces.append(words[:-1] if delete_space and flowing is not None else words)
    return "".join(pieces)


def _html_paragraphs(markup: str, forwarded: bool) -> list[str]:
    from treepress.transforms.readers.pages.furniture import drop_furniture, without_notices
    from treepress.transforms.readers.pages.tree import blocks_of, drop, parse_html

    tree = parse_html(markup)
    for element in tree.body.xpath(_SIGNATURE):
        drop(element)
    for element in () if forwarded else tree.body.xpath(_QUOTED):
        # What is left is marked as plain text would be.
        element.clear(keep_tail=True)
        element.tag, element.text = "div", ">"
    drop_furniture(tree)
    text = own_words("\n\n".join(piece.text for _, piece in blocks_of(tree.body)), forwarded)
    pieces = without_notices([found for block in text.split("\n\n") for found in lay_out(block)])
    return [piece.text for piece in pieces]
