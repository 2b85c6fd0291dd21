"""The topics with reference summaries in DATA: for each name, its articles and its references."""

import gzip
import json
import re
from dataclasses import replace
from pathlib import Path

from treepress.models.parser.sentences import find_sentences
from treepress.models.records import Article, Document
from treepress.transforms.corpora.summaries import read_summaries, read_topics
from treepress.transforms.readers.sources.options import ReadOptions
from treepress.transforms.work.segment import split_blocks


def multiling(data):
    topics, _ = read_topics([str(data / "multiling2011/docs")], ReadOptions(), find_sentences)
    references = read_summaries(str(data / "multiling2011/refs"), topics).texts
    return {name: (topics[name], references[name]) for name in topics}


def stories(data, split):
    """BASIL's events, with model-written references."""
    options = ReadOptions(topic_column="event")
    topics, _ = read_topics([str(data / "stories/basil.jsonl")], options, find_sentences)
    references = read_summaries(str(data / f"stories/refs.{split}.jsonl")).texts
    return {name: (topics[name], references[name]) for name in references}


def invented():
    """Short model-written stories such as a feed has, labelled as the running ones are."""
    return running(Path(__file__).parent, "invented")


def running(data, split):
    """Stories of several days, with their model-labelled facts in place of references."""
    path = data / f"running/{split}.articles.jsonl"
    topics, _ = read_topics([str(path)], ReadOptions(), find_sentences)
    rows = map(json.loads, (data / f"running/{split}.labels.jsonl").read_text().splitlines())
    return {labels["topic"]: (topics[labels["topic"]], labels) for labels in rows}


def gum(data, split):
    """GUM's documents as plain text, with a paragraph for each heading, caption and turn."""
    with gzip.open(data / f"treebanks/gum.{split}.conllu.gz", "rt", encoding="utf-8") as file:
        _, *documents = file.read().split("# newdoc id = ")
    found = {}
    for document in documents:
        name = document.split()[0]
        title = re.search(r"^# meta::title = (.+)", document, re.MULTILINE)[1]
        paragraphs = [
            " ".join(re.findall(r"^# text = (.+)", part, re.MULTILINE))
            for part in document.split("# newpar\n")
        ]
        paragraphs = [each for each in paragraphs if each]
        text = "\n\n".join(paragraphs[paragraphs[0].casefold() == title.casefold() :])
        references = re.findall(r"^# meta::summary\d = \([^)]*\) (.+)", document, re.MULTILINE)
        found[name] = [article(Document(name, name, name, text, title))], references
    return found


def article(document, **changes):
    document = replace(document, **changes)
    return Article(document, split_blocks(document))
