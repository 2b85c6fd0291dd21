"""The words by which a sentence refers to what was said before it."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PERSONAL = _words("he him his himself she her hers herself")
PLURAL = _words("they them their theirs themselves")
NEUTER = _words("it its itself")
SPEAKERS = _words("i me my mine we us our ours you your yours")
POINTING = _words("this that these those such")
CONTRASTING = _words("other another both neither latter similar remaining second third")
AFTERWARDS = _words("later earlier then there here afterwards afterward subsequently thereafter")
PERIODS = _words("year month week weekend morning afternoon evening summer winter spring autumn")
TIMES = _words("day night week month year period")
COURTESIES = _words("mr mrs ms miss dr mr. mrs. ms. dr. m. sir")
PEOPLE = _words(
    """man woman boy girl child official officer spokesman spokeswoman spokesperson suspect victim
    defendant judge leader minister president lawyer witness source driver soldier student mother
    father son daughter wife husband person chief director pilot rider player doctor"""
)
# These sum up what was just said, and an adjective does not tell the reader what that was.
SUMMING_UP = _words(
    """move decision announcement comment remark statement incident episode claim allegation charge
    accusation report finding figure result measure proposal plan offer agreement deal order ruling
    verdict change problem issue question matter idea news development event action step warning"""
)
COMPLETING = _words("of that to who on against about")
# There is one of each in any story, so "the" before them refers back to nothing.
UNIQUE = _words(
    """world government police public media press internet economy environment army navy military
    country nation state capital region city air sea ocean ground coast north south east west
    future past end time day night morning afternoon evening weekend week month year summer winter
    authority opposition weather earth planet atmosphere death toll way lead rest stage"""
)
ORDINALS = _words("first second third last new latest")
# With a date, the present tense of these still states a fact and describes no picture.
STATING = _words("be have begin start end open close expire take come go run mark")
