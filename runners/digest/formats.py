"""A digest as Markdown or as plain text. No line of either opens with a user's text."""

import re
from collections.abc import Iterator

from treepress.runners.digest.credit import Credit
from treepress.runners.digest.stories import Digest, Story

# Only what some renderer acts on is escaped, since people read Markdown unrendered too.
_MARKUP = re.compile(
    r"""
    [\\`*_\[\]{}~^|$#@]             # CommonMark's marks, and those of its usual extensions
    | ^[-+=>] | =(?==)              # the start of a list or a quotation; highlighting
    | :(?=[^\s\d]) | /(?=/)         # a scheme, or the name of an emoji
    | (?<=\S)\.(?=\w\w)(?!\d+\b)    # a host's name
    | (?<=\bwww)\.
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
_ENTITY = re.compile(r"&(?=#?\w+;)")


def as_markdown(digest: Digest) -> Iterator[str]:
    """The lines of the digest. Its only links are those of the credits."""
    yield f"# {_heading(digest)}"
    if not digest.stories:
        yield from ("", _nothing(digest))
    for story in digest.stories:
        yield from ("", f"## {_escaped(story.headline)}", "", _size(digest, story), "")
        for text, credit in story.lines:
            yield f"- {_escaped(text)} ({_linked(credit)})"


def as_text(digest: Digest) -> Iterator[str]:
    """The lines of the digest. A link ends its line, so that mail readers take all of it."""
    yield _heading(digest)
    if not digest.stories:
        yield from ("", _nothing(digest))
    for number, story in enumerate(digest.stories, 1):
        yield from ("", f"{number}. {story.headline}", f"   {_size(digest, story)}", "")
        for text, credit in story.lines:
            yield f"   - {text}"
            yield f"     {_listed(credit.outlet, credit.date, credit.link)}"


def _heading(digest: Digest) -> str:
    return f"Digest: new since {digest.since}" if digest.since else "Digest"


def _nothing(digest: Digest) -> str:
    return "There is nothing new." if digest.since else "There is nothing to report."


def _size(digest: Digest, story: Story) -> str:
    size = f"{story.articles:,} article{'s' * (story.articles != 1)}"
    return f"{size}, {story.new:,} new" if digest.since else size


def _listed(*parts: object) -> str:
    return ", ".join(str(part) for part in parts if part)


def _linked(credit: Credit) -> str:
    outlet = _escaped(credit.outlet)
    if credit.link:
        target = _ENTITY.sub("&amp;", credit.link)
        outlet = f"[{outlet}](<{target}>)" if re.search("[()]", target) else f"[{outlet}]({target})"
    return _listed(outlet, credit.date)


def _escaped(text: str) -> str:
    """Older renderers let HTML through after a backslash, so its two marks become entities."""
    text = _MARKUP.sub(r"\\\g<0>", _ENTITY.sub("&amp;", text))
    return _NUMBERED.sub(r"\1\\\2", text).replace("<", "&lt;")
