"""The MIME of a message, and the framing of an mbox."""

import email
import email.errors
import email.policy
import email.utils
import re
from collections.abc import Iterator
from dataclasses import replace
from email.message import Message

from treepress.models.english.lexicon.mail import FORWARD
from treepress.models.errors import UnusableInputError
from treepress.models.text.blocks import find_verbatim
from treepress.transforms.readers.mail.replies import OWN, as_own, own_words
from treepress.transforms.readers.plain.article import Article, join_pieces
from treepress.transforms.readers.plain.paragraphs import Piece, clean_code, lay_out
from treepress.transforms.readers.sources.decoding import clean_text, decode_markup
from treepress.transforms.readers.sources.failures import contained
from treepress.transforms.readers.sources.limits import MAX_MESSAGE_BYTES, check_length, over_limit
from treepress.transforms.readers.sources.parts import Part
from treepress.transforms.readers.sources.records import split_records

_ENVELOPE = re.compile(rb"From (?:.*\d:\d\d.*|\S*\s*)\n(?:>?[\w-]+:|>From )")
_ESCAPED_FROM = re.compile(rb"(?m)^>(>*From )")
_STRAY_HEADER = re.compile(r"(?i)(?:.+\n)*?content-t[\w-]+ *:")
_QUOTED = (
    ".//blockquote[@type='cite'] | .//*[contains(@class, 'gmail_quote')"
    " or contains(@class, 'yahoo_quoted') or contains(@class, 'protonmail_quote')]"
)
_SIGNATURE = (
    ".//*[contains(@class, 'gmail_signature') or contains(@class, 'moz-signature')"
    " or @id='Signature' or @id='signature' or contains(@id, 'mobile-signature')"
    " or contains(translate(@style, ' ', ''), 'display:none')]"
)
# What a mail program puts in plain text for a link, a picture or an attachment.
_STAND_IN = re.compile(
    r" ?<(?:https?://|mailto:|tel:)[^<>\s]*>|\[(?:cid:|image: |https?://)[^\[\]]*\]|\ufffc"
    r"| ?\( ?https?://[^()\s]* ?\)|-{5}BEGIN PGP SIGNED .*\nHash: .*"
    r"|\nbegin \d{3} .*(?:\n[ -`]+)+\nend"
)


def read_mail(part: Part, encoding: str | None, is_mailbox: bool) -> Iterator[Article]:
    """Each message, in a mailbox with its Message-ID as `doc_id`. `mailbox` reads no stream."""

    def opens(line: bytes, below: bytes) -> bool:
        return is_mailbox and line.startswith(b"From ") and bool(_ENVELOPE.match(line + below))

    number = 0
    for number, source in enumerate(split_records(part, opens, MAX_MESSAGE_BYTES), 1):
        article = _article(source, encoding, is_mailbox)
        doc_id = article.doc_id or f"{part.name}#{number}"
        yield replace(article, doc_id=doc_id if is_mailbox else None)
    if not number:
        raise UnusableInputError("the file is empty: it has no messages")


def _article(source: bytes, encoding: str | None, is_escaped: bool) -> Article:
    doc_id = None
    try:
        if len(source) > MAX_MESSAGE_BYTES:
            remedy = "remove its attachments"
            raise UnusableInputError(over_limit("the message", MAX_MESSAGE_BYTES, remedy))
        source = _ESCAPED_FROM.sub(rb"\1", source) if is_escaped else source
        # Gateways pad lines with spaces, which hide the "=" that joins two of quoted-printable.
        message = email.message_from_bytes(re.sub(rb"=[ \t]+\n", b"=\n", source.lstrip()))
        names = "message-id", "subject", "from", "date"
        doc_id, subject, sender, date = (_header(message, name, encoding) for name in names)
        doc_id = doc_id.strip("<>")
        if not message.keys():
            raise UnusableInputError("it has no mail headers; pass --format text for prose")
        pieces = _body(message, encoding, subject, sender)
    except RecursionError:
        fault = "the message's parts are nested past the limit of about 400 levels; save its text"
        return Article("", doc_id=doc_id, fault=fault)
    except UnusableInputError as error:
        return Article("", doc_id=doc_id, fault=str(error))
    if fields := email.utils.parsedate(date):
        date = "{:04}-{:02}-{:02}".format(*fields)
    return replace(join_pieces(pieces, subject, date), doc_id=doc_id)


