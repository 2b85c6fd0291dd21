"""Fills the page's template. Everything from a result is escaped on the way."""

import base64
import hashlib
from collections.abc import Collection
from importlib.resources import files

import jinja2

from treepress.runners.digest.credit import since_in_words
from treepress.runners.output.result import Result
from treepress.runners.report.contents import gather

_HEADINGS = {"summarize": "Summaries", "compress": "Compressions", "simplify": "Simplifications"}


def render_report(result: Result, topics: Collection[str] = ()) -> str:
    """The whole page. It loads nothing, and its policy lets no script run but its own."""
    manifest = result.manifest
    script = _asset("report.js")
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    environment.filters["number"] = "{:,}".format
    return environment.from_string(_asset("report.html")).render(
        contents=gather(result, topics),
        heading=_HEADINGS[manifest["job"]],
        name=result.folder.name,
        manifest=manifest,
        since=since_in_words(manifest["settings"].get("since")),
        seconds=sorted(
            (item for item in manifest["cpu_seconds"].items() if item[1] > 0),
            key=lambda item: -item[1],
        ),
        style=_asset("report.css"),
        script=script,
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")
