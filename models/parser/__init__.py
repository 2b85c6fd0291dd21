"""Text to sentences, tokens and parses."""
