"""`treepress evaluate summaries`."""

import click

from treepress.models.errors import TreepressError


@click.command("summaries")
@click.argument("output", metavar="OUT")
@click.argument("references", metavar="REFS")
@click.option(
    "--words",
    type=click.IntRange(min=1),
    metavar="N",
    help="Cut summaries and references to so many words, as ROUGE's -l does.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the scores as JSON.")
def command(output: str, references: str, words: int | None, as_json: bool) -> None:
    """Score summaries with ROUGE-1, ROUGE-2 and ROUGE-SU4, with 95% intervals over topics.

    REFS is a folder with a sub-folder or files named after each topic, or a table of `topic` and
    `summary`. OUT is the output of `summarize`, or any system's summaries laid out like REFS.
    """
    from treepress.models.evaluation.bootstrap import mean_interval
    from treepress.models.evaluation.rouge import METRICS, Overlap, References
    from treepress.runners.printing import print_json, print_lines
    from treepress.runners.progress import note
    from treepress.transforms.corpora.summaries import read_summaries

    summaries = _summaries(output)
    matched = read_summaries(references, summaries)
    for line in matched.mismatches(summaries):
        note(line)
    if missing := sum(not summaries[topic] for topic in matched.texts):
        note(f"Topics with no summary, which score 0: {missing:,}.")
    topics = {topic: References(texts, words) for topic, texts in matched.texts.items()}
    scores = {}
    for metric in METRICS:
        overlaps = [rouge.score(summaries[topic], metric) for topic, rouge in topics.items()]
        columns = zip(Overlap._fields, zip(*overlaps, strict=True), strict=True)
        scores[metric] = {name: mean_interval(values) for name, values in columns}
    if as_json:
        plain = {m: {name: e._asdict() for name, e in row.items()} for m, row in scores.items()}
        print_json([{"topics": len(topics), **plain}])
        return
    lines = [f"{f'Topics: {len(topics)}':<12}" + "".join(f"{n:>22}" for n in Overlap._fields)]
    for metric, row in scores.items():
        cells = (f"{100 * e.mean:.2f} ({100 * e.low:.2f}-{100 * e.high:.2f})" for e in row.values())
        lines.append(f"{metric:<12}" + "".join(f"{cell:>22}" for cell in cells))
    print_lines(lines)


def _summaries(output: str) -> dict[str, str]:
    """Each topic's summary. A topic that the job read and could not summarize has an empty one."""
    from treepress.runners.output.commit import MANIFEST, WORK
    from treepress.runners.output.result import open_result
    from treepress.transforms.corpora.summaries import read_summaries
    from treepress.transforms.storage import Location

    if any((Location.of(output) / name).exists() for name in (MANIFEST, WORK, "documents")):
        result = open_result(output)
        found = {row["topic"]: "" for row in result.rows("documents", ["topic"])}
        rows = result.rows("summaries", ["topic", "summary"])
        return found | {row["topic"]: row["summary"] for row in rows}
    texts = read_summaries(output).texts
    if crowded := [topic for topic in texts if len(texts[topic]) > 1]:
        raise TreepressError(
            f"{output} holds several summaries of {crowded[0]!r}; give one system's as OUT, "
            "and the references as REFS"
        )
    return {topic: text for topic, (text,) in texts.items()}
