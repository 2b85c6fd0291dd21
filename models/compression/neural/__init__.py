"""Word scores from a small fine-tuned encoder. This needs the `neural` extra."""
