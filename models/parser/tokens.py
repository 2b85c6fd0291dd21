"""The tokens of one sentence.

They are the Penn Treebank's, except that a hyphen or a slash does not divide a word, and that an
address, a path or inline code is one token, so that no cut can fall inside it.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from treepress.models.errors import UnusableInputError
from treepress.models.records import Span

# A parser's time and memory grow faster than a sentence's length. Punctuation marks count as
# words here, and a run of white space as one character.
MAX_SENTENCE_CHARS = 4000
MAX_SENTENCE_WORDS = 400

BLANK = r"\s\x00-\x1f\x7f\ud800-\udfff\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff"
"""For a character class: white space, and the invisible characters that divide words as it does."""

CLOSERS = "\"'”’»)]}"
FOOTNOTE = (
    r"(?:\[\^?(?:\d{1,3}(?:[,–-][ ]?\d{1,3}){0,9}|[a-z]"
    r"|(?:note|nb)[ ]\d{1,3}|[a-z]{4,13}[ ]needed)\]"
    r"(?::\d{1,4}(?:[–-]\d{1,4})?)?|[⁰¹²³⁴-⁹†‡])"
)
BARE_FOOTNOTE = r"(?:(?<=[a-z]{3}\.)|(?<=[a-z]\.[\"”]))\d{1,3}(?:[,–-]\d{1,3}){0,9}"
CODE = r"(?<![`\w])(?:`(?![`\s])[^`]{1,300}(?<!\s)`|``(?![`\s])[^`]{1,300}(?<!\s)``)(?!`)"

_LETTER = r"[\w\u0300-\u036f\u0900-\u0963\u00ad\u200c\u200d]"
_IN_ADDRESS = rf"[^{BLANK}<>\"“”‘’«»`—…()\[\]]"
_BRACKETED = rf"\({_IN_ADDRESS}{{0,100}}\)|\[(?!\d{{1,3}}\](?![/\w])){_IN_ADDRESS}{{0,100}}\]"
_REST_OF_ADDRESS = rf"(?:{_IN_ADDRESS}|{_BRACKETED})*(?<![.,;:!?'*])"
ADDRESS = rf"""
    (?<![\w.+-])(?:
        (?: [A-Za-z][A-Za-z0-9+-]{{1,20}}:// | www\. | mailto: | doi:\d
          | [\w-]{{1,63}}(?:\.[\w-]{{1,63}}){{0,8}}\.[a-z]{{2,12}}(?::\d{{1,5}})?(?:/|\?\w+=)
          | localhost:\d | \$[A-Z_]{{2,30}}/ | [\w-]{{1,63}}/\.\w
          | \w{{1,63}}@[\w.-]{{1,63}}:\w
          | [A-Za-z]:[\\/] | \\\\\w | (?<![/)\]])(?:~|\.\.?)?/[\w.] | [\w-]{{1,63}}\\\w
        ){_REST_OF_ADDRESS}
      | \w[\w.+'-]{{0,63}}@[\w-]{{1,63}}\.[\w-]{{1,63}}(?:\.(?![A-Z][a-z])[\w-]{{1,63}})*
    )"""
"""A URL, a path or an email address, as a verbose pattern."""

_CLITIC = r"(?i:['’](?:s|re|ve|ll|d|m)|n['’]t)(?!\w)"
_TOKEN = re.compile(
    rf"""
      (?P<whole> {ADDRESS} | {_CLITIC} | ['’]\d\ds\b | [A-Z]{{1,3}}\$ | [:;]-?[()DP]$ )
    | (?P<word>
        (?: (?<!\w)[@\#] | (?<![^(\[])(?:[-−+]?\.?(?=\d)|--(?=[a-z]{{2}})|\.(?=[a-z]{{2}})) )?
        (?!__+$){_LETTER}+
        (?:
            (?: \.?[-‐‑] | [/&@=] | \.(?!{BARE_FOOTNOTE}$|{FOOTNOTE})
              | (?!{_CLITIC}(?![-‐‑]\w))['’] | (?<=\d)[:–](?=\d)
              | (?<=\d),(?=\d{{3}}(?!\d)|\d\d?(?![\d.]\w)) | :: | %[-‐‑]
            ){_LETTER}+
          | \((?:[a-z]{{0,3}}|\d{{1,2}})\){_LETTER}*
        )*
        (?:(?<=[A-Za-z])(?:\+\+|\#)(?!\w))?
      )
    | \.{{2,}} | [?!]+ | `` | '' | (?P<rule>[-*=_~#+<>])(?P=rule)*
    | .[\ufe0f\U0001f3fb-\U0001f3ff]*(?:\u200d.\ufe0f?)*
    """,
    re.VERBOSE,
)
_CHUNK = re.compile(rf"(?P<code>{CODE})|(?:[^{BLANK}`]+|(?!{CODE})`+)+")
_TWO_WORDS = re.compile(r"(?i)(can)not|(gon|wan)na|(got)ta|(.+)n['’]t")
_ENDING = re.compile(rf"(?:[{BLANK}{re.escape(CLOSERS)}]|{FOOTNOTE}|{BARE_FOOTNOTE})*$")
_GOES_ON = re.compile(rf"[,;:?!.]|['’]s\b|[{BLANK}]+[a-z\d(&$£€]")
_SHORTENED = re.compile(r".*[^\W\d]\.[^\W\d].?.?.?|[^\W\d]{1,3}|[A-Z][a-z]{1,5}|[^\W\daeiouy]+")
_BLANKS = re.compile(rf"[{BLANK}]+")
_WORD_OR_MARK = re.compile(r"[^\W_]+|\S")
_PLAIN = str.maketrans("“”„«»‘’`‐‑−", '"' * 5 + "'''---", "\u00ad\u200c\u200d\ufe0f")


def find_tokens(text: str) -> list[Span]:
    """Where each token of the sentence `text` lies."""
    tokens: list[Span] = []
    for chunk in _CHUNK.finditer(text):
        offset, end = chunk.span()
        if chunk["code"]:
            tokens.append(Span(offset, end))
            continue
        for start, end in _divided(chunk[0]):
            start, end = start + offset, end + offset
            if start > offset and end == start + 1 and _belongs_to_word(text, tokens[-1]):
                start = tokens.pop().start
            tokens.append(Span(start, end))
    return tokens


def sentence_tokens(text: str) -> list[Span]:
    """The tokens of a sentence that a parser may be given."""
    if len(text) > MAX_SENTENCE_WORDS:
        _check_length(_BLANKS.sub(" ", text))
    if tokens := find_tokens(text):
        return tokens
    raise UnusableInputError("The sentence has no words.")


@lru_cache(maxsize=1 << 15)
def plain_form(token: str) -> str:
    """A token with straight quotes, plain hyphens and single spaces, and nothing invisible."""
    if token in ("``", "''"):
        return '"'
    return _BLANKS.sub(" ", token).translate(_PLAIN) or token


@lru_cache(maxsize=1 << 15)
def _divided(chunk: str) -> tuple[tuple[int, int], ...]:
    return tuple(_pieces_of(chunk))


def _pieces_of(chunk: str) -> Iterator[tuple[int, int]]:
    for token in _TOKEN.finditer(chunk):
        start, end = token.span()
        if token["word"] and (two := _TWO_WORDS.fullmatch(token[0])):
            middle = start + two.end(two.lastindex or 0)
            yield from ((start, middle), (middle, end))
        else:
            yield start, end


def _belongs_to_word(text: str, word: Span) -> bool:
    """Whether the mark just after `word` is an abbreviation's stop, or the hyphen of "pre- and".

    A sentence's last stop is always a token, even after "U.S", so that it outlasts any cut.
    """
    mark, after = text[word.end], word.end + 1
    if not text[word.end - 1].isalnum():
        return False
    if mark == "-":
        return text.startswith((" and ", " or ", " to ", ","), after)
    if mark != "." or _ENDING.match(text, after):
        return False
    return bool(_GOES_ON.match(text, after) or _SHORTENED.fullmatch(text, word.start, word.end))


def _check_length(text: str) -> None:
    if len(text) > MAX_SENTENCE_CHARS:
        size, limit = f"{len(text):,} characters", MAX_SENTENCE_CHARS
    elif (words := len(_WORD_OR_MARK.findall(text))) > MAX_SENTENCE_WORDS:
        size, limit = f"{words:,} words and punctuation marks", MAX_SENTENCE_WORDS
    else:
        return
    raise UnusableInputError(
        f"The sentence is too long to parse: it has {size}, and the limit is {limit:,}. "
        "Split it with full stops or blank lines."
    )
