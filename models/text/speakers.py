"""The labels that say who speaks in a transcript or a chat log."""

import re
from collections import defaultdict
from collections.abc import Sequence

from treepress.models.english.lexicon.abbreviations import LEADING, TITLES
from treepress.models.english.lexicon.headings import FIELDS
from treepress.models.records import Block

# A manual has its recurring labels too, but in fewer of its paragraphs.
_LABELLED_SHARE = 0.15
_DAY = r"(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4},?[ T]|[—–-][ ](?:Today|Yesterday)[ ]at[ ])"
_TIME = rf"[\[(]?{_DAY}?\d\d?:\d\d(?::\d\d)?(?:\.\d+)?Z?(?:[ ]?[AaPp][Mm]\b)?+[\])]?"
_TITLE = "|".join(sorted(map(re.escape, LEADING | TITLES)))
_WORD = rf"(?=[^\W\d_a-z])(?:(?i:{_TITLE}|\w(?:\.\w)*)\.|[\w'’-]{{1,30}})"
_NICK = r"[@+]?[a-z][\w.-]{1,30}(?=\**[:>\]]|\s+[\[(]?\d\d?:\d\d\W?(?:[ ]?[AP]M|:\s|$))"
_NAME = rf"(?P<name>{_WORD}(?:,?[ ](?:{_WORD}|\d\d?|de|van|von|al)){{0,4}}?|{_NICK})"
_ROLE = r"(?:,[ ][^a-z:]{1,60}|[ ]?\([^():]{1,40}\))?"
# "ANN LEE, HOST:", "[00:12] ann:", "**Ann Lee:**", "Ann Lee 0:12", "[Ann Lee]" and "<ann>".
LABEL = re.compile(
    rf"""(?:>>\s*)?(?:{_TIME}\s+(?:[-–]\s+)?)?(?:\*\*|(?P<bracket>\[|<[ @+]?))?{_NAME}
    (?(bracket)[\]>]:?|{_ROLE}(?:(?:\s+{_TIME})?(?:\*\*)?[ ]?:(?:\*\*)?
    |\s+{_TIME}(?=\s+[A-Z]|$|(?<=M))))
    (?:\s+|$)""",
    re.VERBOSE,
)
_OPENING = re.compile(r"""(?:\n|[.?!]["”)]?\s)\s*""")
_MAY_HOLD_LABEL = re.compile(r"[:\]>]")


def find_turns(text: str, paragraphs: Sequence[Block]) -> dict[int, list[int]]:
    """By the start of each paragraph, where turns start in it. What is no transcript has none."""
    turns = defaultdict(list)
    names = []
    for start, end, _ in paragraphs:
        if not _MAY_HOLD_LABEL.search(text, start, end):
            continue
        done = start
        for place in (start, *(each.end() for each in _OPENING.finditer(text, start, end))):
            label = LABEL.match(text, place, end) if place >= done else None
            if label and label["name"].lower().split()[0] not in FIELDS:
                turns[start].append(place)
                names.append(label["name"])
                done = label.end()
    recurs = len(names) > len(set(names)) or sum(map(str.isupper, names)) > 1
    is_talk = recurs or len(turns) == len(paragraphs) > 1
    return turns if is_talk and len(names) >= _LABELLED_SHARE * len(paragraphs) else {}
