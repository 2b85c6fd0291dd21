"""Beam's own runners, behind a job server."""
