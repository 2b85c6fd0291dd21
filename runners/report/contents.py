"""What the page says, as plain records."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from treepress.models.errors import TreepressError
from treepress.runners.digest.credit import Credit, credit_of, headline_of
from treepress.runners.output.result import Result
from treepress.runners.report import excerpt as limits
from treepress.runners.report.excerpt import DOCUMENT, SENTENCE, Excerpt, Some, key_of
from treepress.runners.report.marking import Run, clause_runs, context, deletions
from treepress.transforms.tables import Row


@dataclass(frozen=True)
class Line:
    """One sentence of output, or the several that one became, with all that stands behind it."""

    texts: list[str]
    document: Row
    number: int
    before: str
    source: list[Run]
    after: str
    others: list[Row]
    clauses: list[Row]
    coloured: list[Run]

    @property
    def credit(self) -> Credit:
        return credit_of(self.document)

    @property
    def words_cut(self) -> int:
        """How many whole words of the source are struck through."""
        return sum(
            any(map(str.isalnum, word))
            for run in self.source
            if run.mark
            for word in run.text.split()
        )


@dataclass(frozen=True)
class Section:
    """A topic's summary, or a document's sentences."""

    heading: str
    note: str
    lines: list[Line]


@dataclass(frozen=True)
class Contents:
    """`shown` of `total` topics or sentences, as `unit` says, are in `sections`."""

    sections: list[Section]
    unit: str
    shown: int
    total: int
    rejects: Some


def gather(result: Result, topics: Collection[str] = ()) -> Contents:
    """The contents of the page for `topics`, or for as many as fit if none are named."""
    excerpt = Excerpt(result, topics)
    rejects = excerpt.first("rejects", limits.MAX_REJECTS)
    if topics:
        wanted = [{"topic": topic} for topic in topics]
        known = excerpt.lookup("documents", ["topic"], wanted, ["topic"]).keys()
        if unknown := set(topics) - known - {row["topic"] for row in rejects.rows}:
            raise TreepressError(f"{result.folder} has no topic named {min(unknown)!r}")
    if result.has("summaries"):
        some = excerpt.first("summaries", limits.MAX_TOPICS)
        sections, unit = _summaries(excerpt, some.rows), "topics"
    else:
        table = "simplifications" if result.has("simplifications") else "compressions"
        some = excerpt.first(table, limits.MAX_SENTENCES)
        sections, unit = _documents(excerpt, some.rows), "sentences"
    return Contents(sections, unit, len(some.rows), some.total, rejects)


def _summaries(excerpt: Excerpt, summaries: list[Row]) -> list[Section]:
    rows = [{**line, "topic": row["topic"]} for row in summaries for line in row["lines"]]
    lines = iter(_trace(excerpt, rows))
    sizes = excerpt.lookup("documents", ["topic"], summaries, ["topic"])
    sections = []
    for row in summaries:
        count = len(sizes[row["topic"]])
        note = f"{row['words']:,} words from {count:,} document{'s' * (count != 1)}"
        if not row["optimal"]:
            note += "; the solver reached its limit before proving this choice the best"
        if (headline := headline_of(row)) != row["topic"]:
            note += f" · Topic: {row['topic']}"
        sections.append(Section(headline, note, [next(lines) for _ in row["lines"]]))
    return sections


def _documents(excerpt: Excerpt, rows: list[Row]) -> list[Section]:
    sections = []
    by_document = groupby(_trace(excerpt, rows), lambda line: itemgetter(*DOCUMENT)(line.document))
    for (topic, doc_id), group in by_document:
        lines = list(group)
        sections.append(Section(lines[0].document["title"] or doc_id, f"Topic: {topic}", lines))
    return sections


def _trace(excerpt: Excerpt, rows: list[Row]) -> list[Line]:
    """Each row, which has `text` or `texts` and names its sentence, traced to its source."""
    documents = excerpt.lookup("documents", DOCUMENT, rows)
    sentences = excerpt.lookup("sentences", SENTENCE, rows, [*SENTENCE, "start", "end"])
    compressions = excerpt.lookup("compressions", SENTENCE, rows)
    all_clauses = excerpt.lookup("clauses", SENTENCE, rows)
    lines = []
    for row in rows:
        key = key_of(row, SENTENCE)
        (document,), (sentence,) = documents[key_of(row, DOCUMENT)], sentences[key]
        text, start, end = document["text"], sentence["start"], sentence["end"]
        texts = row.get("texts") or [row["text"]]
        kept = [span for spans in row["kept"] for span in spans] if "texts" in row else row["kept"]
        before, after = context(text, start, end)
        clauses = [
            {**clause, "head": text[clause["head"]["start"] : clause["head"]["end"]]}
            for clause in all_clauses.get(key, [])
        ]
        lines.append(
            Line(
                texts=texts,
                document=document,
                number=row["sentence"] + 1,
                before=before,
                source=deletions(text, start, end, kept),
                after=after,
                others=[other for other in compressions.get(key, []) if [other["text"]] != texts],
                clauses=clauses,
                coloured=clause_runs(text, start, end, clauses) if clauses else [],
            )
        )
    return lines
