"""Output folders of `summarize` whose every value a test chooses, without the seconds of a job."""

import json
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from treepress.transforms.tables import SCHEMAS

FORMAT_1 = Path(__file__).parents[1] / "runners" / "format_1"


def write_stories(out, stories, since=None):
    """`stories` gives each topic a title and a list of documents, as some of their columns.

    A document's `line` is its text and its line in the summary. With None it gives no line, and a
    topic with no line has no summary.
    """
    manifest = json.loads((FORMAT_1 / "summarize" / "_manifest.json").read_text())
    tables = {name: [] for name in manifest["files"]}
    for topic, (title, documents) in stories.items():
        lines = []
        for number, given in enumerate(documents):
            line = given.get("line", f"Line {number}.")
            text, key = line or "Background.", {"topic": topic, "doc_id": f"doc{number}"}
            whole = {"start": 0, "end": len(text)}
            tables["documents"].append({**key, "source": "feed", "text": text, **given})
            tables["sentences"].append({**key, "sentence": 0, "text": text, **whole})
            if line:
                lines.append({**key, "sentence": 0, "text": text, "kept": [whole]})
        if lines:
            summary = "\n".join(line["text"] for line in lines)
            row = {"summary": summary, "words": len(summary.split()), "optimal": True}
            tables["summaries"].append({"topic": topic, "title": title, "lines": lines, **row})
    for name, rows in tables.items():
        (out / name).mkdir(parents=True)
        manifest["files"][name] = ["even.parquet", "odd.parquet"]
        for start, file in enumerate(manifest["files"][name]):
            pq.write_table(pa.Table.from_pylist(rows[start::2], SCHEMAS[name]), out / name / file)
    manifest["settings"]["since"] = since
    (out / "_manifest.json").write_text(json.dumps(manifest))
    return out
