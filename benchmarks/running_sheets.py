"""Sheets on which a reader labels summaries of running stories blind, and the tally of the labels.

    python benchmarks/running_sheets.py summaries DATA SPLIT FOLDER OUT [OUT ...]
    python benchmarks/running_sheets.py updates DATA SPLIT FOLDER
    python benchmarks/running_sheets.py tally FOLDER

`summaries` shuffles each OUT's summary with the story's edit, to be read as DATA's running/GUIDE.md
says. `updates` feeds each story in day by day, and draws 40 updates. A reader writes a JSONL file
in FOLDER: for each `id`, `lines` with a label for each line, and verdicts as numbers or booleans.
"""

import json
import random
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import mean

import pyarrow.parquet as pq
import summary_data
from summaries import summarize

UPDATES = 40


def told(articles):
    documents = sorted((each.document for each in articles), key=lambda d: (d.date, d.doc_id))
    return "\n\n".join(f"### {d.date:%A %Y-%m-%d} {d.title or ''}\n{d.text}" for d in documents)


def numbered(lines):
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))


def summaries(stories, outs):
    """Each sheet's name, its text, and the system behind each of its ids."""
    tables = {out: pq.read_table(f"{out}/summaries").to_pylist() for out in outs}
    for name, (articles, labels) in stories.items():
        systems = [("edit", labels["edit"])]
        systems += [(out, r["lines"]) for out in outs for r in tables[out] if r["topic"] == name]
        random.Random(name).shuffle(systems)
        text, key = told(articles), {}
        for letter, (system, lines) in zip("ABCDEF", systems, strict=False):
            key[name + letter] = system
            text += f"\n\n## Summary {name}{letter}\n{numbered(each['text'] for each in lines)}"
        yield name, text, key


def updates(stories):
    nights = [
        (name, day)
        for name, (articles, _) in stories.items()
        for day in sorted({each.document.date for each in articles})[1:]
    ]
    for name, day in random.Random(1).sample(nights, UPDATES):
        articles = [
            replace(each, document=replace(each.document, known=each.document.date < day))
            for each in stories[name][0]
            if each.document.date <= day
        ]
        update, sheet = summarize(articles, 100, since="last"), f"{name}-{day}"
        lines = numbered(each.text for each in update.lines)
        text = f"{told(articles)}\n\n## Update {sheet}\nHeadline: {update.title}\n{lines}"
        yield sheet, text, {sheet: "update"}


def tally(folder):
    key, rows = json.loads((folder / "key.json").read_text()), defaultdict(list)
    for file in folder.glob("*.jsonl"):
        for row in map(json.loads, file.read_text().splitlines()):
            rows[key[row.pop("id")]].append(row)
    for system, some in rows.items():
        labels = Counter(label for row in some for label in row.pop("lines"))
        verdicts = {name: round(mean(row[name] for row in some), 2) for name in some[0]}
        print(system, len(some), verdicts, labels.total(), "lines:", dict(labels.most_common()))


def main(task, *given):
    if task == "tally":
        return tally(Path(given[0]))
    data, split, folder, *outs = given
    stories, keys = summary_data.running(Path(data), split), {}
    Path(folder).mkdir(parents=True)
    for name, text, key in summaries(stories, outs) if task == "summaries" else updates(stories):
        Path(folder, f"{name}.md").write_text(text + "\n")
        keys |= key
    return Path(folder, "key.json").write_text(json.dumps(keys))


if __name__ == "__main__":
    main(*sys.argv[1:])
