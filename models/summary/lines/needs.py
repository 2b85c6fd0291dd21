"""The names of what a line assumes that its reader knows, and of what it tells later lines.

`person:Blair` is given by "Tony Blair" and needed by a bare "Blair". `thing:plane` is given by
"a plane" and needed by "the plane".
"""

from collections.abc import Iterable

CALLED, THING = "called:", "thing:"
ANY_LINE = "topic"
# No line gives these: whoever says "we" outside a quotation, the picture above a caption (or the
# rest of a fragment), the figure or section that a report points to, what an empty line omits, and
# the day on which a line was written.
SPEAKER = "speaker"
PICTURE = "picture"
PAGE = "page"
SUBSTANCE = "substance"
DAY = "day"
# Nor the words that a pronoun pointed to, before they were cut from its own sentence.
ANTECEDENT = "antecedent"


def after(doc_id: str, sentence: int) -> str:
    """The name that a sentence gives, if it is kept whole, to a pronoun in the next one."""
    return f"after:{sentence}:{doc_id}"


def given_whole(doc_id: str, sentence: int) -> frozenset[str]:
    """What a sentence that is quoted with no parse gives to the next one."""
    return frozenset([after(doc_id, sentence), f"person-{after(doc_id, sentence)}"])


def leans_on_previous(needs: Iterable[str]) -> bool:
    return any(need.startswith(("after:", "person-after:")) for need in needs)


def called(name: str) -> str:
    """What a line gives by a full name, and another needs if it was cut to a short form."""
    return CALLED + name


def document(doc_id: str) -> str:
    """What any line of a document gives."""
    return f"document:{doc_id}"
