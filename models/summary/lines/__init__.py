"""A sentence's candidate lines, and what each needs from the lines above it."""
