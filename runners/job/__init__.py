"""A job's course, from listing its input to its commit."""
