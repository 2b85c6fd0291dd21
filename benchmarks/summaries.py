"""ROUGE for treepress and the baselines, running stories' facts, and what `--since` leaves out.

    python benchmarks/summaries.py DATA [--sets running multiling stories gum] [--split dev]

`--show` prints the default summaries.
"""

import argparse
import datetime
import functools
from pathlib import Path
from statistics import mean

import summary_data
from facts import Story
from lexrank import lexrank

from treepress.models.compression.settings import SCORERS
from treepress.models.evaluation.bootstrap import mean_interval
from treepress.models.evaluation.rouge import References
from treepress.models.parser.builtin import load_parser
from treepress.models.records import count_words
from treepress.models.summary.settings import SummarySettings
from treepress.models.summary.summarizer import summarize_topic
from treepress.models.text.terms import STOP_TERMS, bigrams, terms
from treepress.transforms.corpora.summaries import read_summaries

SETS = ("running", "multiling", "stories", "gum")
PEERS = {"ID9": "MultiLing baseline", "ID10": "MultiLing topline"}
parse = functools.cache(load_parser().parse)


def lead(articles, words):
    """Each document's first sentence by date, then each one's second, and so on."""
    sentences = [
        (sentence.index, article.document.date or datetime.date.max, sentence.doc_id, sentence.text)
        for article in articles
        for sentence in article.sentences
    ]
    return " ".join(" ".join(text for *_, text in sorted(sentences)).split()[:words])


def summarize(articles, words, **chosen):
    return summarize_topic(articles, parse, SummarySettings(words, **chosen))


def print_row(name, texts, topics, words, kept=""):
    def recalls(metric):
        return [
            100 * References(references, words).score(texts.get(topic, ""), metric).recall
            for topic, (_, references) in topics.items()
        ]

    estimate = mean_interval(recalls("ROUGE-2"))
    middle = f"{estimate.mean:.1f} ({estimate.low:.1f} to {estimate.high:.1f})"
    cells = (
        name,
        f"{mean(recalls('ROUGE-1')):.1f}",
        middle,
        f"{mean(recalls('ROUGE-SU4')):.1f}",
        kept,
    )
    print("| " + " | ".join(cells) + " |", flush=True)


def share_kept(summaries, topics):
    """The summaries' words, over the words of the sentences that they were cut from."""
    lengths = {
        (sentence.topic, sentence.doc_id, sentence.index): count_words(sentence.text)
        for articles, _ in topics.values()
        for article in articles
        for sentence in article.sentences
    }
    whole = sum(lengths[s.topic, line.doc_id, line.sentence] for s in summaries for line in s.lines)
    return sum(summary.words for summary in summaries) / whole


def print_table(topics, words, systems, show):
    print(f"\n| At {words} words | ROUGE-1 | ROUGE-2 | ROUGE-SU4 | Words kept |")
    print("|---|---|---|---|---|")
    print_row(
        "Lead", {name: lead(each, words) for name, (each, _) in topics.items()}, topics, words
    )
    ranked = {
        name: lexrank([s.text for article in articles for s in article.sentences], words)
        for name, (articles, _) in topics.items()
    }
    print_row("sumy's LexRank", ranked, topics, words)
    for chosen in (*systems, {}):
        found = [summarize(articles, words, **chosen) for articles, _ in topics.values()]
        texts = {summary.topic: summary.text for summary in found}
        print_row(label_of(chosen), texts, topics, words, f"{share_kept(found, topics):.2f}")
    for summary in found if show else ():
        print(f"\n# {summary.title or summary.topic}\n{summary.text}")


def print_running(stories, systems, show):
    print("\n| At 100 words | Facts | Outcome | Stale | Lines | ROUGE-2 | Words kept |")
    print("|---|---|---|---|---|---|---|")
    for chosen in (*systems, {}):
        found = [summarize(articles, 100, **chosen) for articles, _ in stories.values()]
        rows = [
            Story(labels).score(summary.lines)
            | {"rouge": 100 * References(labels["summaries"], 100).score(summary.text).recall}
            for summary, (_, labels) in zip(found, stories.values(), strict=True)
        ]
        cells = [mean(row[name] for row in rows if row[name] is not None) for name in rows[0]]
        cells.append(share_kept(found, stories))
        print(f"| {label_of(chosen)} | {' | '.join(f'{each:.2f}' for each in cells)} |", flush=True)
    for summary in found if show else ():
        print(f"\n# {summary.title or summary.topic}\n{summary.text}")


def label_of(chosen):
    return " ".join(["treepress", *(f"`--{name} {value}`" for name, value in chosen.items())])


def print_updates(topics, words):
    """Bigrams are counted in three ways, which differ in what they make of stop words."""

    def pairs(text):
        stems = terms(text)
        stops = {pair: sum(each in STOP_TERMS for each in pair.split()) for pair in bigrams(stems)}
        closed = set(bigrams([each for each in stems if each not in STOP_TERMS]))
        return {p for p in stops if stops[p] < 2}, {p for p in stops if not stops[p]}, closed

    update, plain, lengths = [0] * 3, [0] * 3, []
    for articles, _ in topics.values():
        dated = sorted(articles, key=lambda each: (each.document.date, each.document.doc_id))
        earlier = pairs(" ".join(each.document.text for each in dated[:5]))
        new = summarize(dated, words, since=dated[5].document.date)
        lengths.append(new.words)
        for counts, summary in (update, new), (plain, summarize(dated[5:], words)):
            for way, found in enumerate(pairs(summary.text)):
                counts[way] += len(found & earlier[way])
    ways = "not all stop words", "with no stop word", "with stop words taken out first"
    shares = (
        f"{u / p:.2f} ({u} of {p}; {way})" for u, p, way in zip(update, plain, ways, strict=True)
    )
    print(f"\n--since, {mean(lengths):.0f} of {words} words, repeats: {'; '.join(shares)}")


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    arguments.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    arguments.add_argument("--scorer", choices=SCORERS, default="linear")
    arguments.add_argument("--split", choices=("dev", "test"), default="test")
    arguments.add_argument("--show", action="store_true")
    given = arguments.parse_args()
    systems = [{"compressor": "none"}, *([{"scorer": given.scorer}] * (given.scorer != "linear"))]
    if "running" in given.sets:
        print_running(summary_data.running(given.data, given.split), systems, given.show)
    if "multiling" in given.sets:
        topics = summary_data.multiling(given.data)
        others = [{"compressor": "crf"}, {"preset": "paper"}]
        print_table(topics, 250, [*others, *systems], given.show)
        peers = (given.data / "multiling2011" / "peers").iterdir()
        for peer in sorted(peers, key=lambda path: int(path.name[2:])):
            texts = {name: text for name, (text,) in read_summaries(str(peer)).texts.items()}
            print_row(f"{PEERS.get(peer.name, 'MultiLing')} {peer.name}", texts, topics, 250)
        for words in (100, 250):
            print_updates(topics, words)
    if "stories" in given.sets:
        print_table(summary_data.stories(given.data, given.split), 100, systems, given.show)
    if "gum" in given.sets:
        print_table(summary_data.gum(given.data, given.split), 50, systems, given.show)


if __name__ == "__main__":
    main()
