"""What a night keeps of the last result, and what it redoes."""
