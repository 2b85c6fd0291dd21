"""What a parsed sentence says, the word lists that tell, and how words become text again."""
