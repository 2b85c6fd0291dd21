"""What the sender wrote, apart from the messages that it answers and the signature."""

import re

from treepress.models.english.lexicon import mail
from treepress.models.english.lexicon.notices import PROMOTION
from treepress.transforms.readers.plain.paragraphs import SENTENCE_END

# Opens a line that is the sender's own, whatever marks follow. No text holds this non-character.
OWN = "\ufdd0"
_FIELD = rf"[ |*]*(?:{mail.FIELDS}) ?:"
# Outlook puts the earlier message below its headers, and marks it in no other way.
_HEADERS = re.compile(
    rf"(?m)^(?:{_FIELD}.*(?:\n(?!{_FIELD})(?:.*@.*|.+(?=\n{_FIELD})))*+(?:\n\n?|\Z))++"
)
_QUOTED = re.compile(r"(?m)^[ \t]*>.*")
# No mail program leaves out the space before a figure, and an mbox escapes "From".
_UNQUOTED = re.compile(r"(?m)(?<=\n)(?:(?= ?>=?[$£€.]?\d)|>(?=From ))(?!.*\n>)")
_DASHES = re.compile(r"(?m)^-- *$")
_LONGEST_SIGNATURE = 15


def as_own(text: str) -> str:
    """`text`, which `own_words` will keep whole."""
    return re.sub(r"(?m)^(?!\Z)", OWN, text)


def own_words(text: str, subject: str, sender: str) -> str:
    """The text of a message. If it was forwarded, that includes what it passes on."""
    is_reply = mail.REPLY.match(subject) is not None
    text = text if is_reply else mail.CITATION.sub(lambda cited: as_own(cited[0]), text)
    own, mark, earlier = _above_earlier(_UNQUOTED.sub(OWN, f"\n{text}"), is_reply)
    is_passed_on = mail.FORWARDED.match(mark) and not mail.ATTRIBUTION.search(own)
    texts = [own]
    if is_passed_on or mail.FORWARD.match(subject):
        if (earlier := earlier.lstrip()).startswith(">"):
            earlier = re.sub(r"(?m)^> ?", "", earlier).lstrip()
        headers = _HEADERS.match(earlier)
        earlier = mail.FORWARDED.sub("", earlier[headers.end() if headers else 0 :])
        texts.append(_above_earlier(earlier, is_reply=True)[0])
    return "\n\n".join(_unsigned(_unquoted(text), sender) for text in texts)


def _above_earlier(text: str, is_reply: bool) -> tuple[str, str, str]:
    """`text` parted at the first mark of another message. An agenda has such fields too."""
    headers = (
        found
        for found in _HEADERS.finditer(text)
        if len(re.findall(rf"(?m)^{_FIELD}", found[0])) > 2
        and mail.ORIGIN.search(found[0])
        and (mail.SENT.search(found[0]) or (is_reply and "Subject" in found[0]))
    )
    marks = [mail.FORWARDED.search(text), mail.ORIGINAL.search(text), next(headers, None)]
    mark = min(filter(None, marks), key=lambda found: found.start(), default=None)
    return (text[: mark.start()], mark[0], text[mark.end() :]) if mark else (text, "", "")


def _unquoted(text: str) -> str:
    """Answers may stand above, below or between the quoted lines."""
    kept, position = [], 0
    for found in mail.ATTRIBUTION.finditer(text):
        below = text[found.end() : found.end() + 200].lstrip()
        if below.startswith(">") or not below:
            # Sentences before it on the same line are the sender's.
            stop = re.match(r".*[a-z]{4}[.!?] (?=[A-Z][^@]*$)", found[0])
            kept.append(text[position : found.start() + (stop.end() if stop else 0)])
            position = found.end()
        elif mail.DATED_ATTRIBUTION.fullmatch(" ".join(found[0].split())):
            # The earlier message follows with no marks.
            text = text[: found.start()]
            break
    return _QUOTED.sub("", "".join([*kept, text[position:]]))


def _unsigned(text: str, sender: str) -> str:
    text = mail.LIST_FOOTER.split(text)[0]
    for dashes in _DASHES.finditer(text):
        if _is_signature(text[dashes.start() : dashes.end() + 2000], sender):
            postscript = mail.POSTSCRIPT.search(text, dashes.end())
            text = text[: dashes.start()] + (text[postscript.start() :] if postscript else "")
            break
    if (notice := mail.CONFIDENTIALITY.search(text)) and (above := text[: notice.start()]).strip():
        below = text[notice.start() :].split("\n\n")[1:]
        prose = [each for each in below if not mail.SMALL_PRINT.search(each)]
        signed = any(mail.SIGN_OFF.fullmatch(line.strip()) for line in above.split("\n"))
        text = "\n\n".join([above, *([] if signed else prose)])
    lines = mail.SENT_FROM.sub("", text).rstrip().split("\n")
    filled = [number for number, line in enumerate(lines) if line.strip()]
    for number in reversed(filled[1:][-_LONGEST_SIGNATURE:]):
        if mail.SIGN_OFF.fullmatch(lines[number].strip()):
            name, *after = mail.POSTSCRIPT.split("\n".join(lines[number + 1 :]), maxsplit=1)
            if not any(map(_is_sentence, name.split("\n"))):
                return "\n".join([*lines[:number], "", *after])
    return "\n".join(lines)


def _is_signature(text: str, sender: str) -> bool:
    """Whether the dashes that open `text` are above one. People also part their topics so."""
    first, *rest = text[2:].strip().split("\n")
    is_usual = re.match(r"-- \n.", text) and not (_is_sentence(first) and "" in rest)
    if is_usual or PROMOTION.match(first) or mail.SIGN_OFF.fullmatch(first):
        return True
    is_name = not re.search(r" [a-z]+ [a-z]| [a-z]+[.!?]$", first)
    is_sender = not set(re.findall(r"[A-Z]\w+", sender)).isdisjoint(first.split())
    has_address = re.search(r"@|www\.|://|\d{3}[ .-]?\d{3}", text) or len(rest) < 2
    return is_name and bool(is_sender or (has_address and not any(map(_is_sentence, rest))))


def _is_sentence(line: str) -> bool:
    """A signature's lines are names, posts and addresses, which have few words in lower case."""
    common = sum(word.isalpha() and word.islower() for word in line.split())
    return common > 5 or (common > 1 and SENTENCE_END.search(line.rstrip()[-12:]) is not None)
