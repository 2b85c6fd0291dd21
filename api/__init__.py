"""Summaries, compressions and simplifications that can be traced to their sources.

The functions here work on strings and files, with no pipeline. docs/python.md has examples.
"""

from treepress._results import Line, Rewrite, Rewrites, Summary
from treepress._rewrite import compress, simplify
from treepress._session import close
from treepress._summarize import summarize
from treepress.models.errors import TreepressError

__all__ = [
    "Line",
    "Rewrite",
    "Rewrites",
    "Summary",
    "TreepressError",
    "close",
    "compress",
    "simplify",
    "summarize",
]
