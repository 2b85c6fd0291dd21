"""What a digest says, as plain records. The documents' text is never read."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from unicodedata import category

from treepress.models.errors import TreepressError
from treepress.runners.digest.credit import Credit, credit_of, headline_of, one_line, since_in_words
from treepress.runners.output.result import Result
from treepress.transforms.tables import Row


@dataclass(frozen=True)
class Story:
    """`new` counts its new `articles` under `--since`. `others` link those that no line cites."""

    headline: str
    articles: int
    new: int | None
    lines: list[tuple[str, Credit]]
    others: Sequence[Credit] = ()

    @property
    def size(self) -> str:
        size = f"{self.articles:,} article{'s' * (self.articles != 1)}"
        return size if self.new is None else f"{size}, {self.new:,} new"


@dataclass(frozen=True)
class Digest:
    """`since` is the job's `--since`, and `left_out` counts the stories that `--top` cut."""

    since: str | None
    stories: list[Story]
    left_out: int = 0

    @property
    def heading(self) -> str:
        return f"Digest: new since {since_in_words(self.since)}" if self.since else "Digest"

    @property
    def closing(self) -> str | None:
        """What it says of the stories that it does not have."""
        if self.left_out:
            stories = "story is" if self.left_out == 1 else "stories are"
            return f"{self.left_out:,} more {stories} left out."
        if not self.stories:
            return "There is nothing new." if self.since else "There is nothing to report."
        return None


def read_digest(result: Result, top: int | None = None) -> Digest:
    """The largest story comes first. Those of one size are in the order of their topics' names."""
    if not result.has("summaries"):
        raise TreepressError(
            f"{result.folder} holds the output of {result.manifest['job']}, which has no "
            "summaries; give a folder that `treepress summarize -o` wrote"
        )
    since = result.manifest["settings"].get("since")
    documents = defaultdict(list)
    for document in result.rows("documents", ["topic", "doc_id", "date", "url", "outlet", "known"]):
        documents[document["topic"]].append(document)
    summaries = sorted(
        result.rows("summaries", ["topic", "title", "lines"]),
        key=lambda summary: -len(documents[summary["topic"]]),
    )
    stories = [_story(summary, documents[summary["topic"]], since) for summary in summaries[:top]]
    return Digest(since, stories, len(summaries) - len(stories))


def _story(summary: Row, documents: Sequence[Row], since: str | None) -> Story:
    credits = {document["doc_id"]: credit_of(document) for document in documents}
    lines = [(_shown(line["text"]), credits[line["doc_id"]]) for line in summary["lines"]]
    others = {credit.link: credit for credit in credits.values() if credit.link}
    for _, credit in lines:
        others.pop(credit.link or "", None)
    latest = sorted(others.values(), key=lambda each: each.date or datetime.date.max, reverse=True)
    new = sum(_is_new(document, since) for document in documents) if since else None
    return Story(headline_of(summary), len(documents), new, lines, latest)


def _shown(text: str) -> str:
    """Only code and a table's rows have line breaks, which every format sets apart as they are.

    No reader leaves a control character in those, so a text that has one gets a single line.
    """
    rows = [each.rstrip() for each in text.expandtabs().splitlines()]
    is_code = "\n" in text.strip() and not any(category(mark) == "Cc" for mark in "".join(rows))
    return "\n".join(rows) if is_code else one_line(text)


def _is_new(document: Row, since: str) -> bool:
    if since == "last":
        return not document["known"]
    return document["date"] is None or str(document["date"]) >= since
