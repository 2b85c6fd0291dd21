"""The closed classes that decide whether, on whose word, and of what a sentence is true."""

from treepress.models.english.lexicon import words

NEGATIONS = words("""
    not n't no never neither nor none nobody nothing nowhere no-one hardly scarcely barely rarely
    seldom without
""")

REFUSALS = words("refuse fail deny reject doubt ban bar forbid prohibit prevent stop avoid lack")
"""Verbs that negate what follows them."""

CONDITIONS = words("""
    if unless until till whether provided providing assuming supposing whenever wherever lest
    barring pending except excepting excluding depending absent
""")

CONDITION_PHRASES = tuple(
    phrase.split("_")
    for phrase in sorted(
        words("""
            on_condition as_long_as so_long_as subject_to in_the_event in_case in_theory
            in_principle in_exchange in_return
        """)
    )
)

PROVISOS = words("provided providing except save")
"""Before "that", these open a condition that runs to the end of the sentence."""
DEFINING = words("mean include denote refer define")

UNREAL_MODALS = words("may might could would")
OBLIGATIONS = words("must shall should")

DOUBTS = words("""
    allegedly reportedly supposedly purportedly apparently seemingly ostensibly presumably reputedly
    possibly probably potentially perhaps maybe likely unlikely conceivably arguably hopefully
""")
HEDGES = DOUBTS | words("""
    theoretically technically nominally virtually practically almost nearly partly partially largely
    mostly mainly usually typically sometimes often occasionally temporarily provisionally formerly
    falsely wrongly mistakenly unsuccessfully jokingly roughly approximately
""")
"""Adverbs that say how surely, how often or how nearly a statement holds."""

DISOWNING = words("""
    former ex future prospective potential possible probable likely apparent alleged suspected
    supposed purported presumed would-be so-called self-styled self-proclaimed fake false bogus
    counterfeit mock fictional attempted failed unsuccessful proposed planned deputy vice assistant
    acting interim simulated staged forged fraudulent unconfirmed unverified rumoured rumored
    toy replica imitation dummy
""")
"""Modifiers that take back what their noun says: a former mayor is no mayor."""

CORRECTIONS = words("""
    false hoax untrue unfounded baseless disproved debunked discredited retracted overturned quashed
    acquitted cleared exonerated denies denied deny mistakenly wrongly
""")
"""Forms, not lemmas, that take back a claim made elsewhere in the sentence."""

AFTERTHOUGHTS = words("later subsequently eventually prove turn")
"""In a relative clause these tell what became of its noun: "which turned out to be a prank"."""

UNIVERSALS = words("""
    all every each any few fewer little most only sole both everyone everybody everything anyone
    anybody anything first last second third half
""")
"""These speak of a whole set, or rank within one, so what narrows the set matters."""
QUANTIFIERS = UNIVERSALS | words(
    "less least many much more several some either enough other another"
)

BOUNDS = words("""
    about around approximately roughly nearly almost over under above below up to at least most more
    less fewer than some only just as many much estimated another
""")
"""The words that may stand before a number and belong to it."""

THRESHOLDS = words("over under above below than least most excess exceed exceeds exceeding within")
DOSES = words("mg mcg µg μg ml iu mg/kg mg/day milligrams micrograms millilitres milliliters")
RATES = words("a an per every each daily weekly monthly")
"""What makes a frequency of "once", "twice" or "times"."""

NEUTRAL_REPORTS = words("say announce report confirm tell add reveal show state note learn find")
"""Verbs of speech that take no side on what is said."""
SPEECH_VERBS = NEUTRAL_REPORTS | words("""
    claim allege insist argue warn write believe think suggest predict estimate maintain contend
    assert admit hear testify explain complain declare stress fear hope feel reckon deny doubt ask
    urge know
""")
NEUTRAL_SOURCES = words("""
    official authority police spokesman spokeswoman spokesperson officer firefighter sheriff report
    study survey data datum figure statistics record release company firm agency department office
    bureau
""")
"""Those whose plain statements of fact the news itself repeats as fact."""
BRIDGE_VERBS = words("say believe think hope feel fear know claim insist")
"""Verbs of speech after which "that" is optional."""

PARTNERS = {
    "between": ("and",),
    "both": ("and",),
    "either": ("or",),
    "whether": ("or",),
    "neither": ("nor",),
    "not": ("but",),
    "from": ("to", "until", "through"),
    "so": ("that", "as"),
    "such": ("that",),
    "as": ("as",),
    "same": ("as",),
    "too": ("to", "for"),
    "enough": ("to", "for"),
    "rather": ("than",),
    "hardly": ("when",),
    "scarcely": ("when",),
    "barely": ("when",),
}
"""The first half of a pair of words, with what may be its second."""

NAME_PARTICLES = words("de del la van von der al bin")
IN_NAMES = NAME_PARTICLES | words("of 's ' & upon the")
"""Small words that may stand inside a name."""
FIRM_ENDINGS = words("inc corp corporation co ltd limited plc llc lp ag sa nv gmbh")
NOT_TITLES = words("""
    la le el al de da di van von abu bin ben san santa saint st. mount mt. fort port lake cape new
    word term name title number letter phrase slogan hashtag nickname type category
""")
"""Nouns that open a name, or make it a label that cannot stand for them: "the word Jihad"."""

DEFINITE = words("the this that these those")
IMPERSONAL = words("be seem appear take make cost feel look remain become mean help matter")
"""Verbs whose subject may be an "it" that refers to nothing."""
