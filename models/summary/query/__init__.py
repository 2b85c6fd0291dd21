"""What a sentence and its words are worth when there is a question."""
