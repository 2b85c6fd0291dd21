"""The output folder: its lock, its commit and its manifest."""
