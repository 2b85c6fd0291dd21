"""Every word list, by subject. Words are in lower case, and nouns and verbs are lemmas."""


def words(block: str) -> frozenset[str]:
    """The words of a block of text."""
    return frozenset(block.split())
