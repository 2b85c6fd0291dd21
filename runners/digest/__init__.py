"""A folder's summaries as a page to paste or mail."""
