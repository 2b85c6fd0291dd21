"""Reads the corpora that a parser is trained and scored on."""

from collections.abc import Sequence

from treepress.models.errors import UnusableInputError
from treepress.models.evaluation.parser import leaves_of
from treepress.models.syntax.treebank import TreebankSentence
from treepress.transforms.corpora.conllu import SUFFIXES, read_treebank
from treepress.transforms.corpora.files import corpus_files
from treepress.transforms.readers.files import read_text


def read_treebanks(inputs: Sequence[str]) -> list[TreebankSentence]:
    """The sentences of CoNLL-U files or folders, whose words must have Penn tags."""
    sentences = []
    for file in dict.fromkeys(file for given in inputs for file in corpus_files(given, SUFFIXES)):
        for sentence in read_treebank(read_text(file), file):
            if any(word.penn_tag == "_" for word in sentence.words):
                raise UnusableInputError(
                    f"{file}: each word needs a Penn Treebank tag in its fifth field, but one in "
                    f"{sentence.text[:40]!r} has none"
                )
            sentences.append(sentence)
    if not sentences:
        raise UnusableInputError(f"no sentence was found in {', '.join(inputs)}")
    return sentences


def read_trees(file: str) -> dict[str, str]:
    """A file with one bracketed tree a line, by each tree's letters and digits.

    Whatever stands before a line's first bracket, such as an id, is passed over.
    """
    trees = {}
    for number, line in enumerate(read_text(file).splitlines(), 1):
        if "(" in line:
            tree = line[line.index("(") :].strip()
            if tree.count("(") != tree.count(")"):
                raise UnusableInputError(f"{file}, line {number}: a tree must fill one line")
            trees["".join(leaves_of(tree))] = tree
    return trees
