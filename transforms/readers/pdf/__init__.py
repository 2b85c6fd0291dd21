"""PDF, which needs the `documents` extra."""
