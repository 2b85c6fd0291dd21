"""Markdown."""

import html
import re
import tomllib
from contextlib import suppress

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.pages.styles import keep_shown
from treepress.transforms.readers.pages.tree import parse_html, pieces_of
from treepress.transforms.readers.plain.article import Article, make_article
from treepress.transforms.readers.plain.paragraphs import clean_code, is_prose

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
    """The blocks of a Markdown file. Front matter or an opening heading gives the title."""
    fields, text = _front_matter(clean_code(text))
    if _DEEP_LINE.search(text):
        raise UnusableInputError(_TOO_DEEP)
    markdown = MarkdownIt("commonmark", {"maxNesting": MAX_MARKDOWN_DEPTH})
    markdown.enable(["table", "strikethrough"])
    markdown.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    for mark in ("footnote_ref", "footnote_reference_open", "footnote_reference_close"):
        markdown.add_render_rule(mark, lambda *_: "")
    tree = parse_html(_rendered(markdown, _ALERT.sub(r"\1", text)))
    keep_shown(tree)
    pieces, title = pieces_of(tree.body), fields.get("title")
    if not title and pieces and pieces[0].kind == "heading":
        title = pieces.pop(0).text
    return make_article(pieces, title or None, fields.get("date"))


def _rendered(markdown: MarkdownIt, text: str) -> str:
    """As HTML, in which code and tables are as they were written."""
    tokens, lines, in_table = [], text.split("\n"), False
    for token in markdown.parse(text):
        # Past its limit, the parser drops text without a word.
        if token.level >= MAX_MARKDOWN_DEPTH - 1:
            raise UnusableInputError(_TOO_DEEP)
        if token.type == "table_open" and token.map:
            rows = "\n".join(line.lstrip("> \t") for line in lines[slice(*token.map)])
            written = f'<pre class="table"><code>{html.escape(rows)}</code></pre>'
            tokens.append(Token("html_block", "", 0, content=written))
        elif token.type == "fence":
            token.content = f"{token.markup}{token.info}\n{token.content}{token.markup}"
        elif token.type == "code_block" and is_prose(_NO_WORDS.sub("", token.content)):
            # Markdown takes any indented paragraph for code, and people indent prose.
            written = _rendered(markdown, re.sub(r"(?m)^[ \t]+", "", token.content))
            token = Token("html_block", "", 0, content=written)
        in_table = token.type == "table_open" or (in_table and token.type != "table_close")
        tokens += [] if in_table or token.type == "table_close" else [token]
    return str(markdown.renderer.render(tokens, markdown.options, {}))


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
