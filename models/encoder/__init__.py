"""A small transformer: its word pieces, its one definition, and how it is trained and run."""
