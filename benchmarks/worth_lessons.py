"""What the model of worth learns from: documents as it reads them, with a target for each output.

A target that a corpus does not have is NaN. labels/LINES.md and labels/LONG.md say how sentences
were model-labelled, from 0 for a fault as a line to 3 for one that could go first. A decision
or finding has 4, or 5 if it could go first too.
"""

import json
import re
import sys
import zlib
from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import count, pairwise
from pathlib import Path
from typing import NamedTuple

import long_data
import numpy as np
import summary_data

from treepress.models.records import Document
from treepress.models.summary.content.accounts import account_of, merge_copies
from treepress.models.summary.content.evidence import Described, Evidence
from treepress.models.summary.content.passages import read_passages
from treepress.models.text.prose import LONG_DOCUMENT
from treepress.models.text.terms import STOP_TERMS, terms

LABELS = Path(__file__).parent / "labels"
FACTS, CITED, OUTCOME, STALE = range(4)
TRIVIAL, OPENING = range(2)
# What a topic's facts weigh together, and how many of its bigrams a summary of 100 words has.
ALL_FACTS, ALL_CITED = 50, 40
# Where only sentences have labels, a content word's part in the facts, by its sentence's label.
BY_LABEL = 0, 0.12, 0.45, 0.6, 0.7, 0.7
# And its chance of being cited, where there is no reference, as a multiple of that.
CITED_BY_FACTS = 0.6
WRITTEN_FORMS = 8
# A sentence that states no fact of a running story may still be a fair line.
NO_FACT = 0.7


class Lesson(NamedTuple):
    read: Described
    of_words: np.ndarray
    of_sentences: np.ndarray


class _Sheet:
    """A document's targets, as they are filled in."""

    def __init__(self, document, passages):
        self.document, self.passages = document, passages
        self.stems = [stem for each in passages for stem in each.stems]
        self.telling = np.array([stem not in STOP_TERMS for stem in self.stems], bool)
        self.owners = np.repeat(np.arange(len(passages)), [len(each.stems) for each in passages])
        self.words = np.full((len(self.stems), 4), np.nan, np.float32)
        self.sentences = np.full((len(passages), 2), np.nan, np.float32)

    def find(self, text):
        """The words of a quoted stretch."""
        wanted = terms(text)
        starts = (at for at, stem in enumerate(self.stems) if wanted and stem == wanted[0])
        start = next((at for at in starts if self.stems[at : at + len(wanted)] == wanted), None)
        return np.arange(0) if start is None else start + np.arange(len(wanted))


def lessons(articles, references=(), story=None, labels=None):
    """One for each article. `labels` gives a sentence's label, or None."""
    sheets = {each.document.doc_id: _Sheet(each.document, read_passages(each)) for each in articles}
    accounts = merge_copies([account_of(each.passages) for each in sheets.values()])
    evidence = Evidence(accounts, {name: each.document for name, each in sheets.items()})
    if references:
        _mark_cited(sheets.values(), references)
    if story:
        _mark_story(sheets, story)
    for sheet in sheets.values() if labels else ():
        _mark_labels(sheet, labels)
    return [
        Lesson(
            _compact(evidence.describe(each.document, each.passages)), each.words, each.sentences
        )
        for each in sheets.values()
        if each.stems
    ]


def _compact(read):
    return read._replace(words=read.words.astype("f2"), meanings=read.meanings.astype("f2"))


def _mark_cited(sheets, references):
    """References differ in length and in how much they copy, so each topic's get one sum."""
    held = [set(pairwise(terms(each))) for each in references]
    bigrams = {pair for sheet in sheets for each in sheet.passages for pair in pairwise(each.stems)}
    scale = ALL_CITED / max(1, sum(len(bigrams & each) for each in held))
    for sheet in sheets:
        pairs = (pair for each in sheet.passages for pair in pairwise([*each.stems, ""]))
        shares = [scale * sum(pair in each for each in held) for pair in pairs]
        sheet.words[:, CITED] = np.minimum(shares, 1)
        # What a person put in a summary is not out of date.
        sheet.words[sheet.telling & (sheet.words[:, CITED] > 0), STALE] = 0


def _mark_story(sheets, story):
    facts = [f for f in story["facts"] if any(each["doc"] in sheets for each in f["mentions"])]
    outcome = None if story["outcome"] is None else story["facts"][story["outcome"]]
    first = set(terms(story["edit"][0]["text"])) - STOP_TERMS
    opening = max(
        story["facts"],
        key=lambda f: f["weight"] * max([_share(m["text"], first) for m in f["mentions"]] or [0]),
    )
    for sheet in sheets.values():
        sheet.words[:, [FACTS, OUTCOME, STALE]] = 0
        sheet.sentences[:] = NO_FACT, 0 if opening in facts else np.nan
    for fact in facts:
        weight = ALL_FACTS * fact["weight"] / max(ALL_FACTS / 3, sum(f["weight"] for f in facts))
        for mention in fact["mentions"]:
            if sheet := sheets.get(mention["doc"]):
                words = sheet.find(mention["text"])
                telling = words[sheet.telling[words]]
                sheet.words[telling, FACTS] += weight / max(1, len(telling))
                sheet.sentences[sheet.owners[words], TRIVIAL] = 0
                if fact is outcome:
                    sheet.words[words, OUTCOME] = 1
                if fact is opening:
                    sheet.sentences[sheet.owners[words], OPENING] = 1
    for stale in story["stale"]:
        if (sheet := sheets.get(stale["doc"])) and len(sheets) > 1:
            known = stale["overtaken_by"]["doc"] in sheets
            sheet.words[sheet.find(stale["text"]), STALE] = 1 if known else np.nan


