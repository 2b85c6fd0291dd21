"""What a user can ask of `--cluster`."""

MAX_CLUSTERED = 10_000
STORY_SIMILARITY = 0.1
