"""What a topic's words are worth, what is overtaken, and what is already known."""
