"""Finding post-modifiers: rules on the parse, and a ranker of spans."""
