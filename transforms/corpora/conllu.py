"""CoNLL-U treebanks."""

import re
from collections.abc import Iterator

from treepress.models.clauses.records import LabelledText
from treepress.models.clauses.treebank import treebank_labels
from treepress.models.english.lexicon.tags import FINITE
from treepress.models.errors import UnusableInputError
from treepress.models.records import Span
from treepress.models.syntax.treebank import TreebankSentence, TreebankWord

SUFFIXES = (".conllu", ".conll")

_NEW_PARAGRAPH = re.compile(r"#\s*new(par|doc)\b")
_Row = tuple[int, list[str]]


def read_conllu(content: str, source: str) -> Iterator[LabelledText]:
    """Each sentence with its gold modifiers."""
    for sentence in read_treebank(content, source):
        yield LabelledText(sentence.text, treebank_labels(sentence.words))


def read_treebank(content: str, source: str) -> Iterator[TreebankSentence]:
    """Each sentence, spelt as its words and `SpaceAfter` give it."""
    rows: list[_Row] = []
    opens = announced = True
    for number, line in enumerate(re.split(r"\r\n?|\n", content), 1):
        if not (line := line.strip()) or line.startswith("#"):
            announced = announced or _NEW_PARAGRAPH.match(line) is not None
            continue
        fields = [field.strip() for field in line.split("\t")] if "\t" in line else line.split()
        if len(fields) != 10 or not re.fullmatch(r"[0-9]{1,6}([-.][0-9]{1,6})?", fields[0]):
            raise UnusableInputError(
                f"{source}, line {number}: CoNLL-U needs a word's number and nine more "
                f"tab-separated fields, but the line is {line[:40]!r}"
            )
        # A sentence ends where the numbers start again, so stray or lost blank lines do no harm.
        if re.match(r"1$|1-", fields[0]) and any(row[0].isdigit() for _, row in rows):
            yield _sentence(rows, opens, source)
            rows, opens = [], announced
        announced = False
        if "." not in fields[0]:
            rows.append((number, fields))
    if rows:
        yield _sentence(rows, opens, source)


def _sentence(rows: list[_Row], opens_paragraph: bool, source: str) -> TreebankSentence:
    size = sum(fields[0].isdigit() for _, fields in rows)
    text = ""
    words: list[TreebankWord] = []
    joined_until, joined_space = 0, True
    for number, (key, form, lemma, tag, fine_tag, features, head, relation, _, misc) in rows:
        space = "SpaceAfter=No" not in misc
        if "-" in key:
            joined_until, joined_space = int(key.partition("-")[2]), space
            continue
        if int(key) != len(words) + 1:
            raise UnusableInputError(f"{source}, line {number}: word {len(words) + 1} is missing")
        if not re.fullmatch(r"[0-9]{1,6}", head) or int(head) > size or tag == "_":
            raise UnusableInputError(
                f"{source}, line {number}: a word needs a universal tag and a head from 0 to "
                f"{size}, but has {tag!r} and {head!r}"
            )
        if int(key) <= joined_until:
            space = joined_space and int(key) == joined_until
        finite = "VerbForm=Fin" in features if features != "_" else fine_tag in FINITE
        span = Span(len(text), len(text) + len(form))
        tags = tag.upper(), fine_tag.upper()
        words.append(
            TreebankWord(form, span, lemma, *tags, finite, int(head) - 1, relation.lower())
        )
        text += form + " " * space
    if not _is_tree([word.head for word in words]):
        raise UnusableInputError(f"{source}, line {rows[0][0]}: the sentence's heads form a cycle")
    return TreebankSentence(text.rstrip(), tuple(words), opens_paragraph)


def _is_tree(heads: list[int]) -> bool:
    rooted = {-1}
    for word in range(len(heads)):
        path = set()
        while word not in rooted:
            if word in path:
                return False
            path.add(word)
            word = heads[word]
        rooted |= path
    return True
