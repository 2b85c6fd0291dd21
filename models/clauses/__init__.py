"""Noun post-modifiers, found and rewritten as sentences (Dornescu et al. 2014)."""
