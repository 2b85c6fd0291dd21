"""Prints summaries of test documents as a sheet to label, as labels/DIGEST.md says.

    python benchmarks/sheets.py [--stories DATA] [--words 100]

Without `--stories`, they are of the 20 long documents of long_data.py.
"""

import argparse
from itertools import count
from pathlib import Path

import long_data
import summary_data
from summaries import summarize


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--stories", type=Path, metavar="DATA")
    arguments.add_argument("--words", type=int, default=100)
    given = arguments.parse_args()
    if given.stories:
        topics = {k: each for k, (each, _) in summary_data.stories(given.stories, "test").items()}
    else:
        topics = long_data.for_testing()
    numbers = count(1)
    for name, articles in topics.items():
        summary = summarize(articles, given.words)
        sources = {(s.doc_id, s.index): s.text for each in articles for s in each.sentences}
        print(f"\n## {summary.title or name} ({summary.words} words)")
        for line in summary.lines:
            print(f"{next(numbers)}. {line.text}")
            if (source := " ".join(sources[line.doc_id, line.sentence].split())) != line.text:
                print(f"   [{source}]")


if __name__ == "__main__":
    main()
