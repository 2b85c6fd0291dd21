"""The lines that an editor made from the running stories by deletion, each with its sentence."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from cut_labels import rows_of

from treepress.models.compression.pairs import align
from treepress.models.english.names import names_in
from treepress.models.parser.builtin import load_parser
from treepress.models.parser.sentences import find_sentences
from treepress.models.syntax.parse import Parse

_RUN = re.compile(r"[^\W_]+")
_MOST_CHARACTERS = 1000


class Line(NamedTuple):
    """`kept` are the word tokens. A line of the `edit` was made to follow the lines above it."""

    topic: str
    parse: Parse
    kept: tuple[int, ...]
    in_edit: bool


def load_lines(data: Path, split: str) -> list[Line]:
    """A line that no one sentence holds, as we split them, is left out."""
    articles = {r["id"]: r["text"] for r in rows_of(data / "running" / f"{split}.articles.jsonl")}
    sentences = {
        name: [text[start:end] for start, end in find_sentences(text)]
        for name, text in articles.items()
    }
    found = []
    for story in rows_of(data / "running" / f"{split}.labels.jsonl"):
        of_facts = [line for fact in story["facts"] for line in fact.get("lines", ())]
        for place, line in enumerate(story["edit"] + of_facts):
            if holders := [each for each in sentences[line["doc"]] if _holds(each, line["text"])]:
                row = story["topic"], min(holders, key=len), line["text"]
                found.append((*row, place < len(story["edit"])))
    texts = sorted({text for _, text, _, _ in found})
    parses = dict(zip(texts, load_parser().parse_all(texts), strict=True))
    return [
        Line(topic, parses[text], kept, in_edit)
        for topic, text, line, in_edit in found
        if (kept := align(parses[text], line))
    ]


def story_names(data: Path, split: str) -> dict[str, frozenset[str]]:
    texts = defaultdict(list)
    for row in rows_of(data / "running" / f"{split}.articles.jsonl"):
        texts[row["topic"]].append(row["text"])
    return {topic: names_in(some) for topic, some in texts.items()}


def _holds(sentence: str, line: str) -> bool:
    source, wanted = (
        iter(["a" if run == "an" else run for run in _RUN.findall(text.lower())])
        for text in (sentence, line)
    )
    return len(sentence) <= _MOST_CHARACTERS and all(run in source for run in wanted)
