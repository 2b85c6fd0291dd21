"""The words by which a sentence refers to what was said before it."""

from treepress.models.english.lexicon import words

PERSONAL = words("he him his himself she her hers herself")
PLURAL = words("they them their theirs themselves")
NEUTER = words("it its itself")
SPEAKERS = words("i me my mine we us our ours you your yours")
POINTING = words("this that these those such")
CONTRASTING = words("other another both neither latter similar remaining second third")
AFTERWARDS = words("later earlier then there here afterwards afterward subsequently thereafter")
REPLIES = words("yes no yeah yep nope absolutely exactly")
PERIODS = words("year month week weekend morning afternoon evening summer winter spring autumn")
TIMES = words("day night week month year period")
COURTESIES = words("mr mrs ms miss dr mr. mrs. ms. dr. m. sir")
# These sum up what was just said, and an adjective does not tell the reader what that was.
SUMMING_UP = words(
    """move decision announcement comment remark statement incident episode claim allegation charge
    accusation report finding figure result measure proposal plan offer agreement deal order ruling
    verdict change problem issue question matter idea news development event action step warning"""
)
COMPLETING = words("of that to who on against about")
# There is one of each in any story, so "the" before them refers back to nothing.
UNIQUE = words(
    """world government police public media press internet economy environment army navy military
    country nation state capital region city air sea ocean ground coast north south east west
    future past end time day night morning afternoon evening weekend week month year summer winter
    authority opposition weather earth planet atmosphere death toll way lead rest stage"""
)
ORDINALS = words("first second third last new latest")
# With a date, the present tense of these still states a fact and describes no picture.
STATING = words("be have begin start end open close expire take come go run mark")

PRONOUNS = PERSONAL | PLURAL | NEUTER | SPEAKERS | POINTING

CONNECTIVES = frozenset(
    phrase.replace("_", " ")
    for phrase in words("""
        but and yet so still also however meanwhile moreover furthermore additionally besides
        nevertheless nonetheless instead indeed thus therefore consequently finally separately
        likewise similarly in_addition in_fact in_contrast by_contrast in_turn in_response
        in_the_meantime for_example for_instance as_a_result even_so on_the_other_hand
        at_the_same_time in_other_words of_course
    """)
)
"""At the start of a sentence, these link it to the one before."""
ROVING_CONNECTIVES = words("also however meanwhile moreover furthermore nevertheless nonetheless")
"""These do so wherever they stand in its main clause."""
