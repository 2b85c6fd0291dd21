"""The words that join clauses, by what they say of the two."""

from treepress.models.english.lexicon import words

ADDING = words("and &")
OPPOSING = words("but yet")
CONCEDING = words("although though whereas")
SIMULTANEOUS = words("while whilst")
SEQUENCING = words("after before when")
ASSERTING = CONCEDING | words("because")
"""The clause after one of these is taken as fact."""
TEMPORAL = SIMULTANEOUS | words("after when as since")
"""So is the clause after one of these, if it is in the past."""
RELATIVE_PRONOUNS = words("who whom whose which that where")
PLACING = words("in within near at on")
"""Prepositions that can follow "is" to say where a thing is."""
INDEFINITE = words("a an another some several many various numerous")
"""Determiners that bring in something new, which "that" or "those" can then point to."""
SELECTING = words("next same very main whole entire even just right wrong latter former ever best")
"""With these, as with a superlative, a noun picks from the set that its modifier names."""
PAST_ADVERBS = words(
    "then once formerly originally previously initially first recently ago earlier"
)
PRESENT_ADVERBS = words("now currently today")
FREQUENCIES = words(
    "annually yearly monthly weekly daily each every usually often commonly typically"
)
EVENT_PREPOSITIONS = words("after for during despite following")
"""After one of these, "which" may mean a whole event: "..., for which he won a prize"."""
CIRCUMSTANCES = (
    *("after ", "despite ", "because of ", "due to ", "owing to ", "thanks to ", "in order to "),
    *("as a result of ", "in response to ", "in an effort to ", "in an attempt to "),
)
"""A phrase that opens so tells of a whole event, and can follow "This was"."""
DISTRIBUTIVE = words("all every each both most")
