"""Summaries, compressions and simplifications that can be traced to their sources."""
