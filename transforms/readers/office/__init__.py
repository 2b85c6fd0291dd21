"""Word files, and PDF, which needs the `documents` extra."""
