"""ROUGE for treepress and the baselines, and what `--since` leaves out.

    python benchmarks/summaries.py DATA [--sets multiling stories gum] [--scorer neural] [--show]

On MultiLing, all that a summary has learnt is fitted again without the topic: the salience SVR on
the other nine, and the rest on two thirds of them. `--show` prints the default summaries.
"""

import argparse
import datetime
import functools
from pathlib import Path
from statistics import mean

import rebuild_summary
import summary_data
from lexrank import lexrank

from treepress.models.compression.settings import SCORERS
from treepress.models.evaluation.bootstrap import mean_interval
from treepress.models.evaluation.rouge import References
from treepress.models.parser.builtin import load_parser
from treepress.models.records import count_words
from treepress.models.summary.content.salience_training import fit_salience, make_examples
from treepress.models.summary.learnt import Learnt
from treepress.models.summary.settings import SummarySettings
from treepress.models.summary.summarizer import summarize_topic
from treepress.models.text.terms import STOP_TERMS, bigrams, terms
from treepress.transforms.corpora.summaries import read_summaries

SETS = ("multiling", "stories", "gum")
FOLDS = 3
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


def held_out_summarizer(data, topics):
    """A function like `summarize`, whose models have not seen the topic that it is given."""
    examples = {name: make_examples(*topics[name]) for name in topics}
    labelled, lessons = rebuild_summary.load(data)
    models = {}
    for fold in range(FOLDS):
        held = sorted(topics)[fold::FOLDS]
        rest = [{k: v for k, v in each.items() if k not in held} for each in (labelled, lessons)]
        learnt = Learnt(rebuild_summary.fit(*rest, parse))
        for name in held:
            salience = fit_salience(e for other in topics if other != name for e in examples[other])
            models[name] = salience.to_bytes(), learnt

    def held_out(articles, words, **chosen):
        salience, learnt = models[articles[0].document.topic]
        settings = SummarySettings(words, salience_model=salience, **chosen)
        return summarize_topic(articles, parse, settings, learnt)

    return held_out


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


def print_table(topics, words, summarizer, systems, show):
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
        found = [summarizer(articles, words, **chosen) for articles, _ in topics.values()]
        label = " ".join(["treepress", *(f"`--{name} {value}`" for name, value in chosen.items())])
        texts = {summary.topic: summary.text for summary in found}
        print_row(label, texts, topics, words, f"{share_kept(found, topics):.2f}")
    for summary in found if show else ():
        print(f"\n# {summary.title or summary.topic}\n{summary.text}")


def print_updates(topics, summarizer, words):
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
        new = summarizer(dated, words, since=dated[5].document.date)
        lengths.append(new.words)
        for counts, summary in (update, new), (plain, summarizer(dated[5:], words)):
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
    arguments.add_argument("--show", action="store_true")
    given = arguments.parse_args()
    systems = [{"compressor": "none"}, *([{"scorer": given.scorer}] * (given.scorer != "linear"))]
    if "multiling" in given.sets:
        topics = summary_data.multiling(given.data)
        held_out = held_out_summarizer(given.data, topics)
        others = [{"compressor": "crf"}, {"preset": "paper"}]
        print_table(topics, 250, held_out, [*others, *systems], given.show)
        peers = (given.data / "multiling2011" / "peers").iterdir()
        for peer in sorted(peers, key=lambda path: int(path.name[2:])):
            texts = {name: text for name, (text,) in read_summaries(str(peer)).texts.items()}
            print_row(f"{PEERS.get(peer.name, 'MultiLing')} {peer.name}", texts, topics, 250)
        for words in (100, 250):
            print_updates(topics, held_out, words)
    if "stories" in given.sets:
        print_table(summary_data.stories(given.data, "test"), 100, summarize, systems, given.show)
    if "gum" in given.sets:
        print_table(summary_data.gum(given.data, "test"), 50, summarize, systems, given.show)


if __name__ == "__main__":
    main()
