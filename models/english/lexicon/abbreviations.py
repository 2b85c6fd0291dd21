"""Words that are written with a stop, in lower case and without it."""

import re

from treepress.models.english.lexicon import words
from treepress.models.english.lexicon.times import MONTHS

LEADING = words("mr mrs messrs mme mlle e.g i.e eg ie vs viz cf a.k.a")
"""Something always follows these, so they end no sentence."""

TITLES = words("""
    ms dr drs prof rev revd fr hon rt gov sen sens rep reps pres supt insp det gen brig maj col lt
    capt cpt cmdr adm sgt cpl pvt spc pfc atty amb asst assoc cllr mt v
""")
"""With a capital these nearly always lead into a name, and without one most are ordinary words."""

BEFORE_NUMBERS = words("""
    no nos art sec sect ch chap para pp p vol vols fig figs tab eq eqs eqn ref refs op ver ext tel
    est ca c approx min max ex app ann stat reg cl pt ed rs
""") | {month.rstrip(".") for month in MONTHS if month.endswith(".")}
"""These are abbreviations before a number. Elsewhere many are ordinary words."""

_WITH_CAPITAL = words("""
    st ste jr sr esq inc co cos corp bros pty plc dept univ inst assn natl intl comm admin div ave
    blvd rd ft sq apt bldg hwy rte ala ariz ark calif cal colo conn del fla ga ill ind kan kans ky
    la md mass mich minn miss mo mont neb nev okla ore pa penn tenn tex va vt wash wis wyo ont que
    mon tue tues wed thu thur thurs fri sat proc acad sci soc am amer biol chem phys med eng lit
    phil hist econ psychol res lett suppl supp cir dist civ crim const sup ct bros op cit
""")
_ALWAYS = words("""
    etc al approx incl excl esp misc resp ibid dept govt assn ltd inc corp oz lb lbs sq cu yr yrs
    hr hrs avg abbr eds orig trans
""")
_BY_SHAPE = re.compile(
    r"[^\W\d_]|(?:[^\W\d_]{1,4}\.)+[^\W\d_]{1,4}|[B-DF-HJ-NP-TV-Z]?[b-df-hj-np-tv-xz]+"
)


def is_abbreviation(word: str) -> bool:
    """Whether `word` would have a stop after it even in the middle of a sentence."""
    lower = word.lower()
    if lower in _ALWAYS or lower in LEADING or _BY_SHAPE.fullmatch(word):
        return True
    return word[:1].isupper() and (
        lower in _WITH_CAPITAL or lower in TITLES or lower in BEFORE_NUMBERS
    )
