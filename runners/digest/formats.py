"""A digest as Markdown, plain text or HTML. No line of any opens with a user's text."""

import re
import textwrap
from collections.abc import Iterator
from importlib.resources import files

from treepress.runners.digest.credit import Credit
from treepress.runners.digest.stories import Digest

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
_WIDTH = 72
# A line of mail holds 998 bytes, and a character takes up to four.
_LONGEST_WORD = re.compile(r"\S{240}(?=\S)")
_LONGEST_ROW = re.compile(r".{240}(?=.)")


def as_markdown(digest: Digest) -> Iterator[str]:
    """The lines of the digest. Its only links are those of the credits."""
    yield f"# {digest.heading}"
    for story in digest.stories:
        yield from ("", f"## {_escaped(story.headline)}", "", story.size, "")
        for text, credit in story.lines:
            if "\n" in text:
                yield from (f"- ({_linked(credit)})", "", *_indented(" " * 6, text), "")
            else:
                yield f"- {_escaped(text)} ({_linked(credit)})"
        if story.others:
            yield from ("", f"Also: {'; '.join(map(_linked, story.others))}")
    if digest.closing:
        yield from ("", digest.closing)


def as_text(digest: Digest) -> Iterator[str]:
    """The lines of the digest, wrapped for mail."""
    yield digest.heading
    for number, story in enumerate(digest.stories, 1):
        yield from ("", *_wrapped(f"{number}. ", story.headline), f"   {story.size}", "")
        for text, credit in story.lines:
            yield from _indented("   | ", text) if "\n" in text else _wrapped("   - ", text)
            yield from _credited(credit)
        if story.others:
            yield from ("", "   Also:")
        for credit in story.others:
            yield from _credited(credit)
    if digest.closing:
        yield from ("", digest.closing)


def as_html(digest: Digest) -> Iterator[str]:
    """The lines of a page that loads nothing. Mail readers drop style sheets, so it has none."""
    import jinja2

    template = (files(__package__) / "assets" / "digest.html").read_text(encoding="utf-8")
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    yield from environment.from_string(template).render(digest=digest).splitlines()


def _wrapped(mark: str, text: str) -> list[str]:
    return textwrap.wrap(
        _LONGEST_WORD.sub(r"\g<0> ", text),
        _WIDTH,
        initial_indent=mark,
        subsequent_indent=" " * len(mark),
        break_long_words=False,
        break_on_hyphens=False,
    )


def _indented(indent: str, code: str) -> list[str]:
    """Its lines, which are broken only where mail could not carry them."""
    return [(indent + row).rstrip() for row in _LONGEST_ROW.sub("\\g<0>\n", code).split("\n")]


def _credited(credit: Credit) -> list[str]:
    """A link is never broken and ends its line, so that mail readers take all of it."""
    indent = " " * 5
    whole = indent + _listed(credit.outlet, credit.date, credit.link)
    if len(whole) <= _WIDTH:
        return [whole]
    lines = _wrapped(indent, _listed(credit.outlet, credit.date))
    return [*lines, indent + credit.link] if credit.link else lines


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
