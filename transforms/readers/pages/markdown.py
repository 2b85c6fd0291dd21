"""Markdown."""

import re
import tomllib
from contextlib import suppress

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.pages.tree import drop, keep_prose, paragraphs_of, parse_html
from treepress.transforms.readers.plain.article import Article, make_article
from treepress.transforms.readers.plain.paragraphs import is_prose
from treepress.transforms.readers.sources.decoding import clean_text

MAX_MARKDOWN_DEPTH = 100

_FRONT_MATTER = re.compile(r"\s*---[ ]*\n(\w[\w -]*:.*?)\n(?:---|\.\.\.)[ ]*(?:\n|$)", re.DOTALL)
_TOML_MATTER = re.compile(r"\s*\+\+\+ *\n(.*?)\n\+\+\+ *(?:\n|$)", re.DOTALL)
# A footnote's mark, and the address of a link.
_NO_WORDS = re.compile(r"\[\^[^\[\]\s]+\]|(?<=\])(?:\([^()\s]*\)|\[[\w -]*\])")
# GitHub's and Obsidian's label for a kind of quotation.
_ALERT = re.compile(r"^(> ?)\[![A-Za-z]+\][-+]? *", re.MULTILINE)
# Refusing these at once spares parsing a long file to learn the same.
_DEEP_LINE = re.compile(rf"^(?:> ?){{{MAX_MARKDOWN_DEPTH}}}", re.MULTILINE)
_TOO_DEEP = f"the Markdown is nested past the limit of {MAX_MARKDOWN_DEPTH} levels; flatten it"


def read_markdown(text: str) -> Article:
    """The prose of a Markdown file. Front matter or an opening heading gives the title."""
    fields, text = _front_matter(clean_text(text.replace("\t", "    ")))
    if _DEEP_LINE.search(text):
        raise UnusableInputError(_TOO_DEEP)
    markdown = MarkdownIt("commonmark", {"maxNesting": MAX_MARKDOWN_DEPTH})
    markdown.enable(["table", "strikethrough"])
    markdown.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    for mark in ("footnote_ref", "footnote_reference_open", "footnote_reference_close"):
        markdown.add_render_rule(mark, lambda *_: "")
    tokens = []
    for token in _parse(markdown, _ALERT.sub(r"\1", text)):
        # Markdown takes any indented paragraph for code, and people indent prose.
        if token.type == "code_block" and is_prose(_NO_WORDS.sub("", token.content)):
            tokens += _parse(markdown, re.sub(r"(?m)^ +", "", token.content))
        else:
            tokens.append(token)
    page = markdown.renderer.render(tokens, markdown.options, {})
    tree = parse_html(page)
    for element in list(tree.iter("figure")):
        drop(element)
    keep_prose(tree)
    paragraphs = paragraphs_of(tree.body)
    title = fields.get("title")
    if not title and paragraphs and re.match(r"<h[1-6]>", page):
        title = paragraphs.pop(0)
    return make_article(paragraphs, title or None, fields.get("date"))


def _parse(markdown: MarkdownIt, text: str) -> list[Token]:
    tokens = markdown.parse(text)
    # Past its limit, the parser drops text without a word.
    if any(token.level >= MAX_MARKDOWN_DEPTH - 1 for token in tokens):
        raise UnusableInputError(_TOO_DEEP)
    return tokens


def _front_matter(text: str) -> tuple[dict[str, str], str]:
    """Its fields, and the text below it."""
    if front := _TOML_MATTER.match(text):
        with suppress(tomllib.TOMLDecodeError, RecursionError):
            fields = {key.lower(): str(value) for key, value in tomllib.loads(front[1]).items()}
            return fields, text[front.end() :]
    if not (front := _FRONT_MATTER.match(text)):
        return {}, text
    try:
        loaded = yaml.load(front[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):  # Most often a colon in a title without quotes.
        loaded = dict(line.partition(": ")[::2] for line in front[1].split("\n"))
    if not isinstance(loaded, dict):
        return {}, text
    fields = {key.lower(): value for key, value in loaded.items() if isinstance(value, str)}
    return fields, text[front.end() :]
