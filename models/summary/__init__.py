"""Summaries of topics: pre-select sentences, compress them, choose by concepts (Li et al. 2014)."""