@contained()
def _header(message: Message, name: str, encoding: str | None) -> str:
    raw = next((value for key, value in message.raw_items() if key.lower() == name), "")
    text = str(raw)[:10_000]
    if not text.isascii():
        data = text.encode(errors="surrogateescape")
        text = decode_markup(data, encoding, message.get_content_charset())
    if "=?" in text:
        text = str(email.policy.default.header_factory("subject", " ".join(text.split())))
    return " ".join(clean_text(text).split())


def _body(message: Message, encoding: str | None, subject: str, sender: str) -> list[Piece]:
    """The blocks that a mail program shows as the message."""
    kind = message.get_content_type()
    if not message.is_multipart():
        is_text = kind in ("text/plain", "text/html")
        if not is_text or message.get_content_disposition() == "attachment":
            return []
        return _pieces(message, _decoded(message, encoding), subject, sender)
    parts = [inner for inner in message.get_payload() if isinstance(inner, Message)]
    if kind in ("multipart/related", "multipart/signed"):
        parts = parts[:1]
    bodies = [_body(inner, encoding, subject, sender) for inner in parts]
    if kind != "multipart/alternative":
        return [piece for body in bodies for piece in body]
    # The plain part comes first, but a newsletter's may only say where to read the rest.
    sizes = [sum(len(piece.text) for piece in body) for body in bodies]
    return next((bodies[at] for at, size in enumerate(sizes) if 2 * size > max(sizes)), [])


@contained()
def _decoded(message: Message, encoding: str | None) -> str:
    # `email` undoes a transfer encoding only if its name stands alone, with not even a space.
    transfer = re.sub(r"[\W_]", "", str(message["content-transfer-encoding"])).lower()
    for name in ("quoted-printable", "base64"):
        if transfer.startswith(name.replace("-", "")):
            message.replace_header("content-transfer-encoding", name)
    data = message.get_payload(decode=True)
    assert isinstance(data, bytes)
    text = decode_markup(data, encoding, message.get_content_charset())
    check_length(len(text))
    defects = {type(defect) for defect in message.defects}
    is_cut = email.errors.MissingHeaderBodySeparatorDefect in defects and _STRAY_HEADER.match(text)
    if is_cut or email.errors.InvalidBase64LengthDefect in defects:
        raise UnusableInputError("the message's headers or base64 are damaged; save it again")
    return text


@contained()
def _pieces(message: Message, text: str, subject: str, sender: str) -> list[Piece]:
    if message.get_content_subtype() == "html":
        return _html_pieces(text, subject, sender)
    text = clean_code(text)
    if str(message.get_param("format")).lower() == "flowed":
        text = _unflowed(text, str(message.get_param("delsp")).lower() == "yes")
    text = "".join(
        as_own(text[start:end]) if kind == "code" else _STAND_IN.sub("", text[start:end])
        for start, end, kind in find_verbatim(text)
    )
    return lay_out(own_words(text, subject, sender).replace(OWN, ""))


def _unflowed(text: str, delete_space: bool) -> str:
    """RFC 3676: a line that ends on a space goes on in the next, if that is quoted as deeply."""
    pieces, flowing = [], None
    for line in text.split("\n"):
        words = line.lstrip(">")
        marks, words = line[: len(line) - len(words)], words.removeprefix(" ")
        if flowing != marks or words == "-- ":
            pieces.append(f"\n{marks} " if marks else "\n" + OWN * words.startswith(">"))
        flowing = marks if words.endswith(" ") and words != "-- " else None
        pieces.append(words[:-1] if delete_space and flowing is not None else words)
    return "".join(pieces)


def _html_pieces(markup: str, subject: str, sender: str) -> list[Piece]:
    from treepress.transforms.readers.pages.furniture import drop_furniture, without_notices
    from treepress.transforms.readers.pages.tree import blocks_of, drop, parse_html, unwrap

    tree = parse_html(markup)
    for element in tree.body.xpath(_SIGNATURE):
        drop(element)
    for element in () if FORWARD.match(subject) else tree.body.xpath(_QUOTED):
        # What is left is marked as plain text would be.
        element.clear(keep_tail=True)
        element.tag, element.text = "div", ">"
    drop_furniture(tree)
    blocks = [
        (as_own(text) if kind == "code" else text, kind) for _, (text, kind) in blocks_of(tree.body)
    ]
    kinds = dict(blocks)
    kept = own_words("\n\n".join(text for text, _ in blocks), subject, sender).strip("\n")
    pieces = (
        Piece(text.strip("\n").replace(OWN, ""), kinds.get(text, "paragraph"))
        for text in kept.split("\n\n")
    )
    return without_notices([piece for block in pieces for piece in unwrap(block) if piece.text])
