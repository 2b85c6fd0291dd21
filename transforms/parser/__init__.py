"""Choosing a parser, and reaching it from every worker of a job."""
