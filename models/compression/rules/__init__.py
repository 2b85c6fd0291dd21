"""Named rules on which words of a sentence may go. `sets` lists them."""
