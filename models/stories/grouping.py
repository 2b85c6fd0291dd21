"""Groups a feed of documents into stories, and names each story."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count, islice
from typing import Any

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer

from treepress.models.errors import TreepressError
from treepress.models.records import Document
from treepress.models.stories.settings import MAX_CLUSTERED
from treepress.models.summary.terms import COMMON_TERMS, WORD, stem

_OPENING_CHARS = 5000
_NAME_WORDS = 3
_BLOCK = 256
_IGNORED = COMMON_TERMS.union(map(stem, ENGLISH_STOP_WORDS))


def find_stories(feed: Iterable[Document], similarity: float) -> list[Document]:
    """The documents with their story for their topic, whatever topic and order they came in.

    Two groups join while the mean cosine between their documents is `similarity` or more.
    """
    documents = list(islice(feed, MAX_CLUSTERED + 1))
    if len(documents) > MAX_CLUSTERED:
        raise TreepressError(
            f"--cluster takes at most {MAX_CLUSTERED:,} documents, since it compares every pair; "
            "run it on a day or a source at a time"
        )
    documents = _with_unique_ids(sorted(documents, key=lambda each: (each.doc_id, each.topic)))
    if not documents:
        return []
    # The blank term gives the vectorizer a vocabulary even if no document has a word.
    vectorizer = TfidfVectorizer(analyzer=lambda each: _terms(each) or [""], sublinear_tf=True)
    vectors = vectorizer.fit_transform(documents)
    vocabulary = vectorizer.get_feature_names_out()
    members: dict[int, list[int]] = {}
    for index, label in enumerate(_labels(vectors, similarity)):
        members.setdefault(label, []).append(index)
    taken: set[str] = set()
    grouped = []
    for indexes in sorted(members.values(), key=lambda each: (-len(each), each[0])):
        story = [documents[index] for index in indexes]
        centre = np.asarray(vectors[indexes].sum(axis=0)).ravel()
        present = np.flatnonzero(centre)
        best = present[np.argsort(-centre[present], kind="stable")[:_NAME_WORDS]]
        words = _name(story, list(vocabulary[best]))
        names = (words if number == 1 else f"{words} {number}" for number in count(1))
        taken.add(name := next(each for each in names if each not in taken))
        grouped += [replace(document, topic=name) for document in story]
    return grouped


def _with_unique_ids(documents: list[Document]) -> list[Document]:
    """An id that two of the old topics use is led by its topic."""
    uses = Counter(document.doc_id for document in documents)
    return [
        replace(each, doc_id=f"{each.topic}/{each.doc_id}") if uses[each.doc_id] > 1 else each
        for each in documents
    ]


def _words(document: Document) -> list[str]:
    return WORD.findall(f"{document.title or ''} {document.text[:_OPENING_CHARS]}")


def _terms(document: Document) -> list[str]:
    stems = (stem(word.lower()) for word in _words(document) if word.isalpha() and len(word) > 1)
    return [each for each in stems if each not in _IGNORED]


def _labels(vectors: Any, similarity: float) -> list[int]:
    size = vectors.shape[0]
    if size == 1:
        return [1]
    distances = np.empty(size * (size - 1) // 2)
    filled = 0
    for start in range(0, size, _BLOCK):
        block = (vectors[start : start + _BLOCK] @ vectors.T).toarray()
        for index, cosines in enumerate(block, start):
            later = cosines[index + 1 :]
            distances[filled : filled + len(later)] = np.maximum(1 - later, 0)
            filled += len(later)
    return list(fcluster(linkage(distances, "average"), 1 - similarity, "distance"))


def _name(story: Sequence[Document], stems: Sequence[str]) -> str:
    """The key words, each as the story most often spells it."""
    spellings = Counter(word for document in story for word in _words(document))
    usual: dict[str, str] = {}
    for word, _ in spellings.most_common():
        usual.setdefault(stem(word.lower()), word)
    return " ".join(usual[each] for each in stems if each) or "untitled"
