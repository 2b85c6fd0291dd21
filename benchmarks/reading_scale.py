"""How the CPU time of each reader grows when its file is ten times as long.

    python benchmarks/reading_scale.py [SUFFIX...]

It needs the `dev` extra, whose libraries write the PDF and the Word file.
"""

import io
import json
import sys
import time
from collections.abc import Callable, Iterable
from statistics import mean

import docx
import fpdf
import pyarrow as pa
import pyarrow.parquet as pq

from treepress.models.records import Document
from treepress.transforms.readers.reading import read_part
from treepress.transforms.readers.sources.options import ReadOptions
from treepress.transforms.readers.sources.parts import Part, split_suffixes

MOST_GROWTH = 12
MAIL = "From: dana@a.example\nSubject: Re: Pier\n\n"
PAGE = "HTTP/1.1 200 OK\r\n\r\n<html><body><article><p>{0}</p></article></body></html>"
# Its length is wrong, so the reader has to find where each record ends.
RECORD = (
    "WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: https://a.example/{1}\r\n"
    f"Content-Length: 99\r\n\r\n{PAGE}\r\n\r\n"
)
CUE = "00:{2:02}:{3:02}.000 --> 00:{2:02}:{3:02}.900\n"


def sentences(count: int) -> Iterable[str]:
    return (
        f"The storm closed gate {n} of the harbour, and it is still shut." for n in range(count)
    )


def filled(form: str, head: str = "", tail: str = "") -> Callable[[int], bytes]:
    def write(count: int) -> bytes:
        numbered = enumerate(sentences(count))
        body = "".join(form.format(text, n, n // 60 % 60, n % 60) for n, text in numbered)
        return (head + body + tail).encode()

    return write


def pdf(count: int) -> bytes:
    document = fpdf.FPDF()
    document.add_page()
    for number, text in enumerate(sentences(count)):
        document.set_font("helvetica", "S" * (number % 5 == 0), 10)
        document.cell(text=text, new_x="LMARGIN", new_y="NEXT")
    return bytes(document.output())


def word(count: int) -> bytes:
    document = docx.Document()
    last = document.add_paragraph()
    for text in sentences(count):
        last.insert_paragraph_before(text).add_run("2").font.superscript = True
    document.save(data := io.BytesIO())
    return data.getvalue()


def parquet(count: int) -> bytes:
    pq.write_table(pa.table({"text": list(sentences(count))}), data := io.BytesIO())
    return data.getvalue()


# For each suffix, the sentences in the shorter file, and what writes it.
FILES: dict[str, tuple[int, Callable[[int], bytes]]] = {
    "txt": (1000, filled("{0}\n\n")),
    "md": (200, filled("## Gate {1}\n\n{0}\n\n```\nopen({1})\n```\n\n")),
    "html": (200, filled("<p>{0}</p>", "<html><body><article>", "</article></body></html>")),
    "rss": (150, filled("<item><description>{0}</description></item>", "<rss>", "</rss>")),
    "eml": (300, filled("Jo wrote:\n> Is it open?\n\n{0}\n\n--\n\n{0}\n\n", MAIL)),
    "mbox": (100, filled(f"From - 9:00\n{MAIL}{{0}}\n\n")),
    "vtt": (1000, filled(CUE + "<v Dana>{0}\n- [sighs] Yes.\n\n", "WEBVTT\n\n")),
    "warc": (20, filled(RECORD)),
    "sgml": (1000, filled("<P>{0}</P>\n", "<DOC><TEXT>", "</TEXT></DOC>")),
    "pdf": (60, pdf),
    "docx": (400, word),
    "csv": (200, filled('03.04.2025,"{0}"\n', "date,text\n")),
    "jsonl": (400, filled('{{"text": "{0}"}}\n')),
    "json": (400, lambda count: json.dumps(list(sentences(count))).encode()),
    "parquet": (400, parquet),
}


def cpu_seconds(name: str, data: bytes) -> float:
    part = Part(name, name, name, "topic", split_suffixes(name)[1], size=len(data), data=data)
    start = time.process_time()
    kinds = set(map(type, read_part(part, ReadOptions())))
    seconds = time.process_time() - start
    if kinds != {Document}:
        sys.exit(f"{name} was not read whole")
    return seconds


def main(suffixes: Iterable[str]) -> None:
    print("| Format | CPU | At ten times the length | Growth |\n|---|---|---|---|")
    worst = 0.0
    for suffix in suffixes:
        count, write = FILES[suffix]
        name, shorter, longer = f"a.{suffix}", write(count), write(10 * count)
        cpu_seconds(name, shorter)
        # Both are timed for as long, so that a quiet moment favours neither.
        runs = [
            (mean(cpu_seconds(name, shorter) for _ in range(10)), cpu_seconds(name, longer))
            for _ in range(3)
        ]
        short, long = map(min, zip(*runs, strict=True))
        worst = max(worst, long / short)
        print(f"| {suffix} | {1000 * short:.0f} ms | {1000 * long:.0f} ms | {long / short:.1f} |")
    if worst > MOST_GROWTH:
        sys.exit(f"a reader's time grew more than {MOST_GROWTH} times")


if __name__ == "__main__":
    main(sys.argv[1:] or FILES)
