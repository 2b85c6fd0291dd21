"""What any worker needs: a quick start, the driver's versions, and words for its failures."""
