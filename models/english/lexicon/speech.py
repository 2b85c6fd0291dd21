"""The words with which speakers fill a pause."""

from treepress.models.english.lexicon import words

HESITATIONS = words("um umm uh uhh uhm er erm ah hmm mhm")
PADDING = frozenset(
    phrase.replace("_", " ")
    for phrase in words("""
        you_know i_mean you_see sort_of kind_of all_right alright like well so okay ok oh yeah
        right basically actually anyway look
    """)
)
SAID_TWICE = words("had that is do")
"""Grammar doubles these: "she had had enough"."""
