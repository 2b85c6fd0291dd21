"""What may be deleted from a sentence, and at what risk."""
