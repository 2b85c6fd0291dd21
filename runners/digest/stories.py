"""What a digest says, as plain records. The documents' text is never read."""

import datetime
from collections import Counter
from dataclasses import dataclass

from treepress.models.errors import TreepressError
from treepress.runners.digest.credit import Credit, credit_of, headline_of, one_line
from treepress.runners.output.result import Result


@dataclass(frozen=True)
class Story:
    """Of its `articles`, `new` are of the digest's `since` or later, or have no date."""

    headline: str
    articles: int
    new: int
    lines: list[tuple[str, Credit]]


@dataclass(frozen=True)
class Digest:
    """`since` is the job's `--since`."""

    since: datetime.date | None
    stories: list[Story]


def read_digest(result: Result) -> Digest:
    """The largest story comes first. Those of one size are in the order of their topics' names."""
    if not result.has("summaries"):
        raise TreepressError(
            f"{result.folder} holds the output of {result.manifest['job']}, which has no "
            "summaries; give a folder that `treepress summarize -o` wrote"
        )
    day = result.manifest["settings"].get("since")
    since = datetime.date.fromisoformat(day) if day else None
    summaries = list(result.rows("summaries", ["topic", "title", "lines"]))
    cited = {(row["topic"], line["doc_id"]) for row in summaries for line in row["lines"]}
    articles, new, credits = Counter[str](), Counter[str](), {}
    for document in result.rows("documents", ["topic", "doc_id", "date", "url", "outlet"]):
        topic, date = document["topic"], document["date"]
        articles[topic] += 1
        new[topic] += since is None or date is None or date >= since
        if (key := (topic, document["doc_id"])) in cited:
            credits[key] = credit_of(document)
    stories = []
    for row in summaries:
        topic = row["topic"]
        lines = [(one_line(line["text"]), credits[topic, line["doc_id"]]) for line in row["lines"]]
        stories.append(Story(headline_of(row), articles[topic], new[topic], lines))
    return Digest(since, sorted(stories, key=lambda story: -story.articles))
