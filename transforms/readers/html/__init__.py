"""Whole web pages, and the pieces of HTML in feeds, mail, Markdown and table cells."""
