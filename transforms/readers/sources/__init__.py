"""Which files there are, and their bytes as text, within limits. Knows no format."""
