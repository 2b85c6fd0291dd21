"""Finds, reads and parses corpora in which noun post-modifiers are marked."""

from collections.abc import Callable, Sequence

from treepress.models.clauses.records import Label, LabelledText
from treepress.models.errors import UnusableInputError
from treepress.models.parser.protocol import Parser
from treepress.models.parser.sentences import find_sentences
from treepress.models.syntax.parse import Parse
from treepress.transforms.corpora.brat import read_brat, split_sentences
from treepress.transforms.corpora.conllu import SUFFIXES, read_conllu
from treepress.transforms.corpora.files import corpus_files
from treepress.transforms.readers.files import read_text
from treepress.transforms.readers.sources.decoding import decode_text
from treepress.transforms.storage import Location


def parse_corpora(
    inputs: Sequence[str], parser: Parser, note: Callable[[str], None]
) -> list[tuple[Parse | None, Sequence[Label]]]:
    """Each sentence's parse and labels. The parse is None, with a note, where there is none."""
    # All is read first, so that a fault in the last file shows before minutes of parsing.
    files = list(dict.fromkeys(file for given in inputs for file in _files(given)))
    texts = [(file, text) for file in files for text in _read(file, note)]
    if not texts:
        raise UnusableInputError(f"no sentence was found in {', '.join(inputs)}")
    parsed: list[tuple[Parse | None, Sequence[Label]]] = []
    for file, text in texts:
        try:
            parsed.append((parser.parse(text.text), text.labels))
        except UnusableInputError as error:
            note(f"{file}: {text.text[:40]!r} was not parsed: {error}")
            parsed.append((None, text.labels))
    return parsed


def _files(given: str) -> list[str]:
    files = corpus_files(given, (*SUFFIXES, ".ann"))
    standoff = _sibling(given, ".ann") if given.lower().endswith(".txt") else None
    return [standoff] if standoff else files


def _sibling(file: str, suffix: str) -> str | None:
    names = (file[:-4] + spelling for spelling in (suffix, suffix.upper()))
    return next((name for name in names if Location.of(name).exists()), None)


def _read(file: str, note: Callable[[str], None]) -> list[LabelledText]:
    if not file.lower().endswith(".ann"):
        return list(read_conllu(read_text(file), file))
    if (text_file := _sibling(file, ".txt")) is None:
        raise UnusableInputError(f"{file} needs its text beside it, in {file[:-4]}.txt")
    # Not `read_text`, whose cleaning would move the characters that the offsets count.
    text, standoff = (decode_text(Location.of(name).read() or b" ") for name in (text_file, file))
    document, others = read_brat(text, standoff, file)
    if others:
        note(f"{file}: spans of type {', '.join(sorted(others))} are not read as modifiers.")
    return split_sentences(document, find_sentences)
