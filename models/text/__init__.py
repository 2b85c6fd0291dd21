"""A document's blocks: which are prose, who speaks, and what is furniture."""
