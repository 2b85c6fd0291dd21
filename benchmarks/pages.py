"""How much of a web page's article we read, beside trafilatura alone.

    python benchmarks/pages.py PAGES

PAGES holds `html/NAME.html.gz`, and `truth.json` with each NAME's `url` and `text`.
"""

import gzip
import json
import re
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from statistics import mean

import trafilatura

from treepress.models.records import Document
from treepress.transforms.readers.reading import read_part
from treepress.transforms.readers.sources.listing import list_parts
from treepress.transforms.readers.sources.options import ReadOptions


def read_page(path: Path) -> Document:
    options = ReadOptions(any_language=True)
    (part,) = list_parts([str(path)], options)
    found = (record for record in read_part(part, options) if isinstance(record, Document))
    return next(found, Document("", "", "", ""))


def trafilatura_alone(**settings: bool) -> Callable[[Path], str]:
    return lambda path: trafilatura.extract(gzip.decompress(path.read_bytes()), **settings) or ""


def word_scores(found: str, truth: str) -> tuple[float, float, float]:
    """Precision, recall and F1 of the words, as bags."""
    ours, theirs = (Counter(re.findall(r"\w+", text.lower())) for text in (found, truth))
    if not (shared := (ours & theirs).total()):
        return 0, 0, 0
    precision, recall = shared / ours.total(), shared / theirs.total()
    return precision, recall, 2 * precision * recall / (precision + recall)


def main(folder: Path) -> None:
    truth = json.loads((folder / "truth.json").read_text("utf-8"))
    pages = {folder / "html" / f"{name}.html.gz": page["text"] for name, page in truth.items()}
    readers = {
        "trafilatura": trafilatura_alone(),
        "trafilatura, no comments": trafilatura_alone(include_comments=False),
        "trafilatura, no comments or tables": trafilatura_alone(
            include_comments=False, include_tables=False
        ),
        "treepress": lambda path: read_page(path).text,
    }
    print(f"{len(pages)} pages{'Precision':>37}  Recall      F1  CPU ms a page")
    for name, read in readers.items():
        start = time.process_time()
        scores = [word_scores(read(path), text) for path, text in pages.items()]
        cost = 1000 * (time.process_time() - start) / len(pages)
        means = "".join(f"{mean(column):8.4f}" for column in zip(*scores, strict=True))
        print(f"{name:37}{means}{cost:15.0f}")
    documents = [read_page(path) for path in pages]
    for field in ("title", "date", "url", "outlet"):
        print(f"Pages with a {field}: {sum(getattr(d, field) is not None for d in documents)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
