"""What the sender wrote, apart from the messages that it answers and the signature."""

import re

from treepress.models.english.lexicon.notices import (
    ATTRIBUTION,
    CONFIDENTIALITY,
    SENT_FROM,
    SIGN_OFF,
)
from treepress.transforms.readers.plain.paragraphs import SENTENCE_END

_FIELD = r"\*?(?:From|Sent|Date|To|Cc|Bcc|Subject|Reply-To|Importance|Attachments):"
# Outlook puts the earlier message below its headers, and marks it in no other way.
_EARLIER_HEADERS = re.compile(
    rf"^ *\*?From:.*(?:\n.+)?\n\n?(?: *{_FIELD}.*(?:\n(?! *{_FIELD}).*@.*)*(?:\n\n?|\Z)){{2,}}",
    re.MULTILINE,
)
_ORIGINAL = re.compile(r"^ *-{2,} ?Original message ?-{2,} *$", re.MULTILINE | re.IGNORECASE)
_FORWARDED = re.compile(
    r"^[> ]*(?:-{2,} ?Forwarded (?:message|by) ?.*|Begin forwarded message:) *$",
    re.MULTILINE | re.IGNORECASE,
)
_QUOTE_MARK = re.compile(r"^> ?", re.MULTILINE)
# The usual line above a signature, and those above a mailing list's footer and attachments.
_SIGNATURE_MARK = re.compile(
    r"^(?:-- *|_{20,}\n.* mailing list\b.*|-+ next part -+)$", re.MULTILINE
)
_LONGEST_SIGNATURE = 15


def own_words(text: str, forwarded: bool) -> str:
    """The text of a message. If it was `forwarded`, that includes what it passes on."""
    marks = [_FORWARDED.search(text), _ORIGINAL.search(text), _EARLIER_HEADERS.search(text)]
    mark = min(filter(None, marks), key=lambda found: found.start(), default=None)
    if mark is None:
        return _unsigned(_unquoted(text))
    own = _unsigned(_unquoted(text[: mark.start()]))
    if not forwarded and (mark.re is not _FORWARDED or ATTRIBUTION.search(text[: mark.start()])):
        return own
    passed_on = text[mark.start() if mark.re is _EARLIER_HEADERS else mark.end() :].lstrip()
    if passed_on.startswith(">"):
        passed_on = _QUOTE_MARK.sub("", passed_on).lstrip()
    headers = re.match(rf"(?:(?: *{_FIELD}.*|.*@.*> *)(?:\n\n?|\Z))*", passed_on)
    passed_on = passed_on[headers.end() :] if headers else passed_on
    earlier = [_ORIGINAL.search(passed_on), _EARLIER_HEADERS.search(passed_on)]
    end = min((found.start() for found in earlier if found), default=len(passed_on))
    return f"{own}\n\n{_unsigned(_unquoted(_FORWARDED.sub('', passed_on[:end])))}"


def _unquoted(text: str) -> str:
    """Answers may stand above, below or between the quoted lines."""
    kept, position = [], 0
    for found in ATTRIBUTION.finditer(text):
        below = text[found.end() : found.end() + 200].lstrip()
        if below.startswith(">") or not below:
            kept.append(text[position : found.start()])
            position = found.end()
        elif found[0].lstrip().startswith("On ") and re.search(r"\d:\d\d|@", found[0]):
            # The earlier message follows with no marks.
            text = text[: found.start()]
            break
    kept.append(text[position:])
    return re.sub(r"(?m)^ *>.*", "", "".join(kept))


def _unsigned(text: str) -> str:
    if mark := _SIGNATURE_MARK.search(text):
        text = text[: mark.start()]
    if (notice := CONFIDENTIALITY.search(text)) and text[: notice.start()].strip():
        text = text[: notice.start()]
    lines = SENT_FROM.sub("", text).rstrip().split("\n")
    filled = [number for number, line in enumerate(lines) if line.strip()]
    for number in reversed(filled[1:][-_LONGEST_SIGNATURE:]):
        if SIGN_OFF.fullmatch(lines[number].strip()):
            below = [line for line in lines[number + 1 :] if line.strip()]
            end = next((at for at, line in enumerate(below) if line.startswith("P.S")), len(below))
            if not any(map(_is_sentence, below[:end])):
                return "\n".join([*lines[:number], "", *below[end:]])
    return "\n".join(lines)


def _is_sentence(line: str) -> bool:
    """A signature's lines are names, posts and addresses, which have few words in lower case."""
    common = sum(word.isalpha() and word.islower() for word in line.split())
    return common > 5 or (common > 1 and SENTENCE_END.search(line.rstrip()[-12:]) is not None)
