"""Length against soundness, on 200 news sentences that shaped nothing.

python benchmarks/cut_curve.py DATA [--beyond-news]

It prints the table of docs/results.md and draws docs/curve.png. `labels/reading.jsonl` has a label
for each compression that has been read. Any other is printed, in a shuffled order and without its
setting, as a row to label and to add to that file. With the flag, the sentences are 150
from a licence, medical abstracts and a technical standard.
"""

import json
import re
import sys
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from cut_labels import LABELS, documents, rows_of

from treepress.models.compression.compressor import load_compressor
from treepress.models.compression.settings import CompressionSettings
from treepress.models.parser.builtin import load_parser
from treepress.models.parser.sentences import find_sentences
from treepress.models.records import count_words

READING = LABELS.with_name("reading.jsonl")
PLOT = Path(__file__).parent.parent / "docs" / "curve.png"
RATES = (0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
SETTINGS = {
    "Default": CompressionSettings(),
    "`--style headline`": CompressionSettings(style="headline"),
    **{f"`--rate {rate}`": CompressionSettings(rate=rate) for rate in RATES},
}
_FROM_EACH_SOURCE = 100
# So many at the start of each draw were read while the vetoes and prices were set.
_SPENT = 200
_FEWEST_WORDS = 12
_BEYOND_NEWS = {"licences.test": 51, "abstracts.test": 49, "manuals.test": 50}
_PROSE = re.compile(r"[^*|=]+\.")


class Point(NamedTuple):
    """Shares: of words kept, of sentences cut and within the limit, and of cut ones sound."""

    kept: float
    cut: float
    met: float
    sound: float
    expected: float


def sentences(data: Path) -> list[tuple[dict[str, Any], str]]:
    """Where each sentence is, and its text: from the test events' articles, and from google.dev."""
    events = {row["topic"] for row in rows_of(data / "stories" / "refs.test.jsonl")}
    articles = {r["id"] for r in rows_of(data / "stories" / "basil.jsonl") if r["event"] in events}
    drawn = []
    for source in ("basil", "google.dev"):
        found = [
            ({"source": source, "id": name, "sentence": [start, end]}, text[start:end])
            for name, text in documents(data, source).items()
            if source != "basil" or name in articles
            for start, end in find_sentences(text)
            if count_words(text[start:end]) >= _FEWEST_WORDS
        ]
        drawn += Random(0).sample(found, _SPENT + _FROM_EACH_SOURCE)[_SPENT:]
    return drawn


def sentences_beyond_news(data: Path) -> list[tuple[dict[str, Any], str]]:
    drawn = []
    for source, count in _BEYOND_NEWS.items():
        found = [
            ({"source": source, "id": name, "sentence": [start, end]}, text[start:end])
            for name, text in documents(data, source).items()
            for start, end in find_sentences(text)
            if count_words(text[start:end]) >= _FEWEST_WORDS and _PROSE.fullmatch(text, start, end)
        ]
        drawn += Random(0).sample(found, count)
    return drawn


def plot(points: dict[str, Point]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    curve = [points[f"`--rate {rate}`"] for rate in RATES]
    for field, label in (
        ("sound", "Cut sentences that are sound"),
        ("met", "Sentences within the limit"),
        ("kept", "Words kept"),
    ):
        axes.plot(RATES, [100 * getattr(point, field) for point in curve], "o-", label=label)
    axes.set(xlabel="--rate", ylabel="%", ylim=(0, 100))
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    figure.savefig(PLOT, dpi=100)


def main(data: str, *flags: str) -> None:
    news = "--beyond-news" not in flags
    places, texts = zip(*(sentences if news else sentences_beyond_news)(Path(data)), strict=True)
    parses = load_parser().parse_all(texts)
    labels = {json.dumps(row | {"label": None}): row["label"] for row in rows_of(READING)}
    points, unread = {}, {}
    for name in SETTINGS if news else ("Default", "`--rate 0.6`"):
        best = [found[0] for found in load_compressor(SETTINGS[name]).compress_all(parses)]
        sound, risks = [], []
        for place, text, each in zip(places, texts, best, strict=True):
            if count_words(each.text) < count_words(text):
                key = json.dumps(place | {"kept": each.kept, "label": None})
                sound.append(labels.get(key) == "fine")
                risks.append(each.risk)
                if key not in labels:
                    unread[key] = {"row": json.loads(key), "text": text, "shorter": each.text}
        kept = fmean(count_words(c.text) / count_words(t) for c, t in zip(best, texts, strict=True))
        met = fmean(not each.over_limit for each in best)
        points[name] = Point(kept, len(sound) / len(best), met, fmean(sound), 1 - fmean(risks))
    if unread:
        print(*map(json.dumps, Random(0).sample(list(unread.values()), len(unread))), sep="\n")
        sys.exit(f"{len(unread)} compressions have no label")
    print("| Setting | Words kept | Cut | Within the limit | Sound | The judge expected |")
    for name, (kept, *shares) in points.items():
        print(f"| {name} | {kept:.2f} |", " | ".join(f"{share:.1%}" for share in shares), "|")
    if news:
        plot(points)


if __name__ == "__main__":
    main(*sys.argv[1:])
