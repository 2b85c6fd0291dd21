"""PDF and Word files, which need the `documents` extra."""
