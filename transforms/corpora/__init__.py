"""Readers of corpora for training and scoring."""
