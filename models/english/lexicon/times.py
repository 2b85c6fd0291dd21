"""The words of dates and times, in lower case."""

from treepress.models.english.lexicon import words

MONTHS = words("""
    january february march april may june july august september october november december jan. feb.
    mar. apr. jun. jul. aug. sep. sept. oct. nov. dec. jan feb apr aug sep sept oct nov dec
""")
WEEKDAYS = words("monday tuesday wednesday thursday friday saturday sunday")
RELATIVE_DAYS = words("today yesterday tomorrow tonight")
DAYS = WEEKDAYS | RELATIVE_DAYS
DAY_PARTS = words("morning afternoon evening night")
DEICTIC = words("this last next")
"""Before a time, these count it from the day of writing."""
DURATIONS = words("""
    second seconds minute minutes hour hours day days week weeks fortnight month months year years
    decade decades century centuries
""")
_TIMES = words("""
    midnight noon midday dawn dusk weekend quarter season spring
    summer autumn winter a.m. p.m. a.m p.m am pm gmt utc o'clock
""")
TIME_NOUNS = MONTHS | DAYS | DAY_PARTS | DURATIONS | _TIMES
