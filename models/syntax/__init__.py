"""Parsed sentences."""
