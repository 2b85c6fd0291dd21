"""ROUGE on MultiLing 2011 for the baselines, the task's systems and treepress.

    python benchmarks/summaries.py DATA [--scorer neural] [--show]

DATA holds multiling2011/. The salience SVR of each topic is fitted on the other nine. `--show`
also prints the default summaries, to be read.
"""

import argparse
import datetime
import functools
from pathlib import Path
from statistics import mean

from lexrank import lexrank

from treepress.models.compression.settings import SCORERS
from treepress.models.evaluation.bootstrap import mean_interval
from treepress.models.evaluation.rouge import References
from treepress.models.parser.sentences import find_sentences
from treepress.models.records import count_words
from treepress.models.summary.salience_training import fit_salience, make_examples
from treepress.models.summary.settings import SummarySettings
from treepress.models.summary.summarizer import summarize_topic
from treepress.transforms.corpora.summaries import read_summaries, read_topics
from treepress.transforms.parser.handle import open_parser
from treepress.transforms.readers.options import ReadOptions

BUDGETS = (250, 100)
SYSTEMS = {
    "treepress `--compressor none`": {"compressor": "none"},
    "treepress `--compressor crf`": {"compressor": "crf"},
    "treepress `--preset paper`": {"preset": "paper"},
    "treepress": {},
}
PEERS = {"ID9": "MultiLing baseline", "ID10": "MultiLing topline"}


def lead(articles, words):
    """Each document's first sentence by date, then each one's second, and so on."""
    sentences = [
        (sentence.index, article.document.date or datetime.date.max, sentence.doc_id, sentence.text)
        for article in articles
        for sentence in article.sentences
    ]
    return " ".join(" ".join(text for *_, text in sorted(sentences)).split()[:words])


def held_out_models(topics, references):
    examples = {name: make_examples(topics[name], references[name]) for name in topics}
    return {
        name: fit_salience(e for other in topics if other != name for e in examples[other])
        for name in topics
    }


def print_row(name, long, short, rouge, kept=""):
    """`long` and `short` hold each topic's summary at the two budgets."""

    def recalls(texts, metric):
        return [100 * rouge[topic].score(texts.get(topic, ""), metric).recall for topic in rouge]

    estimate = mean_interval(recalls(long, "ROUGE-2"))
    cells = [
        name,
        f"{mean(recalls(long, 'ROUGE-1')):.1f}",
        f"{estimate.mean:.1f} ({estimate.low:.1f} to {estimate.high:.1f})",
        f"{mean(recalls(long, 'ROUGE-SU4')):.1f}",
        f"{mean(recalls(short, 'ROUGE-2')):.1f}" if short else "",
        kept,
    ]
    print("| " + " | ".join(cells) + " |", flush=True)


def share_kept(summaries, topics):
    """The summaries' words, over the words of the sentences that they were cut from."""
    lengths = {
        (sentence.topic, sentence.doc_id, sentence.index): count_words(sentence.text)
        for articles in topics.values()
        for article in articles
        for sentence in article.sentences
    }
    whole = sum(lengths[s.topic, line.doc_id, line.sentence] for s in summaries for line in s.lines)
    return sum(summary.words for summary in summaries) / whole


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    arguments.add_argument("--scorer", choices=SCORERS, default="linear")
    arguments.add_argument("--show", action="store_true")
    given = arguments.parse_args()
    folder = given.data / "multiling2011"
    systems = dict(SYSTEMS)
    if given.scorer != "linear":
        systems[f"treepress `--scorer {given.scorer}`"] = {"scorer": given.scorer}
    with open_parser(None) as parser:
        topics, _ = read_topics([str(folder / "docs")], ReadOptions(), find_sentences)
        references = read_summaries(str(folder / "refs"), topics).texts
        rouge = {name: References(texts, BUDGETS[0]) for name, texts in references.items()}
        print("| System | ROUGE-1 | ROUGE-2 | ROUGE-SU4 | ROUGE-2, 100 words | Words kept |")
        print("|---|---|---|---|---|---|")
        leads = [{name: lead(topics[name], words) for name in topics} for words in BUDGETS]
        print_row("Lead", *leads, rouge)
        ranked = {
            name: lexrank([s.text for article in articles for s in article.sentences], BUDGETS[0])
            for name, articles in topics.items()
        }
        cut = {name: " ".join(text.split()[: BUDGETS[1]]) for name, text in ranked.items()}
        print_row("sumy's LexRank", ranked, cut, rouge)
        for peer in sorted((folder / "peers").iterdir(), key=lambda path: int(path.name[2:])):
            texts = {name: text for name, (text,) in read_summaries(str(peer)).texts.items()}
            print_row(f"{PEERS.get(peer.name, 'MultiLing')} {peer.name}", texts, None, rouge)
        models = held_out_models(topics, references)
        parse = functools.cache(parser.parse)
        for label, chosen in systems.items():
            runs = [
                [
                    summarize_topic(
                        topics[name],
                        parse,
                        SummarySettings(words, salience_model=models[name].to_bytes(), **chosen),
                    )
                    for name in topics
                ]
                for words in BUDGETS
            ]
            texts = [{summary.topic: summary.text for summary in run} for run in runs]
            print_row(
                label, *texts, rouge, " / ".join(f"{share_kept(r, topics):.2f}" for r in runs)
            )
    if given.show:
        for summary in (summary for run in runs for summary in run):
            print(f"\n# {summary.topic}, {summary.words} words\n{summary.text}")


if __name__ == "__main__":
    main()