def _share(text, stems):
    wanted = set(terms(text)) - STOP_TERMS
    return len(wanted & stems) / max(1, len(wanted))


def _mark_labels(sheet, labels):
    uncited = np.isnan(sheet.words[:, CITED]).all()
    if not sheet.document.date:
        sheet.words[:, [OUTCOME, STALE]] = 0
    for number, passage in enumerate(sheet.passages):
        if (label := labels(passage)) is not None:
            words = sheet.owners == number
            sheet.sentences[number] = label == 0, label in (3, 5)
            sheet.words[words, FACTS] = BY_LABEL[label] * sheet.telling[words]
            if uncited:
                sheet.words[words, CITED] = CITED_BY_FACTS * BY_LABEL[label]
            if label > 3:
                sheet.words[words, OUTCOME] = 1


def _undated(articles):
    return [replace(each, document=replace(each.document, date=None)) for each in articles]


def of_running(stories, random):
    """Each story whole, with some articles missing, with no dates, and as one article."""
    for articles, story in stories.values():
        some = [each for each in articles[:-1] if random.random() < 0.6] + articles[-1:]
        alone = [articles[random.integers(len(articles))]]
        other = _undated(articles) if random.random() < 0.4 else some
        for view in articles, other:
            yield from lessons(view, story["summaries"], story)
        yield from lessons(alone if random.random() < 0.5 else _undated(alone), story=story)


@cache
def sentence_labels():
    """By topic, the label of each sentence, which is known by its document and where it ends."""
    rows = map(json.loads, (LABELS / "lines.jsonl").read_text().splitlines())
    return {
        row["topic"]: {(doc, end): w for doc, some in row["worth"].items() for end, w in some}
        for row in rows
    }


def of_topics(topics):
    """Topics with references. Their parts stand for the smaller topics that users have."""
    known = defaultdict(dict, sentence_labels())
    for name, (articles, references) in topics.items():
        ends = {(each.doc_id, each.end) for article in articles for each in article.sentences}
        if len(ends & known[name].keys()) < 0.9 * len(known[name]):
            sys.exit(f"the labels of {name} no longer fit its text and sentences")

        def labels(passage, name=name):
            return known[name].get((passage.source[0], passage.prose.sentence.end))

        parts = [articles[::2], articles[1::2]] if articles[1:] else []
        for view in articles, *parts:
            yield from lessons(view, references, labels=labels)


def fingerprint(stems):
    """What a long document's labels know a sentence by, so that a reader may change."""
    return zlib.crc32(" ".join(stems[-8:]).encode())


def of_long(documents):
    """Papers, manuals and essays, of which only the labelled sentences are kept."""
    for row in map(json.loads, (LABELS / "long.jsonl").read_text().splitlines()):
        known = dict(row["worth"])
        (lesson,) = lessons(
            documents[row["document"]],
            labels=lambda p, known=known: known.get(fingerprint(p.stems)),
        )
        lesson = _labelled(lesson)
        if len(lesson.of_sentences) < 0.7 * len(known):
            sys.exit(f"the labels of {row['document']} no longer fit its text and sentences")
        # These labels do not say which of the main points is the finding.
        lesson.of_words[lesson.of_words[:, FACTS] > BY_LABEL[1] * 2, OUTCOME] = np.nan
        yield lesson


def _labelled(lesson):
    read, kept = lesson.read, ~np.isnan(lesson.of_sentences[:, TRIVIAL])
    words = np.repeat(kept, read.lengths)
    phrases = read.phrases[words[read.phrases.cumsum() - 1]]
    by_sentence = read.sentences[kept], read.lengths[kept]
    read = Described(read.words[words], read.meanings[words], *by_sentence, phrases)
    return Lesson(read, lesson.of_words[words], lesson.of_sentences[kept])


def of_written(random):
    """Model-written opinions, minutes, talk, reviews, bills and reports, each in several forms."""
    written = [*long_data.written("train")]
    for kind, title, paragraphs in written:
        others = [each for same, _, some in written if same == kind for each in some]
        for form in range(WRITTEN_FORMS):
            kept = [each for each in paragraphs if "^" in each or random.random() < 0.8]
            # They have only the telling parts of a long document, so most are made up to one.
            length = 0 if form % 4 == 3 else LONG_DOCUMENT + 1
            for _ in range(random.integers(15, 120) * (form % 2 == 0)):
                at = random.integers(2, max(3, len(kept) - 1))
                kept.insert(at, _filler(others, paragraphs, random))
            texts = kept if kind == "reviews" and not length else ["\n\n".join(kept)]
            yield from _marked(texts, title if random.random() < 0.6 else None, length)


def _filler(others, own, random):
    """A paragraph with no label, which starts as another document's and ends as one of its own."""
    plain = (
        [each for each in some if len(each) > 50 and not re.search("dissent|concur", each)]
        for some in (others, own)
    )
    first, second = (re.sub(r"\^\d", "", random.choice(each)).split() for each in plain)
    return "^- " + " ".join(first[: len(first) // 3 + 3] + second[len(second) // 3 :])


def _marked(texts, title, length):
    """A mark such as "^2" labels the sentences from there to the next mark or paragraph."""
    articles, labels = [], {}
    for name, text in zip(map(str, count()), texts, strict=False):
        plain, labels[name] = "", []
        for mark, words in re.findall(r"(?:\^(\d|- ))?(\n\n|[^^\n]+)", text):
            plain += words
            labels[name] += [None if mark == "- " else int(mark or 0)] * len(words)
        articles.append(summary_data.article(Document("", name, name, plain.ljust(length), title)))

    def label(passage):
        return labels[passage.source[0]][passage.prose.sentence.end - 1]

    return map(_labelled, lessons(articles, labels=label))
