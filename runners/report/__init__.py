"""One self-contained HTML page for an output folder."""
