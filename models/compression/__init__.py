"""Sentence compression on expanded constituent trees (Li et al. 2014)."""
